// Finds WGSL types that put every byte where the SPIR-V's decorations put it, and the shapes that lead into them.
#ifndef TINCTURE_SPIRV_READER_MEMORY_LAYOUT_H_
#define TINCTURE_SPIRV_READER_MEMORY_LAYOUT_H_

#include <cstdint>
#include <vector>

#include "spirv/reader/reader.h"

namespace tincture::spirv {

enum class LayoutRules : uint8_t {
  kAnywhere,  // Workgroup memory: decorations do not count.
  kStorage,
  kUniform,  // Arrays and structs lie on multiples of 16.
};

// `usage` is the variable's. Scalars that atomics reach become atomic. Vectors whose lanes are stored by a computed
// index become arrays, since WGSL lets a store to a lane write the whole vector, and so undo another invocation's.
Layout LayOut(Reader& r, uint32_t type, LayoutRules rules, uint16_t usage);

// The way into a buffer that is declared as an array of words. It can express any layout.
RawLayout LayOutRaw(Reader& r, uint32_t type);

// A block's members as the host sees them, for reflection.
std::vector<ir::HostMember> DescribeMembers(Reader& r, uint32_t type);

// The decorations of a member that reach through its arrays to its matrices.
struct MatrixLayout {
  uint32_t stride = 0;
  bool row_major = false;
};
inline MatrixLayout MatrixLayoutOf(const Binary& binary, uint32_t type, uint32_t member) {
  return {binary.MemberDecoration(type, member, SpvDecorationMatrixStride).value_or(0),
          binary.MemberDecoration(type, member, SpvDecorationRowMajor).has_value()};
}

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_MEMORY_LAYOUT_H_
