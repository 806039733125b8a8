// What is known about each built-in, and how to find an entry point's inputs and outputs.
#ifndef TINCTURE_IR_IO_H_
#define TINCTURE_IR_IO_H_

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "ir/module.h"

namespace tincture::ir {

// A set of places where a variable may be listed.
using Sites = uint8_t;
inline constexpr Sites kNowhere = 0, kVertexIn = 1, kVertexOut = 2, kFragmentIn = 4, kFragmentOut = 8, kComputeIn = 16;
inline constexpr Sites kEveryInput = kVertexIn | kFragmentIn | kComputeIn;

constexpr Sites SiteOf(Stage stage, Space space) {
  return static_cast<Sites>(1U << ((2 * static_cast<uint32_t>(stage)) + (space == Space::kOutput ? 1 : 0)));
}

struct BuiltinInfo {
  // How the type of its variable relates to `type`.
  enum Form : uint8_t {
    kExact,
    kEitherSign,
    kArray,  // An array of it, of any length.
    kWords,  // The type itself, or an array of it with either sign.
  };

  std::string_view name;
  TypeId type;
  Form form = kExact;
  Sites in_vulkan = kNowhere;
  Sites in_webgpu = kNowhere;
};

inline constexpr std::array kBuiltins = {
    BuiltinInfo{},
#define BUILTIN(enumerator, name, spirv, capability, component, lanes, form, in_vulkan, in_webgpu) \
  BuiltinInfo{name, VectorOf(component, lanes), BuiltinInfo::form, in_vulkan, in_webgpu},
#include "ir/builtins.def"
#undef BUILTIN
};
constexpr const BuiltinInfo& Info(Builtin builtin) { return kBuiltins[static_cast<size_t>(builtin)]; }

// Whether a fragment shader that reads such an input runs for each sample.
constexpr bool IsPerSample(const Io& io) {
  return io.sampling == Sampling::kSample || io.builtin == Builtin::kSampleIndex ||
         io.builtin == Builtin::kSamplePosition;
}

bool SuitsBuiltin(const Types& types, TypeId type, Builtin builtin);

// The one among an entry point's inputs or outputs, or "none".
inline ValueId FindBuiltin(const Module& module, std::span<const ValueId> variables, Builtin builtin) {
  for (const ValueId variable : variables) {
    if (module.GlobalOf(variable).io.builtin == builtin) return variable;
  }
  return {};
}

// Those that are not built-ins, in order of location.
std::vector<ValueId> AtLocations(const Module& module, std::span<const ValueId> variables);

}  // namespace tincture::ir

#endif  // TINCTURE_IR_IO_H_
