// Turns SPIRV-Cross's reflection into JSON. Enumerants keep their SPIR-V numbers.
#include "describe.h"

#include <spirv_cross_c.h>

#include <array>
#include <map>
#include <memory>
#include <stdexcept>
#include <utility>

namespace tincture::differential {
namespace {

template <class T>
using Named = std::pair<const char*, T>;

constexpr std::array<Named<SpvDecoration>, 12> kDecorations = {{
    {"group", SpvDecorationDescriptorSet},
    {"binding", SpvDecorationBinding},
    {"attachment", SpvDecorationInputAttachmentIndex},
    {"location", SpvDecorationLocation},
    {"component", SpvDecorationComponent},
    {"index", SpvDecorationIndex},
    {"flat", SpvDecorationFlat},
    {"noPerspective", SpvDecorationNoPerspective},
    {"centroid", SpvDecorationCentroid},
    {"sample", SpvDecorationSample},
    {"offset", SpvDecorationOffset},
    {"rowMajor", SpvDecorationRowMajor},
}};

constexpr std::array<Named<spvc_resource_type>, 10> kVariableKinds = {{
    {"uniform", SPVC_RESOURCE_TYPE_UNIFORM_BUFFER},
    {"storage", SPVC_RESOURCE_TYPE_STORAGE_BUFFER},
    {"push-constants", SPVC_RESOURCE_TYPE_PUSH_CONSTANT},
    {"texture", SPVC_RESOURCE_TYPE_SEPARATE_IMAGE},
    {"sampler", SPVC_RESOURCE_TYPE_SEPARATE_SAMPLERS},
    {"combined", SPVC_RESOURCE_TYPE_SAMPLED_IMAGE},
    {"storage-texture", SPVC_RESOURCE_TYPE_STORAGE_IMAGE},
    {"input-attachment", SPVC_RESOURCE_TYPE_SUBPASS_INPUT},
    {"input", SPVC_RESOURCE_TYPE_STAGE_INPUT},
    {"output", SPVC_RESOURCE_TYPE_STAGE_OUTPUT},
}};

const char* ClassOf(spvc_basetype base) {
  switch (base) {
    case SPVC_BASETYPE_BOOLEAN: return "bool";
    case SPVC_BASETYPE_INT8:
    case SPVC_BASETYPE_INT16:
    case SPVC_BASETYPE_INT32:
    case SPVC_BASETYPE_INT64: return "sint";
    case SPVC_BASETYPE_UINT8:
    case SPVC_BASETYPE_UINT16:
    case SPVC_BASETYPE_UINT32:
    case SPVC_BASETYPE_UINT64: return "uint";
    case SPVC_BASETYPE_FP16:
    case SPVC_BASETYPE_FP32:
    case SPVC_BASETYPE_FP64: return "float";
    case SPVC_BASETYPE_STRUCT: return "struct";
    case SPVC_BASETYPE_IMAGE:
    case SPVC_BASETYPE_SAMPLED_IMAGE: return "image";
    default: return "other";
  }
}

class Describer {
 public:
  explicit Describer(std::span<const uint32_t> words) {
    spvc_context context = nullptr;
    if (spvc_context_create(&context) != SPVC_SUCCESS) throw std::runtime_error("no SPIRV-Cross context");
    context_.reset(context);
    spvc_parsed_ir parsed = nullptr;
    Check(spvc_context_parse_spirv(context, words.data(), words.size(), &parsed));
    Check(
        spvc_context_create_compiler(context, SPVC_BACKEND_NONE, parsed, SPVC_CAPTURE_MODE_TAKE_OWNERSHIP, &compiler_));
    FindAddressTypes(words);
  }

  Json EntryPoints() const {
    const spvc_entry_point* entries = nullptr;
    size_t count = 0;
    Check(spvc_compiler_get_entry_points(compiler_, &entries, &count));
    Json list = Json::array();
    for (const spvc_entry_point& entry : std::span(entries, count)) {
      Check(spvc_compiler_set_entry_point(compiler_, entry.name, entry.execution_model));
      list.push_back({{"name", entry.name},
                      {"model", entry.execution_model},
                      {"workgroupSize", WorkgroupSize()},
                      {"variables", Variables()},
                      {"pointees", Pointees()},
                      {"constants", SpecializationConstants()}});
    }
    return list;
  }

