// Gives SPIR-V's built-in variables their globals. One is declared, or refused, only when code touches it, for a block
// such as gl_PerVertex declares more than a shader uses.
#ifndef TINCTURE_SPIRV_READER_INTERFACE_BUILTINS_H_
#define TINCTURE_SPIRV_READER_INTERFACE_BUILTINS_H_

#include <cstdint>
#include <span>
#include <string_view>

#include "absl/container/inlined_vector.h"
#include "spirv/reader/core/context.h"
#include "spirv/reader/memory/sources.h"

namespace tincture::spirv {

// The number of a kBuiltin shape that stands for a per-vertex input which is no array of scalars or vectors.
inline constexpr uint32_t kPerVertexInput = UINT32_MAX;

class Builtins final : public BuiltinSource {
 public:
  explicit Builtins(Context& context) : r(context) {}

  Root Touch(const Shape& builtin) override;
  // The global of an input that an instruction implies.
  ValueId Input(ir::Builtin builtin);

  // After all functions: lists in each entry point those that it reaches.
  void List(std::span<ir::EntryPoint> entry_points);

 private:
  ValueId Variable(ir::Builtin builtin, ir::Space space, TypeId type, std::string_view name);

  Context& r;
  absl::InlinedVector<ValueId, 16> variables_;
  absl::InlinedVector<uint64_t, 16> touched_;  // By function: a bit for each of `variables_`.
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_INTERFACE_BUILTINS_H_
