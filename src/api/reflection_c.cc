// Implements tincture/reflection_c.h. The structures point into the result's own strings.
#include "tincture/reflection_c.h"

#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "api/c_handles.h"

namespace tincture {
namespace {

// Owns the structures that it makes.
class CReflectionBuilder {
 public:
  const TinctureReflection* Convert(const Reflection& from) {
    auto& to = New<TinctureReflection>();
    List(from.entry_points, to.entry_point_count, to.entry_points);
    List(from.unused_resources, to.unused_resource_count, to.unused_resources);
    List(from.frozen_constants, to.frozen_constant_count, to.frozen_constants);
    if (from.pipeline) to.pipeline = Convert(*from.pipeline);
    return &to;
  }

 private:
  template <class Struct>
  Struct& New() {
    auto made = std::make_shared<Struct>();
    made->struct_size = sizeof(Struct);
    owned_.push_back(made);
    return *made;
  }

  template <class From, class To, class... Context>
  void List(const std::vector<From>& from, size_t& count, const To* const*& list, Context... context) {
    auto pointers = std::make_shared<std::vector<const To*>>(from.size() + 1);
    for (size_t i = 0; i < from.size(); ++i) (*pointers)[i] = Convert(from[i], context...);
    count = from.size();
    list = pointers->data();
    owned_.push_back(std::move(pointers));
  }

  static const char* Convert(const std::string& from) { return from.c_str(); }

  const TinctureMember* Convert(const Reflection::Member& from) {
    auto& to = New<TinctureMember>();
    to.name = from.name.c_str();
    to.type = from.type.c_str();
    to.offset = from.offset;
    to.size = from.size;
    to.array_stride = from.array_stride;
    to.matrix_stride = from.matrix_stride;
    to.row_major = from.row_major ? 1 : 0;
    List(from.members, to.member_count, to.members);
    return &to;
  }

  const TinctureOrigin* Convert(const Reflection::Origin& from) {
    auto& to = New<TinctureOrigin>();
    to.role = from.role.c_str();
    to.name = from.name.c_str();
    to.set = from.slot.group;
    to.binding = from.slot.binding;
    to.array_length = from.array_length;
    to.element = from.element;
    to.as_layers = from.as_layers ? 1 : 0;
    to.comparison_copy = from.comparison_copy ? 1 : 0;
    to.nearest_copy = from.nearest_copy ? 1 : 0;
    to.alias = from.alias;
    to.was_1d = from.was_1d ? 1 : 0;
    to.was_cube = from.was_cube ? 1 : 0;
    to.texel_format = from.texel_format.c_str();
    to.attachment_index = from.attachment_index;
    List(from.members, to.member_count, to.members);
    return &to;
  }

  const TinctureLayoutEntry* Convert(const Reflection::Layout& from, uint32_t binding, uint32_t visibility) {
    auto& to = New<TinctureLayoutEntry>();
    to.binding = binding;
    to.visibility = visibility;
    to.kind = from.kind.c_str();
    to.type = from.type.c_str();
    to.view_dimension = from.view_dimension.c_str();
    to.format = from.format.c_str();
    to.multisampled = from.multisampled ? 1 : 0;
    to.min_binding_size = from.min_binding_size;
    return &to;
  }

  const TinctureResource* Convert(const Reflection::Resource& from, uint32_t visibility) {
    auto& to = New<TinctureResource>();
    to.name = from.name.c_str();
    to.group = from.slot.group;
    to.binding = from.slot.binding;
    to.layout = Convert(from.layout, from.slot.binding, visibility);
    to.origin = Convert(from.origin);
    return &to;
  }

  const TinctureVariable* Convert(const Reflection::Variable& from) {
    auto& to = New<TinctureVariable>();
    to.original_name = from.original_name.c_str();
    to.builtin = from.builtin.c_str();
    to.location = from.builtin.empty() ? from.location : TINCTURE_NONE;
    to.blend_source = from.blend_source.value_or(TINCTURE_NONE);
    to.components = from.components;
    to.type = from.type.c_str();
    to.interpolation = from.interpolation.c_str();
    to.sampling = from.sampling.c_str();
    return &to;
  }

