// Writes a Reflection as the JSON of docs/reflection.md. An object whose values are all plain takes one line.
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.h"
#include "base/utf8.h"
#include "tincture/reflection.h"

namespace tincture {
namespace {

constexpr uint32_t kVersion = 1;

// Each call writes one value: a member of the open object if `key` is given, else an element of the open array.
class JsonWriter {
 public:
  std::string Take() { return std::move(out_) + '\n'; }

  // With `one_line`, nothing inside starts a line.
  void Open(std::string_view key, char bracket, bool one_line = false) {
    Begin(key);
    out_ += bracket;
    ++depth_;
    if (one_line && one_line_from_ == 0) one_line_from_ = depth_;
    empty_ = true;
  }

  void Close(char bracket) {
    const bool one_line = one_line_from_ != 0;
    if (one_line_from_ == depth_) one_line_from_ = 0;
    --depth_;
    if (!empty_ && !one_line) NewLine();
    out_ += bracket;
    empty_ = false;
  }

  void Raw(std::string_view key, std::string_view text) {
    Begin(key);
    out_ += text;
  }

  void String(std::string_view key, std::string_view text) {
    Begin(key);
    AppendJsonString(out_, text);
  }

  void Integer(std::string_view key, int64_t value) { Raw(key, StrCat({value})); }

  // Every value that is no integer is computed as a 32-bit float, so it gets that float's shortest digits.
  void Number(std::string_view key, double value) {
    if (!(std::fabs(value) <= std::numeric_limits<float>::max())) {
      Raw(key, "null");
    } else if (std::fabs(value) < 0x1p63 && value == std::trunc(value)) {
      Integer(key, static_cast<int64_t>(value));
    } else {
      std::array<char, 32> digits = {};
      std::to_chars(digits.data(), digits.data() + digits.size() - 1, static_cast<float>(value));
      Raw(key, digits.data());
    }
  }

  // These three write nothing for false, empty or zero.
  void Flag(std::string_view key, bool value) {
    if (value) Raw(key, "true");
  }
  void OptionalString(std::string_view key, std::string_view text) {
    if (!text.empty()) String(key, text);
  }
  void OptionalInteger(std::string_view key, uint32_t value) {
    if (value != 0) Integer(key, value);
  }

 private:
  void NewLine() {
    out_ += '\n';
    out_.append(size_t{2} * depth_, ' ');
  }

  void Begin(std::string_view key) {
    if (!empty_) out_ += one_line_from_ != 0 ? ", " : ",";
    if (depth_ != 0 && one_line_from_ == 0) NewLine();
    empty_ = false;
    if (key.empty()) return;
    AppendJsonString(out_, key);
    out_ += ": ";
  }