 private:
  void Check(spvc_result result) const {
    if (result != SPVC_SUCCESS) throw std::runtime_error(spvc_context_get_last_error_string(context_.get()));
  }

  // SPIRV-Cross gives an array of addresses and the address of an array the same description.
  void FindAddressTypes(std::span<const uint32_t> words) {
    for (size_t at = 5; at < words.size(); at += words[at] >> 16) {
      const uint32_t op = words[at] & 0xffff;
      if (op == SpvOpTypeArray || op == SpvOpTypeRuntimeArray) elements_[words[at + 1]] = words[at + 2];
      if (op == SpvOpTypePointer && words[at + 2] == SpvStorageClassPhysicalStorageBuffer) {
        pointees_[words[at + 1]] = words[at + 3];
      }
    }
  }

  Json Pointees() const {
    Json json = Json::object();
    for (const auto& [pointer, pointee] : pointees_) {
      json[std::to_string(pointer)] = {
          {"type", Type(pointee)},
          {"arrayStride", spvc_compiler_get_decoration(compiler_, pointee, SpvDecorationArrayStride)},
          {"pointerStride", spvc_compiler_get_decoration(compiler_, pointer, SpvDecorationArrayStride)}};
    }
    return json;
  }

  // The default of a specialization constant; null for an expression over such constants.
  Json ConstantBits(spvc_constant_id id) const {
    spvc_constant constant = spvc_compiler_get_constant_handle(compiler_, id);
    return constant != nullptr ? Json(spvc_constant_get_scalar_u32(constant, 0, 0)) : Json();
  }

  Json WorkgroupSize() const {
    std::array<spvc_specialization_constant, 3> constants = {};
    const spvc_constant_id builtin = spvc_compiler_get_work_group_size_specialization_constants(
        compiler_, constants.data(), &constants[1], &constants[2]);
    Json size = Json::array();
    for (unsigned axis = 0; axis < 3; ++axis) {
      const spvc_specialization_constant& constant = constants.at(axis);
      if (constant.id != 0) {
        size.push_back({{"value", ConstantBits(constant.id)}, {"specId", constant.constant_id}});
      } else if (builtin != 0) {
        size.push_back(
            {{"value", spvc_constant_get_scalar_u32(spvc_compiler_get_constant_handle(compiler_, builtin), 0, axis)}});
      } else {
        const unsigned id =
            spvc_compiler_get_execution_mode_argument_by_index(compiler_, SpvExecutionModeLocalSizeId, axis);
        size.push_back({{"value", id != 0 ? ConstantBits(id)
                                          : Json(spvc_compiler_get_execution_mode_argument_by_index(
                                                compiler_, SpvExecutionModeLocalSize, axis))}});
      }
    }
    return size;
  }

  Json SpecializationConstants() const {
    const spvc_specialization_constant* constants = nullptr;
    size_t count = 0;
    Check(spvc_compiler_get_specialization_constants(compiler_, &constants, &count));
    Json list = Json::array();
    for (const spvc_specialization_constant& constant : std::span(constants, count)) {
      const spvc_type_id type = spvc_constant_get_type(spvc_compiler_get_constant_handle(compiler_, constant.id));
      list.push_back({{"specId", constant.constant_id}, {"type", Type(type)}, {"bits", ConstantBits(constant.id)}});
    }
    return list;
  }

  Json Variables() const {
    spvc_set active = nullptr;
    Check(spvc_compiler_get_active_interface_variables(compiler_, &active));
    spvc_resources resources = nullptr;
    Check(spvc_compiler_create_shader_resources_for_active_variables(compiler_, &resources, active));
    Json list = Json::array();
    for (const auto& [kind, type] : kVariableKinds) {
      const spvc_reflected_resource* variables = nullptr;
      size_t count = 0;
      Check(spvc_resources_get_resource_list_for_type(resources, type, &variables, &count));
      for (const spvc_reflected_resource& variable : std::span(variables, count)) {
        list.push_back(Variable(kind, variable));
      }
    }
    return list;
  }

