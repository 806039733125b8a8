// Implements reflect/limits.h, counting as the WebGPU specification does when it validates a pipeline.
#include "reflect/limits.h"

#include <algorithm>
#include <utility>

#include "base/round_up.h"
#include "ir/text/print.h"
#include "reflect/name_list.h"

namespace tincture::reflect {
namespace {

using ir::Builtin;
using ir::Space;

// The limit that one variable adds to, for those that count the same by stage.
DeviceLimit CountedAs(DeviceLimit limit) {
  using enum DeviceLimit;
  if (limit == kVertexStorageBuffers || limit == kFragmentStorageBuffers) return kStorageBuffers;
  return limit == kVertexStorageTextures || limit == kFragmentStorageTextures ? kStorageTextures : limit;
}

// Whether the largest variable decides, and not the sum.
bool IsMaximum(DeviceLimit limit) {
  using enum DeviceLimit;
  return limit == kBindGroups || limit == kBindings || limit == kUniformSize || limit == kStorageSize;
}

std::string_view WayRound(DeviceLimit limit, bool is_linked) {
  using enum DeviceLimit;
  switch (limit) {
    case kBindGroups:
    case kBindings:
      return is_linked ? "" : "; or let --link renumber them, or move them with --remap RESOURCE=GROUP:BINDING";
    case kSampledTextures:
    case kSamplers: return "; an array of textures counts once with --texture-layers RESOURCE";
    case kStorageTextures:
    case kFragmentStorageTextures: return "; or keep one in a buffer with --image-buffer RESOURCE";
    case kImmediateSize: return "; or use --push-constants uniform";
    case kVaryings: return is_linked ? "" : "; --link drops those that are not read and packs the rest";
    case kInvocations:
    case kWorkgroupSizeX:
    case kWorkgroupSizeY:
    case kWorkgroupSizeZ:
      return "; a smaller workgroup can stand in if the size is fixed (--overrides KEY=NUMBER), no subgroups are used "
             "and, with barriers, the output is WGSL and the workgroup divides evenly into at most 16 that fit";
    default: return "";
  }
}

// A length that the host specializes counts at its default, which may be far more than the host means to give.
std::string AdviseOnLengths(const ir::Module& module, std::span<const ir::ValueId> values) {
  for (const ir::ValueId value : values) {
    if (module[value].space != Space::kWorkgroup || !module.types[module.TypeOf(value)].length) continue;
    return StrCat({"; the length of ", ir::QuotedName(module, module[value].name),
                   " follows a specialization constant, which --overrides KEY=NUMBER can lower"});
  }
  return {};
}

void ReportVariableMemory(const Device& device, uint32_t source, Pieces subject, uint64_t bytes,
                          std::string_view variables, Diagnostics& diagnostics) {
  const std::string message = StrCat(
      {StrCat(subject), " take ", bytes, " bytes, and WGSL's limit is ", kMaxVariableBytes, " (", variables, ")"});
  if (device.is_known()) {
    diagnostics.BeyondTarget(source, {message},
                             {"keep the data in a buffer; or leave out --target, since many devices take more"});
  } else {
    diagnostics.HostDuty(source, {message}, {"a device may refuse the pipeline; keep the data in a buffer"});
  }
}

uint64_t BytesOf(const ir::Module& module, const ir::Function& function) {
  uint64_t bytes = 0;
  for (const ir::ValueId local : function.locals) bytes += module.types[module.TypeOf(local)].size;
  return bytes;
}

// Those of the variables in `space` that are large enough to matter.
std::string NameLargeVariables(const ir::Module& module, std::span<const ir::ValueId> values, Space space) {
  constexpr uint32_t kLarge = kMaxVariableBytes / 32;
  NameList names;
  for (const ir::ValueId value : values) {
    const bool is_large = module.types[module.TypeOf(value)].size >= kLarge;
    if (module[value].space == space && is_large) names.Add(ir::QuotedName(module, module[value].name));
  }
  return names.empty() ? "many small ones" : names.Text();
}

}  // namespace

void Demand::Raise(DeviceLimit limit, uint64_t amount) {
  amounts_[static_cast<size_t>(limit)] =
      static_cast<uint32_t>(std::clamp<uint64_t>(amount, AmountOf(limit), UINT32_MAX));
}

void Demand::AddVariable(ir::ValueId value) {
  const ir::Inst& variable = module_[value];
  const ir::Type& type = module_.types[variable.type];
  if (variable.space == Space::kWorkgroup) {
    const uint64_t elements = type.length ? defaults_.Bits(type.length) : 1;
    Add(DeviceLimit::kWorkgroupMemory, RoundUp<uint64_t>(elements * type.size, 16));
  } else if (variable.space == Space::kPrivate) {
    private_bytes_ += type.size;
  } else if (variable.space == Space::kImmediate) {
    Raise(DeviceLimit::kImmediateSize, RoundUp<uint64_t>(type.size, 4));
  } else if (HasSlot(variable.space)) {
    AddResource(variable, module_.GlobalOf(value).slot);
  }
}

void Demand::AddResource(const ir::Inst& variable, Slot slot) {
  using enum DeviceLimit;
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

void Demand::AddSampledPairs(std::span<const SampledPair> pairs) {
  if (!device_.is_compatibility()) return;
  NumberMap is_counted;
  for (const SampledPair pair : pairs) {
    if (std::exchange(is_counted[pair.texture.index], 1) != 0) Add(DeviceLimit::kSampledTextures, 1);
  }
  Raise(DeviceLimit::kSamplers, AmountOf(DeviceLimit::kSampledTextures));
}

void Demand::AddLocations(DeviceLimit limit, std::span<const ir::ValueId> variables) {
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
  Raise(limit, limit == DeviceLimit::kVaryings ? std::max(end, count) + clip_slots : end);
}

void Demand::AddWorkgroupSize(const ir::EntryPoint& entry_point) {
  using enum DeviceLimit;
  constexpr std::array kAxes = {kWorkgroupSizeX, kWorkgroupSizeY, kWorkgroupSizeZ};
  uint64_t invocations = 1;
  for (uint32_t axis = 0; axis < 3; ++axis) {
    const uint32_t size = defaults_.Bits(entry_point.workgroup_size[axis]);
    Raise(kAxes[axis], size);
    invocations = std::min<uint64_t>(invocations * size, UINT32_MAX);
  }
  Raise(kInvocations, invocations);
}

void Demand::AddStage(const ir::EntryPoint& entry_point, std::span<const ir::ValueId> inputs) {
  using enum DeviceLimit;
  if (entry_point.stage == ir::Stage::kCompute) return AddWorkgroupSize(entry_point);
  const bool vertex = entry_point.stage == ir::Stage::kVertex;
  AddLocations(vertex ? kVertexAttributes : kVaryings, inputs);
  AddLocations(vertex ? kVaryings : kColorAttachments, entry_point.outputs);
  if (!device_.is_compatibility()) return;
  // There the vertex index and the instance index take an attribute each.
  if (vertex) Raise(kVertexAttributes, inputs.size());
  Raise(vertex ? kVertexStorageBuffers : kFragmentStorageBuffers, AmountOf(kStorageBuffers));
  Raise(vertex ? kVertexStorageTextures : kFragmentStorageTextures, AmountOf(kStorageTextures));
}

bool Demand::Fits() const {
  for (size_t i = 0; i < kDeviceLimitCount; ++i) {
    if (amounts_[i] > device_.Limit(static_cast<DeviceLimit>(i))) return false;
  }
  return private_bytes_ <= kMaxVariableBytes;
}

std::string Demand::NameCauses(DeviceLimit limit, const ir::EntryPoint& entry_point,
                               std::span<const ir::ValueId> values) const {
  const bool is_vertex = entry_point.stage == ir::Stage::kVertex;
  Space io_space = Space::kValue;
  if (limit == DeviceLimit::kVaryings) io_space = is_vertex ? Space::kOutput : Space::kInput;
  if (limit == DeviceLimit::kVertexAttributes) io_space = Space::kInput;
  if (limit == DeviceLimit::kColorAttachments) io_space = Space::kOutput;

  NameList names;
  for (const ir::ValueId value : values) {
    if (module_[value].op != ir::Op::Global) continue;
    const ir::Global& global = module_.GlobalOf(value);
    Demand alone(module_, defaults_, device_);
    alone.AddVariable(value);
    alone.AddSampledPairs({});
    bool counts = alone.AmountOf(CountedAs(limit)) > (IsMaximum(limit) ? device_.Limit(limit) : 0);
    const bool is_builtin = global.io.builtin != Builtin::kNone;
    if (module_[value].space == io_space && limit == DeviceLimit::kVaryings) {
      counts = global.io.builtin != Builtin::kPosition;
    } else if (module_[value].space == io_space) {
      counts = is_builtin ? is_vertex && device_.is_compatibility() : global.io.location >= device_.Limit(limit);
    }
    if (!counts) continue;
    std::string name = is_builtin
                           ? std::string(ir::BuiltinName(global.io.builtin))
                           : ir::QuotedName(module_, global.origin.name ? global.origin.name : module_[value].name);
    if (limit == DeviceLimit::kWorkgroupMemory) name += StrCat({" (", alone.AmountOf(limit), " bytes)"});
    names.Add(std::move(name));
  }
  return names.empty() ? "" : " for " + names.Text();
}

void Demand::Report(const ir::EntryPoint& entry_point, std::span<const ir::ValueId> values,
                    Diagnostics& diagnostics) const {
  if (Fits()) return;
  const std::string subject = "entry point " + QuotedName(module_, entry_point.name);
  const uint32_t source = module_.functions[entry_point.function].source;
  for (size_t i = 0; i < kDeviceLimitCount; ++i) {
    const auto limit = static_cast<DeviceLimit>(i);
    if (amounts_[i] <= device_.Limit(limit)) continue;
    const std::string need = StrCat({subject, " needs a ", NameOf(limit), " of ", amounts_[i]});
    if (device_.is_known()) {
      diagnostics.BeyondTarget(
          source, {need, NameCauses(limit, entry_point, values), ", and the target's is ", device_.Limit(limit)},
          {"if the device can give it, say so with --target-limits ", NameOf(limit), "=", amounts_[i],
           WayRound(limit, module_.MayHave(ir::Feature::kLinked)),
           limit == DeviceLimit::kWorkgroupMemory ? AdviseOnLengths(module_, values) : ""});
    } else {
      diagnostics.HostDuty(
          0, {need, ", and WebGPU's default is ", device_.Limit(limit)},
          {"ask for it in requiredLimits", limit <= DeviceLimit::kBindings ? ", or move the resources" : ""});
    }
  }
  if (private_bytes_ <= kMaxVariableBytes) return;
  ReportVariableMemory(device_, source, {"the private variables of ", subject}, private_bytes_,
                       NameLargeVariables(module_, values, Space::kPrivate), diagnostics);
}

std::vector<Reflection::Limit> Demand::List() const {
  std::vector<Reflection::Limit> list;
  for (size_t i = 0; i < kDeviceLimitCount; ++i) {
    if (amounts_[i] != 0) list.push_back({std::string(NameOf(static_cast<DeviceLimit>(i))), amounts_[i]});
  }
  return list;
}

void CheckFunctionMemory(const ir::Module& module, const Device& device, Diagnostics& diagnostics) {
  const auto is_over = [&](const ir::Function& function) { return BytesOf(module, function) > kMaxVariableBytes; };
  if (std::ranges::none_of(module.functions, is_over)) return;
  for (const ir::FunctionId id : module.CalleesFirst()) {
    const ir::Function& function = module.functions[id];
    if (!is_over(function)) continue;
    ReportVariableMemory(device, function.source, {"the variables of function ", ir::QuotedName(module, function.name)},
                         BytesOf(module, function), NameLargeVariables(module, function.locals, Space::kFunction),
                         diagnostics);
  }
}

}  // namespace tincture::reflect
