// Reaches numbers in memory that is an array<u32>, an array<vec4<u32>> if it is uniform, or an array of rows of u32 if
// its length comes late.
#ifndef TINCTURE_SPIRV_READER_MEMORY_RAW_WORDS_H_
#define TINCTURE_SPIRV_READER_MEMORY_RAW_WORDS_H_

#include <cstdint>

#include "ir/packing.h"
#include "spirv/reader/core/context.h"
#include "spirv/reader/memory/cursor.h"

namespace tincture::spirv {

Cursor StepRawElement(ir::Builder& b, Cursor cursor, ValueId index, uint32_t stride);
// Makes a position behind an address count bytes from the start of its memory. Only such a sum can be split into a word
// and a part of it, since an offset from the address may be negative.
Cursor CountBytesFromStart(ir::Builder& b, Cursor cursor);
// The word that holds the position.
ValueId RawWordPointer(ir::Builder& b, const Cursor& cursor);
// Where a scalar of this many bits starts in that word.
ValueId RawBitOffset(ir::Builder& b, const Cursor& cursor, uint32_t bits);
// Whether the position's offset within its word is known at translation.
inline bool IsWordKnown(const Cursor& cursor) { return !cursor.dynamic || cursor.unit >= 4; }

// Where addresses are kept, what lies behind an address is not reached as words, but by a pointer to its own type.
inline bool IsAtKeptAddress(const ir::Module& module, const Cursor& cursor) {
  return KeepsAddresses(module) && module[cursor.pointer].op == Op::WordsAt;
}
inline bool CountsWordsFromAddress(const ir::Module& module, const Cursor& cursor) {
  return module[cursor.pointer].op == Op::WordsAt && !KeepsAddresses(module) && IsWordKnown(cursor);
}
ValueId PointerAtAddress(ir::Builder& b, const Cursor& cursor, TypeId type);

// A store to part of a word leaves the rest to other invocations, by atomics.
ValueId LoadRawScalar(Context& r, const Cursor& cursor, uint32_t type);
void StoreRawScalar(Context& r, const Cursor& cursor, ValueId value);
// The same as a vec2<u32>, or as the low bits of a u32. A load leaves the other bits as they come; a store needs zeros.
ValueId LoadRawBits(ir::Builder& b, const Cursor& cursor, uint32_t width);
void StoreRawBits(ir::Builder& b, const Cursor& cursor, uint32_t width, ValueId bits);
// For narrow lanes where IsWordKnown. These touch each word once.
ValueId LoadRawVector(Context& r, const Cursor& cursor, uint32_t type);
void StoreRawVector(Context& r, const Cursor& cursor, uint32_t type, ValueId value);

// How many elements lie between the position and the end of memory that has this many `words`.
ValueId RawArrayLength(ir::Builder& b, const Cursor& cursor, ValueId words, uint32_t stride);

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_MEMORY_RAW_WORDS_H_
