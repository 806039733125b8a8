// Implements reflect/reflect.h.
#include "reflect/reflect.h"

#include <array>
#include <string>
#include <utility>

#include "reflect/defaults.h"
#include "reflect/features.h"
#include "reflect/limits.h"
#include "reflect/pipeline.h"
#include "reflect/resource_uses.h"
#include "reflect/resources.h"

namespace tincture::reflect {
namespace {

using ir::Builtin;
using ir::Op;
using ir::Stage;
using ir::ValueId;

// What describing one thing costs, in steps of UsageFinder's budget, beside finding it.
constexpr size_t kDescriptionSteps = 4;

constexpr std::array kStages = {"vertex", "fragment", "compute"};
constexpr std::array kInterpolations = {"perspective", "linear", "flat"};
constexpr std::array kSamplings = {"center", "centroid", "sample"};

// Counts every variable in use against every entry point, which needs no look at the code and settles most modules.
Demand DemandOfAll(const ir::Module& module, const Defaults& defaults, const Device& device) {
  Demand demand(module, defaults, device);
  for (const ir::Global& global : module.globals) {
    if (global.may_be_used) demand.AddVariable(global.value);
  }
  for (const ir::EntryPoint& entry_point : module.entry_points) {
    ir::ValueList inputs;
    for (const ValueId input : entry_point.inputs) {
      if (module.GlobalOf(input).may_be_used) inputs.push_back(input);
    }
    demand.AddStage(entry_point, inputs);
  }
  return demand;
}

// The checks of features and of a pipeline read the description.
bool NeedsDescription(const ir::Module& module, const Options& options) {
  return options.reflect || options.target || module.MayHave(ir::Feature::kLinked);
}

// A native host keeps the layout and the features that it has, and WebGPU has no words for them.
bool IsForWebGpu(const Options& options) { return options.spirv_interface == SpirvInterface::kWebGpu; }

// Without a target, limits get warnings, which are for WGSL alone.
bool ChecksLimits(const Options& options) { return options.target || options.format == Format::kWgsl; }

class Describer {
 public:
  Describer(const ir::Module& module, const Defaults& defaults, const Device& device, const Options& options,
            Diagnostics& diagnostics)
      : module_(module),
        defaults_(defaults),
        device_(device),
        options_(options),
        diagnostics_(diagnostics),
        finder_(module, options.limits.max_instructions),
        describes_(NeedsDescription(module, options)) {}

  Draft Run() {
    for (const ir::EntryPoint& entry_point : module_.entry_points) {
      if (!finder_.exhausted()) Visit(entry_point);
    }
    if (!describes_) return {};
    if (finder_.exhausted()) {
      diagnostics_.OverLimit(0, "the size of the reflection", "max_instructions", options_.limits.max_instructions);
      return {};
    }
    DescribeModule();
    if (device_.is_known()) CheckFeatures(module_, draft_.reflection, device_, options_.format, diagnostics_);
    if (module_.MayHave(ir::Feature::kLinked)) DescribeLinked();
    return std::move(draft_);
  }

 private:
  void Visit(const ir::EntryPoint& entry_point) {
    const Usage usage = finder_.Find(entry_point);
    const std::vector<ValueId> inputs = UsedInputs(entry_point);
    Demand demand(module_, defaults_, device_);
    for (const ValueId value : usage.values) demand.AddVariable(value);
    demand.AddSampledPairs(usage.pairs);
    demand.AddStage(entry_point, inputs);
    if (ChecksLimits(options_)) demand.Report(entry_point, usage.values, diagnostics_);
    if (!describes_) return;

    for (const ValueId value : usage.values) {
      const bool is_global = module_[value].op == Op::Global;
      finder_.Spend(kDescriptionSteps * (1 + (is_global ? CountMembers(module_.GlobalOf(value).origin.members) : 0)));
      if (finder_.exhausted()) return;
    }
    Reflection::EntryPoint& described = draft_.reflection.entry_points.emplace_back();
    described.original_name = module_.Text(entry_point.name);
    described.stage = kStages[static_cast<size_t>(entry_point.stage)];
    described.inputs = DescribeVariables(inputs, entry_point.stage == Stage::kFragment);
    described.outputs = DescribeVariables(entry_point.outputs, entry_point.stage == Stage::kVertex);
    if (IsForWebGpu(options_)) {
      described.limits = demand.List();
      DescribeResources(module_, usage, described, draft_.resources);
    }
    DescribeOverrides(usage, described);
    for (size_t axis = 0; axis < 3; ++axis) {
      const ValueId size = entry_point.workgroup_size[axis];
      const uint32_t dispatched = entry_point.dispatched_size[axis];
      described.workgroup_size[axis] = dispatched != 0 ? dispatched : defaults_.Bits(size);
      const ir::OverrideId id{module_[size].op == Op::Override ? module_[size].imm : 0};
      const ValueId set_by = module_.overrides[id].set_by;
      draft_.size_overrides.push_back(set_by ? ir::OverrideId{module_[set_by].imm} : id);
    }
  }

