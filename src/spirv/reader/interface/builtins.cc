// Implements spirv/reader/interface/builtins.h.
#include "spirv/reader/interface/builtins.h"

#include <algorithm>
#include <string>

#include "ir/io.h"
#include "spirv/binary/names.h"

namespace tincture::spirv {
namespace {

constexpr size_t kMaxBuiltinVariables = 64;

ir::Builtin BuiltinNumbered(uint32_t number) {
  switch (number) {
#define BUILTIN(enumerator, name, spirv, ...) \
  case SpvBuiltIn##spirv: return ir::Builtin::enumerator;
#include "ir/builtins.def"
#undef BUILTIN
    case SpvBuiltInFragCoord: return ir::Builtin::kPosition;
    default: return ir::Builtin::kNone;
  }
}

std::string FeatureOfBuiltin(uint32_t number) {
  if (number == kPerVertexInput) return "per-vertex inputs that are not scalars or vectors";
  return Mention(Enumeration::kBuiltIn, number);
}

}  // namespace

ValueId Builtins::Variable(ir::Builtin builtin, ir::Space space, TypeId type, std::string_view name) {
  const auto is_it = [&](ValueId variable) {
    return r.module.GlobalOf(variable).io.builtin == builtin && r.module[variable].space == space &&
           r.b.TypeOf(variable) == type;
  };
  const size_t index = std::ranges::find_if(variables_, is_it) - variables_.begin();
  if (index == kMaxBuiltinVariables) return r.errors.Unsupported({"built-ins of so many different types"});
  if (index == variables_.size()) {
    variables_.push_back(r.b.AddGlobal(space, type, r.module.AddName(name.empty() ? Info(builtin).name : name)));
    r.module.GlobalOf(variables_.back()).io.builtin = builtin;
  }
  touched_.resize(r.module.functions.size());
  touched_[r.b.function().index] |= uint64_t{1} << index;
  return variables_[index];
}

ValueId Builtins::Input(ir::Builtin builtin) { return Variable(builtin, ir::Space::kInput, Info(builtin).type, ""); }

Root Builtins::Touch(const Shape& builtin) {
  const ir::Builtin kind = BuiltinNumbered(builtin.number);
  if (kind == ir::Builtin::kNone) {
    const std::string name = builtin.name.empty() ? "" : StrCat({", which '", builtin.name, "' needs"});
    return {r.errors.Unsupported({FeatureOfBuiltin(builtin.number), name}), {}};
  }
  const TypeId declared = r.types.Of(builtin.spirv_type);
  const bool is_as_declared = ir::SuitsBuiltin(r.module.types, declared, kind);
  if (!is_as_declared && (builtin.is_output || ir::WithSign(declared, false) != Info(kind).type)) {
    return {r.errors.Invalid({"built-in ", Info(kind).name, " has the wrong type"}), {}};
  }
  const ValueId variable = Variable(kind, builtin.is_output ? ir::Space::kOutput : ir::Space::kInput,
                                    is_as_declared ? declared : Info(kind).type, builtin.name);
  if (!variable) return {};
  ir::Io& io = r.module.GlobalOf(variable).io;
  io.invariant |= builtin.invariant && builtin.is_output;
  const uint32_t flags = ir::IsPerSample(io) || kind == ir::Builtin::kHelperInvocation ? ir::kVolatile : 0;
  if (is_as_declared) return {variable, {}, flags};
  return {r.b.Convert(r.b.Load(variable, flags), ir::ScalarOf(declared)), {}};
}

void Builtins::List(std::span<ir::EntryPoint> entry_points) {
  if (variables_.empty()) return;
  touched_.resize(r.module.functions.size());
  for (const ir::FunctionId function : r.module.CalleesFirst()) {
    for (const ir::FunctionId callee : r.module.functions[function].callees) {
      touched_[function.index] |= touched_[callee.index];
    }
  }
  for (ir::EntryPoint& entry_point : entry_points) {
    auto next_output = entry_point.outputs.begin();
    for (size_t i = 0; i < variables_.size(); ++i) {
      if (((touched_[entry_point.function.index] >> i) & 1) == 0) continue;
      if (r.module[variables_[i]].space == ir::Space::kInput) {
        entry_point.inputs.push_back(variables_[i]);
      } else {
        next_output = entry_point.outputs.insert(next_output, variables_[i]) + 1;
      }
    }
  }
}

}  // namespace tincture::spirv