  std::string out_;
  uint32_t depth_ = 0;
  uint32_t one_line_from_ = 0;
  bool empty_ = true;
};

void WriteMembers(JsonWriter& json, const std::vector<Reflection::Member>& members) {
  if (members.empty()) return;
  json.Open("members", '[');
  for (const Reflection::Member& member : members) {
    json.Open({}, '{', member.members.empty());
    json.String("name", member.name);
    json.String("type", member.type);
    json.Integer("offset", member.offset);
    json.Integer("size", member.size);
    json.OptionalInteger("arrayStride", member.array_stride);
    json.OptionalInteger("matrixStride", member.matrix_stride);
    json.Flag("rowMajor", member.row_major);
    WriteMembers(json, member.members);
    json.Close('}');
  }
  json.Close(']');
}

void WriteOrigin(JsonWriter& json, std::string_view key, const Reflection::Origin& origin) {
  json.Open(key, '{', origin.members.empty());
  json.String("role", origin.role);
  json.String("name", origin.name);
  if (origin.role != "push-constants") {
    json.Integer("set", origin.slot.group);
    json.Integer("binding", origin.slot.binding);
  }
  json.OptionalInteger("arrayLength", origin.array_length);
  if (origin.array_length != 0 && !origin.as_layers) json.Integer("element", origin.element);
  json.Flag("asLayers", origin.as_layers);
  json.Flag("comparisonCopy", origin.comparison_copy);
  json.Flag("nearestCopy", origin.nearest_copy);
  if (origin.alias != 0) json.Integer("alias", origin.alias);
  json.Flag("was1d", origin.was_1d);
  json.Flag("wasCube", origin.was_cube);
  json.OptionalString("texelFormat", origin.texel_format);
  if (origin.role == "input-attachment") json.Integer("attachmentIndex", origin.attachment_index);
  WriteMembers(json, origin.members);
  json.Close('}');
}

void WriteLayout(JsonWriter& json, std::string_view key, const Reflection::Pipeline::Binding& entry) {
  const auto& [binding, visibility, layout] = entry;
  json.Open(key, '{', true);
  json.Integer("binding", binding);
  json.Integer("visibility", visibility);
  json.Open(layout.kind, '{');
  if (layout.kind == "texture") {
    json.String("sampleType", layout.type);
  } else {
    json.String(layout.kind == "storageTexture" ? "access" : "type", layout.type);
  }
  json.OptionalString("format", layout.format);
  json.OptionalString("viewDimension", layout.view_dimension);
  if (layout.kind == "texture") json.Raw("multisampled", layout.multisampled ? "true" : "false");
  json.OptionalInteger("minBindingSize", layout.min_binding_size);
  json.Close('}');
  json.Close('}');
}

void WriteResources(JsonWriter& json, const Reflection::EntryPoint& entry_point) {
  uint32_t visibility = 4;  // GPUShaderStage
  if (entry_point.stage == "vertex") visibility = 1;
  if (entry_point.stage == "fragment") visibility = 2;
  json.Open("resources", '[');
  for (const Reflection::Resource& resource : entry_point.resources) {
    json.Open({}, '{');
    json.String("name", resource.name);
    json.Integer("group", resource.slot.group);
    json.Integer("binding", resource.slot.binding);
    WriteLayout(json, "layout", {resource.slot.binding, visibility, resource.layout});
    WriteOrigin(json, "origin", resource.origin);
    json.Close('}');
  }
  json.Close(']');
  if (entry_point.immediate_size == 0) return;
  json.Open("immediate", '{');
  json.Integer("size", entry_point.immediate_size);
  WriteMembers(json, entry_point.immediate_members);
  json.Close('}');
}

void WriteVariables(JsonWriter& json, std::string_view key, const std::vector<Reflection::Variable>& variables) {
  json.Open(key, '[');
  for (const Reflection::Variable& variable : variables) {
    json.Open({}, '{', true);
    json.String("originalName", variable.original_name);
    json.OptionalString("builtin", variable.builtin);
    if (variable.builtin.empty()) json.Integer("location", variable.location);
    json.String("type", variable.type);
    json.Integer("components", variable.components);
    json.OptionalString("interpolation", variable.interpolation);
    json.OptionalString("sampling", variable.sampling);
    if (variable.blend_source) json.Integer("blendSource", *variable.blend_source);
    json.Close('}');
  }
  json.Close(']');
}

void WriteOverrides(JsonWriter& json, const std::vector<Reflection::Override>& overrides) {
  json.Open("overrides", '[');
  for (const Reflection::Override& override : overrides) {
    json.Open({}, '{', true);
    json.String("key", override.key);
    json.String("name", override.name);
    json.String("originalName", override.original_name);
    if (override.spec_id) json.Integer("specId", *override.spec_id);
    json.String("type", override.type);
    json.Number("default", override.default_value);
    json.OptionalString("standsFor", override.stands_for);
    json.Flag("derived", override.derived);
    json.Flag("required", override.required);
    json.Close('}');
  }
  json.Close(']');
}

void WriteWorkgroupSize(JsonWriter& json, const Reflection::EntryPoint& entry_point) {
  json.Open("workgroupSize", '[', true);
  for (const uint32_t size : entry_point.workgroup_size) json.Integer({}, size);
  json.Close(']');
  json.Open("workgroupSizeKeys", '[', true);
  for (const std::string& key : entry_point.workgroup_size_keys) {
    if (key.empty()) json.Raw({}, "null");
    json.OptionalString({}, key);
  }
  json.Close(']');
}

void WriteStrings(JsonWriter& json, std::string_view key, const std::vector<std::string>& strings) {
  json.Open(key, '[', true);
  for (const std::string& text : strings) json.String({}, text);
  json.Close(']');
}

void WriteLimits(JsonWriter& json, std::string_view key, const std::vector<Reflection::Limit>& limits) {
  json.Open(key, '{');
  for (const Reflection::Limit& limit : limits) json.Integer(limit.name, limit.value);
  json.Close('}');
}

void WriteEntryPoint(JsonWriter& json, const Reflection::EntryPoint& entry_point) {
  json.Open({}, '{');
  json.String("name", entry_point.name);
  json.String("originalName", entry_point.original_name);
  json.String("stage", entry_point.stage);
  if (entry_point.stage == "compute") WriteWorkgroupSize(json, entry_point);
  WriteVariables(json, "inputs", entry_point.inputs);
  WriteVariables(json, "outputs", entry_point.outputs);
  WriteOverrides(json, entry_point.overrides);
  WriteResources(json, entry_point);
  WriteStrings(json, "features", entry_point.features);
  WriteStrings(json, "languageFeatures", entry_point.language_features);
  WriteLimits(json, "limits", entry_point.limits);
  json.Close('}');
}

void WriteVertexStage(JsonWriter& json, const Reflection::Pipeline& pipeline) {
  json.Open("vertex", '{');
  json.String("entryPoint", pipeline.vertex_entry_point);
  json.Open("attributes", '[');
  for (const Reflection::Pipeline::Attribute& attribute : pipeline.attributes) {
    json.Open({}, '{', true);
    json.Integer("shaderLocation", attribute.shader_location);
    json.String("format", attribute.format);
    json.Close('}');
  }
  json.Close(']');
  json.Close('}');
  if (!pipeline.points_as_quads) return;
  json.Open("primitive", '{', true);
  json.String("topology", "triangle-strip");
  json.String("cullMode", "none");
  json.Close('}');
  json.Open("pointsAsQuads", '{', true);
  json.String("stepMode", "instance");
  json.Integer("vertexCount", 4);
  json.Close('}');
}

void WriteFragmentStage(JsonWriter& json, const Reflection::Pipeline& pipeline) {
  json.Open("fragment", '{');
  json.String("entryPoint", pipeline.fragment_entry_point);
  json.Open("targets", '[');
  for (const Reflection::Pipeline::ColorTarget& target : pipeline.color_targets) {
    if (target.format.empty()) {
      json.Raw({}, "null");
      continue;
    }
    json.Open({}, '{', true);
    json.String("format", target.format);
    if (!target.is_written) json.Integer("writeMask", 0);
    json.Close('}');
  }
  json.Close(']');
  json.Close('}');
}

void WritePipeline(JsonWriter& json, const Reflection::Pipeline& pipeline) {
  const auto write_pair = [&](std::string_view key, std::string_view member, std::string_view value) {
    if (value.empty()) return;
    json.Open(key, '{', true);
    json.String(member, value);
    json.Close('}');
  };
  json.Open("pipeline", '{');
  json.Open("bindGroupLayouts", '[');
  for (const std::vector<Reflection::Pipeline::Binding>& entries : pipeline.bind_group_layouts) {
    json.Open({}, '{', entries.empty());
    json.Open("entries", '[');
    for (const Reflection::Pipeline::Binding& entry : entries) WriteLayout(json, {}, entry);
    json.Close(']');
    json.Close('}');
  }
  json.Close(']');
  json.Integer("immediateSize", pipeline.immediate_size);
  write_pair("compute", "entryPoint", pipeline.compute_entry_point);
  if (!pipeline.vertex_entry_point.empty()) WriteVertexStage(json, pipeline);
  if (!pipeline.fragment_entry_point.empty()) WriteFragmentStage(json, pipeline);
  write_pair("depthStencil", "format", pipeline.depth_format);
  WriteStrings(json, "requiredFeatures", pipeline.required_features);
  WriteLimits(json, "requiredLimits", pipeline.required_limits);
  json.Close('}');
}

}  // namespace

std::string ToJson(const Reflection& reflection) {
  JsonWriter json;
  json.Open({}, '{');
  json.Integer("version", kVersion);
  json.Open("entryPoints", '[');
  for (const Reflection::EntryPoint& entry_point : reflection.entry_points) WriteEntryPoint(json, entry_point);
  json.Close(']');
  json.Open("unusedResources", '[');
  for (const Reflection::Origin& origin : reflection.unused_resources) WriteOrigin(json, {}, origin);
  json.Close(']');
  json.Open("frozenConstants", '[');
  for (const Reflection::FrozenConstant& constant : reflection.frozen_constants) {
    json.Open({}, '{', true);
    json.String("originalName", constant.original_name);
    json.Integer("specId", constant.spec_id);
    json.Number("value", constant.value);
    json.Flag("given", constant.given);
    json.Close('}');
  }
  json.Close(']');
  if (reflection.pipeline) WritePipeline(json, *reflection.pipeline);
  json.Close('}');
  return json.Take();
}

}  // namespace tincture
