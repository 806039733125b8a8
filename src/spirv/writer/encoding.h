// The SPIR-V column of ir/ops.def.
#ifndef TINCTURE_SPIRV_WRITER_ENCODING_H_
#define TINCTURE_SPIRV_WRITER_ENCODING_H_

#include <spirv/unified1/GLSL.std.450.h>

#include <array>
#include <cstdint>

#include "ir/op.h"
#include "ir/types.h"
#include "spirv/writer/section.h"

namespace tincture::spirv::writer {

struct Encoding {
  bool is_glsl = false;
  std::array<uint16_t, 4> codes{};  // For float, signed, unsigned and bool operands. Zero for none.

  constexpr uint16_t For(ir::TypeId operand) const {
    if (IsInteger(operand)) return codes[IsSignedInteger(operand) ? 1 : 2];
    return codes[IsBool(operand) ? 3 : 0];
  }
  constexpr spv::Op OpFor(ir::TypeId operand) const { return static_cast<spv::Op>(For(operand)); }
};

constexpr Encoding Encode(bool is_glsl, Word for_float, Word for_signed, Word for_unsigned, Word for_bool = 0) {
  return {is_glsl,
          {static_cast<uint16_t>(for_float.value), static_cast<uint16_t>(for_signed.value),
           static_cast<uint16_t>(for_unsigned.value), static_cast<uint16_t>(for_bool.value)}};
}

#define ENCODE_None \
  Encoding {}
#define ENCODE_Core(f, s, u, b) Encode(false, spv::Op::Op##f, spv::Op::Op##s, spv::Op::Op##u, spv::Op::Op##b)
#define ENCODE_Glsl(f, s, u) Encode(true, GLSLstd450##f, GLSLstd450##s, GLSLstd450##u)
inline constexpr std::array kEncodings = {
#define OP(name, wgsl, form, count, signature, effect, spirv) ENCODE_##spirv,
#include "ir/ops.def"
#undef OP
};
#undef ENCODE_None
#undef ENCODE_Core
#undef ENCODE_Glsl

constexpr const Encoding& EncodingOf(ir::Op op) { return kEncodings[static_cast<size_t>(op)]; }

}  // namespace tincture::spirv::writer

#endif  // TINCTURE_SPIRV_WRITER_ENCODING_H_