  std::vector<ValueId> UsedInputs(const ir::EntryPoint& entry_point) const {
    std::vector<ValueId> inputs;
    for (const ValueId input : entry_point.inputs) {
      if (finder_.LastFound(input)) inputs.push_back(input);
    }
    return inputs;
  }

  std::vector<Reflection::Variable> DescribeVariables(std::span<const ValueId> values, bool between_stages) {
    std::vector<Reflection::Variable> variables;
    for (const ValueId value : values) {
      const ir::Io& io = module_.GlobalOf(value).io;
      const ir::TypeId type = module_.TypeOf(value);
      const bool is_array = module_.types[type].kind == ir::TypeKind::kArray;
      Reflection::Variable& variable = variables.emplace_back();
      variable.original_name = module_.Text(module_[value].name);
      variable.builtin = ir::BuiltinName(io.builtin);
      variable.location = io.location;
      variable.type = ir::ScalarName(is_array ? module_.types[type].element : type);
      variable.components = is_array ? module_.types[type].count : ir::Lanes(type);
      variable.blend_source = io.blend_source;
      if (between_stages && io.builtin == Builtin::kNone) {
        const bool flat = ir::IsInteger(type) || io.interpolation == ir::Interpolation::kFlat;
        variable.interpolation = flat ? "flat" : kInterpolations[static_cast<size_t>(io.interpolation)];
        variable.sampling = io.any_vertex ? "either" : kSamplings[flat ? 0 : static_cast<size_t>(io.sampling)];
      }
      NoteFeatures(io);
    }
    return variables;
  }

  void NoteFeatures(const ir::Io& io) {
    if (io.blend_source) Require(features_, "dual-source-blending");
    if (io.builtin == Builtin::kClipDistances) Require(features_, "clip-distances");
    if (io.builtin == Builtin::kPrimitiveIndex) Require(features_, "primitive-index");
    if (io.builtin >= Builtin::kSubgroupInvocationId) Require(features_, "subgroups");
    if (io.builtin >= Builtin::kSubgroupId) Require(language_features_, "subgroup_id");
  }

  void DescribeOverrides(const Usage& usage, Reflection::EntryPoint& entry_point) {
    for (const ValueId value : usage.values) {
      if (module_[value].op != Op::Override) continue;
      const ir::OverrideId id{module_[value].imm};
      const ir::Override& override = module_.overrides[id];
      if (override.is_fixed) continue;
      Reflection::Override& described = entry_point.overrides.emplace_back();
      described.original_name = module_.Text(module_[value].name);
      described.spec_id = override.spec_id;
      if (override.keeps_id()) described.key = StrCat({*override.spec_id});
      described.type = ir::ScalarName(module_.TypeOf(value));
      described.default_value = defaults_.Number(value);
      described.stands_for = override.stands_for;
      described.required = !override.initializer;
      described.derived = override.initializer && !ir::IsConstant(module_[override.initializer].op);
      draft_.overrides.push_back(id);
    }
  }