  const TinctureOverride* Convert(const Reflection::Override& from) {
    auto& to = New<TinctureOverride>();
    to.key = from.key.c_str();
    to.name = from.name.c_str();
    to.original_name = from.original_name.c_str();
    to.spec_id = from.spec_id.value_or(TINCTURE_NONE);
    to.required = from.required ? 1 : 0;
    to.derived = from.derived ? 1 : 0;
    to.type = from.type.c_str();
    to.default_value = from.default_value;
    to.stands_for = from.stands_for.c_str();
    return &to;
  }

  const TinctureLimit* Convert(const Reflection::Limit& from) {
    auto& to = New<TinctureLimit>();
    to.name = from.name.c_str();
    to.value = from.value;
    return &to;
  }

  const TinctureEntryPoint* Convert(const Reflection::EntryPoint& from) {
    uint32_t visibility = 4;
    if (from.stage == "vertex") visibility = 1;
    if (from.stage == "fragment") visibility = 2;
    auto& to = New<TinctureEntryPoint>();
    to.name = from.name.c_str();
    to.original_name = from.original_name.c_str();
    to.stage = from.stage.c_str();
    for (size_t axis = 0; axis < 3; ++axis) {
      to.workgroup_size[axis] = from.workgroup_size[axis];
      to.workgroup_size_keys[axis] = from.workgroup_size_keys[axis].c_str();
    }
    to.immediate_size = from.immediate_size;
    List(from.inputs, to.input_count, to.inputs);
    List(from.outputs, to.output_count, to.outputs);
    List(from.overrides, to.override_count, to.overrides);
    List(from.resources, to.resource_count, to.resources, visibility);
    List(from.immediate_members, to.immediate_member_count, to.immediate_members);
    List(from.features, to.feature_count, to.features);
    List(from.language_features, to.language_feature_count, to.language_features);
    List(from.limits, to.limit_count, to.limits);
    return &to;
  }

  const TinctureFrozenConstant* Convert(const Reflection::FrozenConstant& from) {
    auto& to = New<TinctureFrozenConstant>();
    to.original_name = from.original_name.c_str();
    to.spec_id = from.spec_id;
    to.given = from.given ? 1 : 0;
    to.value = from.value;
    return &to;
  }

  const TinctureLayoutEntry* Convert(const Reflection::Pipeline::Binding& from) {
    return Convert(from.layout, from.binding, from.visibility);
  }

  const TinctureBindGroupLayout* Convert(const std::vector<Reflection::Pipeline::Binding>& from) {
    auto& to = New<TinctureBindGroupLayout>();
    List(from, to.entry_count, to.entries);
    return &to;
  }

  const TinctureAttribute* Convert(const Reflection::Pipeline::Attribute& from) {
    auto& to = New<TinctureAttribute>();
    to.shader_location = from.shader_location;
    to.format = from.format.c_str();
    return &to;
  }

  const TinctureColorTarget* Convert(const Reflection::Pipeline::ColorTarget& from) {
    auto& to = New<TinctureColorTarget>();
    to.is_written = from.is_written ? 1 : 0;
    to.format = from.format.c_str();
    return &to;
  }

  const TincturePipeline* Convert(const Reflection::Pipeline& from) {
    auto& to = New<TincturePipeline>();
    List(from.bind_group_layouts, to.bind_group_layout_count, to.bind_group_layouts);
    to.immediate_size = from.immediate_size;
    to.points_as_quads = from.points_as_quads ? 1 : 0;
    to.vertex_entry_point = from.vertex_entry_point.c_str();
    to.fragment_entry_point = from.fragment_entry_point.c_str();
    to.compute_entry_point = from.compute_entry_point.c_str();
    List(from.attributes, to.attribute_count, to.attributes);
    List(from.color_targets, to.color_target_count, to.color_targets);
    to.depth_format = from.depth_format.c_str();
    List(from.required_features, to.required_feature_count, to.required_features);
    List(from.required_limits, to.required_limit_count, to.required_limits);
    return &to;
  }

  std::vector<std::shared_ptr<void>> owned_;
};

}  // namespace
}  // namespace tincture

const TinctureReflection* tincture_result_reflection_structures(const TinctureResult* result) {
  if (result->json.empty()) return nullptr;
  std::call_once(result->structures_made, [&] {
    const auto builder = std::make_shared<tincture::CReflectionBuilder>();
    result->structures = {builder, builder->Convert(result->result.reflection)};
  });
  return result->structures.get();
}
