// Implements reflect/limits.h, counting as the WebGPU specification does when it validates a pipeline.
#include "reflect/limits.h"

#include <algorithm>
#include <string>

namespace tincture::reflect {
namespace {

using ir::Builtin;
using ir::Space;

struct DeviceLimit {
  const char* name;
  uint32_t default_value;
};

// In the order of Demand::Kind.
constexpr std::array<DeviceLimit, 18> kLimits = {{
    {"maxBindGroups", 4},
    {"maxBindingsPerBindGroup", 1000},
    {"maxSampledTexturesPerShaderStage", 16},
    {"maxSamplersPerShaderStage", 16},
    {"maxStorageBuffersPerShaderStage", 8},
    {"maxStorageTexturesPerShaderStage", 4},
    {"maxUniformBuffersPerShaderStage", 12},
    {"maxUniformBufferBindingSize", 65536},
    {"maxStorageBufferBindingSize", 134217728},
    {"maxImmediateSize", 64},
    {"maxVertexAttributes", 16},
    {"maxInterStageShaderVariables", 16},
    {"maxColorAttachments", 8},
    {"maxComputeWorkgroupStorageSize", 16384},
    {"maxComputeInvocationsPerWorkgroup", 256},
    {"maxComputeWorkgroupSizeX", 256},
    {"maxComputeWorkgroupSizeY", 256},
    {"maxComputeWorkgroupSizeZ", 64},
}};

}  // namespace

void Demand::Raise(Kind kind, uint64_t amount) {
  static_assert(kLimits.size() == kKindCount);
  amounts_[kind] = static_cast<uint32_t>(std::clamp<uint64_t>(amount, amounts_[kind], UINT32_MAX));
}

void Demand::AddVariable(ir::ValueId value) {
  const ir::Inst& variable = module_[value];
  const ir::Type& type = module_.types[variable.type];
  if (variable.space == Space::kWorkgroup) {
    const uint64_t elements = type.length ? defaults_.Bits(type.length) : 1;
    Add(kWorkgroupMemory, RoundUp<uint64_t>(elements * type.size, 16));
  } else if (variable.space == Space::kImmediate) {
    Raise(kImmediateSize, type.size);
  } else if (variable.space == Space::kUniform || variable.space == Space::kStorage ||
             variable.space == Space::kHandle) {
    AddResource(variable, module_.GlobalOf(value).slot);
  }
}

void Demand::AddResource(const ir::Inst& variable, Slot slot) {
  const ir::Type& type = module_.types[variable.type];
  Raise(kBindGroups, uint64_t{slot.group} + 1);
  Raise(kBindings, uint64_t{slot.binding} + 1);
  if (variable.space == Space::kUniform) {
    Add(kUniformBuffers, 1);
    Raise(kUniformSize, type.size);
  } else if (variable.space == Space::kStorage) {
    Add(kStorageBuffers, 1);
    Raise(kStorageSize, type.size);
  } else if (type.kind == ir::TypeKind::kSampler) {
    Add(kSamplers, 1);
  } else {
    Add(type.texture.is_storage() ? kStorageTextures : kSampledTextures, 1);
  }
}

void Demand::AddLocations(Kind kind, std::span<const ir::ValueId> variables) {
  uint64_t end = 0;
  uint64_t count = 0;
  uint64_t clip_slots = 0;  // They come off the highest locations.
  for (const ir::ValueId variable : variables) {
    const ir::Io& io = module_.GlobalOf(variable).io;
    if (io.builtin == Builtin::kNone) end = std::max(end, uint64_t{io.location} + 1);
    if (io.builtin == Builtin::kClipDistances) {
      clip_slots = (module_.types[module_.TypeOf(variable)].count + 3) / 4;
    } else if (io.builtin != Builtin::kPosition) {
      ++count;
    }
  }
  Raise(kind, kind == kVaryings ? std::max(end, count) + clip_slots : end);
}

void Demand::AddStage(const ir::EntryPoint& entry_point, std::span<const ir::ValueId> inputs) {
  if (entry_point.stage != ir::Stage::kCompute) {
    const bool vertex = entry_point.stage == ir::Stage::kVertex;
    AddLocations(vertex ? kVertexAttributes : kVaryings, inputs);
    AddLocations(vertex ? kVaryings : kColorAttachments, entry_point.outputs);
    return;
  }
  uint64_t invocations = 1;
  for (uint32_t axis = 0; axis < 3; ++axis) {
    const uint32_t size = defaults_.Bits(entry_point.workgroup_size[axis]);
    Raise(static_cast<Kind>(kSizeX + axis), size);
    invocations = std::min<uint64_t>(invocations * size, UINT32_MAX);
  }
  Raise(kInvocations, invocations);
}

bool Demand::WithinDefaults() const {
  for (size_t i = 0; i < kLimits.size(); ++i) {
    if (amounts_[i] > kLimits[i].default_value) return false;
  }
  return true;
}

void Demand::Warn(const ir::EntryPoint& entry_point, Diagnostics& diagnostics) const {
  for (size_t i = 0; i < kLimits.size(); ++i) {
    if (amounts_[i] <= kLimits[i].default_value) continue;
    diagnostics.HostDuty(0,
                         {"entry point '", module_.Text(entry_point.name), "' needs a ", kLimits[i].name, " of ",
                          amounts_[i], ", and WebGPU's default is ", kLimits[i].default_value},
                         {"ask for it in requiredLimits", i <= kBindings ? ", or move the resources" : ""});
  }
}

std::vector<Reflection::Limit> Demand::List() const {
  std::vector<Reflection::Limit> list;
  for (size_t i = 0; i < kLimits.size(); ++i) {
    if (amounts_[i] != 0) list.push_back({kLimits[i].name, amounts_[i]});
  }
  return list;
}

}  // namespace tincture::reflect