  void DescribeModule() {
    Reflection& reflection = draft_.reflection;
    if (finder_.uses_f16()) Require(features_, "shader-f16");
    if (module_.MayHave(ir::Op::AtomicStoreMin, ir::Op::AtomicStoreMax)) Require(features_, "atomic-vec2u-min-max");
    if (finder_.uses_subgroups()) Require(features_, "subgroups");
    if (module_.MayHave(Op::Dot4I8Packed, Op::Dot4U8Packed))
      Require(language_features_, "packed_4x8_integer_dot_product");
    if (module_.MayHave(ir::Feature::kStandardUniformLayout))
      Require(language_features_, "uniform_buffer_standard_layout");
    if (module_.MayHave(ir::Feature::kPointerParameters))
      Require(language_features_, "unrestricted_pointer_parameters");
    if (module_.MayHave(ir::Feature::kPointerParts)) Require(language_features_, "pointer_composite_access");
    for (Reflection::EntryPoint& entry_point : reflection.entry_points) {
      if (!IsForWebGpu(options_)) break;
      for (const std::string& name : features_) Require(entry_point.features, name.c_str());
      for (const std::string& name : language_features_) Require(entry_point.language_features, name.c_str());
    }
    for (const ir::Origin& origin : module_.unused_resources) {
      reflection.unused_resources.push_back(DescribeOrigin(module_, origin));
    }
    for (const ir::Global& global : module_.globals) {
      if (global.origin.role != ir::Role::kNone && !finder_.EverFound(global.value)) {
        reflection.unused_resources.push_back(DescribeOrigin(module_, global.origin));
      }
    }
    for (const ir::FrozenConstant& constant : module_.frozen_constants) {
      reflection.frozen_constants.push_back(
          {std::string(module_.Text(constant.name)), constant.spec_id, constant.value, constant.given});
    }
  }

  void DescribeLinked() {
    Reflection& reflection = draft_.reflection;
    reflection.pipeline = DescribePipeline(module_, reflection.entry_points, options_.link, device_, diagnostics_);
    // What one stage leaves unused, the other may use or list too.
    NumberMap is_listed;
    const auto key_of = [](const Reflection::Origin& origin) {
      return origin.role == "push-constants" ? UINT64_MAX : PairKey(origin.slot.group, origin.slot.binding);
    };
    for (const Reflection::EntryPoint& entry_point : reflection.entry_points) {
      for (const Reflection::Resource& resource : entry_point.resources) is_listed[key_of(resource.origin)] = 1;
      if (entry_point.immediate_size != 0) is_listed[UINT64_MAX] = 1;
    }
    for (Reflection::Origin& origin : std::exchange(reflection.unused_resources, {})) {
      if (std::exchange(is_listed[key_of(origin)], 1) == 0) reflection.unused_resources.push_back(std::move(origin));
    }
  }

  const ir::Module& module_;
  const Defaults& defaults_;
  const Device& device_;
  const Options& options_;
  Diagnostics& diagnostics_;
  UsageFinder finder_;
  bool describes_;
  Draft draft_;
  // What the module needs to compile, and so every entry point.
  std::vector<std::string> features_;
  std::vector<std::string> language_features_;
};

template <class Key>
std::string NameOf(const Table<Key, std::string>& names, Key key) {
  return key.index < names.size() ? names[key] : std::string();
}

}  // namespace

Draft Describe(const ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  const Defaults defaults(module);
  const Device device(options.target);
  if (ChecksLimits(options)) CheckFunctionMemory(module, device, diagnostics);
  if (!NeedsDescription(module, options) && (!ChecksLimits(options) || DemandOfAll(module, defaults, device).Fits())) {
    return {};
  }
  return Describer(module, defaults, device, options, diagnostics).Run();
}

Reflection Finish(Draft draft, const ir::OutputNames& names) {
  auto resource_id = draft.resources.begin();
  auto override_id = draft.overrides.begin();
  for (size_t i = 0; i < draft.reflection.entry_points.size(); ++i) {
    Reflection::EntryPoint& entry_point = draft.reflection.entry_points[i];
    entry_point.name = i < names.entry_points.size() ? names.entry_points[i] : entry_point.original_name;
    if (std::optional<Reflection::Pipeline>& pipeline = draft.reflection.pipeline) {
      if (entry_point.stage == "vertex") pipeline->vertex_entry_point = entry_point.name;
      if (entry_point.stage == "fragment") pipeline->fragment_entry_point = entry_point.name;
      if (entry_point.stage == "compute") pipeline->compute_entry_point = entry_point.name;
    }
    for (Reflection::Resource& resource : entry_point.resources) resource.name = NameOf(names.globals, *resource_id++);
    for (Reflection::Override& override : entry_point.overrides) {
      const ir::OverrideId id = *override_id++;
      override.name = NameOf(names.overrides, id);
      if (override.key.empty()) override.key = override.name;
      for (size_t axis = 0; axis < 3; ++axis) {
        if (draft.size_overrides[(i * 3) + axis] == id) entry_point.workgroup_size_keys[axis] = override.key;
      }
    }
    // A writer may find that it has no need of one.
    std::erase_if(entry_point.overrides, [](const Reflection::Override& override) { return override.key.empty(); });
  }
  return std::move(draft.reflection);
}

}  // namespace tincture::reflect