  Json Variable(const char* kind, const spvc_reflected_resource& variable) const {
    Json json = {{"kind", kind}, {"id", variable.id}, {"name", variable.name}, {"type", Type(variable.type_id)}};
    for (const auto& [name, decoration] : kDecorations) {
      if (spvc_compiler_has_decoration(compiler_, variable.id, decoration) != 0) {
        json[name] = spvc_compiler_get_decoration(compiler_, variable.id, decoration);
      }
    }
    return json;
  }

  Json Type(spvc_type_id id) const {
    spvc_type type = spvc_compiler_get_type_handle(compiler_, id);
    Json json = {{"class", ClassOf(spvc_type_get_basetype(type))},
                 {"bits", spvc_type_get_bit_width(type)},
                 {"rows", spvc_type_get_vector_size(type)},
                 {"columns", spvc_type_get_columns(type)},
                 {"lengths", ArrayLengths(type)}};
    size_t levels = 0;
    for (; elements_.contains(id); ++levels) id = elements_.at(id);
    if (pointees_.contains(id)) {
      json["lengths"].get_ref<Json::array_t&>().resize(levels);
      json.update({{"class", "address"}, {"bits", 64}, {"rows", 1}, {"columns", 1}, {"pointer", id}});
    }
    if (json["class"] == "struct") {
      json["id"] = spvc_type_get_base_type_id(type);
      json["members"] = Members(spvc_type_get_base_type_id(type));
    }
    if (json["class"] == "image") {
      json["image"] = {{"texel", Type(spvc_type_get_image_sampled_type(type))["class"]},
                       {"dim", spvc_type_get_image_dimension(type)},
                       {"arrayed", spvc_type_get_image_arrayed(type) != 0},
                       {"multisampled", spvc_type_get_image_multisampled(type) != 0},
                       {"format", spvc_type_get_image_storage_format(type)}};
    }
    return json;
  }

  // Outermost first. Zero is a runtime array.
  Json ArrayLengths(spvc_type type) const {
    Json lengths = Json::array();
    for (unsigned level = spvc_type_get_num_array_dimensions(type); level-- > 0;) {
      const SpvId length = spvc_type_get_array_dimension(type, level);
      if (spvc_type_array_dimension_is_literal(type, level) != 0) {
        lengths.push_back({{"value", length}});
      } else {
        lengths.push_back({{"value", ConstantBits(length)}, {"specialized", true}});
      }
    }
    return lengths;
  }

  Json Members(spvc_type_id id) const {
    spvc_type type = spvc_compiler_get_type_handle(compiler_, id);
    Json members = Json::array();
    for (unsigned index = 0; index < spvc_type_get_num_member_types(type); ++index) {
      const spvc_type_id member_type = spvc_type_get_member_type(type, index);
      Json member = {{"name", spvc_compiler_get_member_name(compiler_, id, index)},
                     {"type", Type(member_type)},
                     {"arrayStride", spvc_compiler_get_decoration(compiler_, member_type, SpvDecorationArrayStride)}};
      for (const auto& [name, decoration] : kDecorations) {
        if (spvc_compiler_has_member_decoration(compiler_, id, index, decoration) != 0) {
          member[name] = spvc_compiler_get_member_decoration(compiler_, id, index, decoration);
        }
      }
      if (spvc_compiler_has_member_decoration(compiler_, id, index, SpvDecorationMatrixStride) != 0) {
        unsigned stride = 0;
        Check(spvc_compiler_type_struct_member_matrix_stride(compiler_, type, index, &stride));
        member["matrixStride"] = stride;
      }
      members.push_back(std::move(member));
    }
    return members;
  }

  std::unique_ptr<spvc_context_s, void (*)(spvc_context)> context_ = {nullptr, spvc_context_destroy};
  spvc_compiler compiler_ = nullptr;
  std::map<uint32_t, uint32_t> elements_;  // By array type.
  std::map<uint32_t, uint32_t> pointees_;  // By type of address.
};

}  // namespace

Json Describe(std::span<const uint32_t> words) { return Describer(words).EntryPoints(); }

}  // namespace tincture::differential
