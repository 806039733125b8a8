// Control and memory barriers.
#include <utility>

#include "spirv/reader/interface/resources.h"
#include "spirv/reader/memory/synchronization.h"
#include "spirv/reader/memory/variable_uses.h"

namespace tincture::spirv {

// Barriers for memory that nothing writes are left out: textureBarrier needs a language feature.
uint32_t Barriers::FenceBits(Reader& r, uint32_t semantics) {
  if (relevant_ == 0) {
    relevant_ = ir::kFenceWorkgroup;
    for (const uint32_t id : r.binary.variables) {
      const uint16_t usage = r.usage[id];
      if ((usage & kWritten) == 0) continue;
      const uint32_t storage = r.binary.Inst(id)[3];
      if (storage == SpvStorageClassUniform || storage == SpvStorageClassStorageBuffer) relevant_ |= ir::kFenceStorage;
      if (storage != SpvStorageClassUniformConstant) continue;
      const bool is_texel_buffer = r.binary.Inst(ResourceType(r, id))[3] == SpvDimBuffer;
      has_texel_buffers_ |= is_texel_buffer;
      if (is_texel_buffer) relevant_ |= ir::kFenceStorage;
      if (!is_texel_buffer && (usage & kImageRead) != 0) relevant_ |= ir::kFenceTexture;
    }
  }
  uint32_t bits = 0;
  if ((semantics & SpvMemorySemanticsWorkgroupMemoryMask) != 0) bits |= ir::kFenceWorkgroup;
  if ((semantics & SpvMemorySemanticsUniformMemoryMask) != 0) bits |= ir::kFenceStorage;
  if ((semantics & SpvMemorySemanticsImageMemoryMask) != 0) {
    bits |= ir::kFenceTexture | (has_texel_buffers_ ? ir::kFenceStorage : 0);
  }
  return bits & relevant_;
}

void Barriers::Emit(Reader& r, Instruction inst) {
  const bool is_control = inst.op() == SpvOpControlBarrier;
  const uint32_t semantics = r.constants.KnownInteger(inst[is_control ? 3 : 2]).value_or(~0U);
  if (!is_control) {
    pending_ |= semantics;
    const uint32_t bits = FenceBits(r, semantics);
    if (bits != 0) r.b.Emit(Op::Fence, {}, {}, bits);
    const uint32_t scope = r.constants.KnownInteger(inst[1]).value_or(SpvScopeDevice);
    const bool reaches_far = scope == SpvScopeDevice || scope == SpvScopeQueueFamily;
    if (reaches_far && r.options.format == Format::kWgsl && (bits & ~ir::kFenceWorkgroup) != 0) {
      r.diagnostics.LostHint(r.b.source(), {"WGSL orders memory only within a workgroup, at its next control barrier"});
    }
    return;
  }
  // A subgroup's barrier becomes the workgroup's, which is stronger, and is refused later where it may diverge.
  const uint32_t bits = FenceBits(r, semantics | std::exchange(pending_, 0) | r.binary.loose_semantics);
  if (bits == 0 || (bits & ir::kFenceWorkgroup) != 0) r.b.Emit(Op::WorkgroupBarrier, {}, {});
  if ((bits & ir::kFenceStorage) != 0) r.b.Emit(Op::StorageBarrier, {}, {});
  if ((bits & ir::kFenceTexture) != 0) r.b.Emit(Op::TextureBarrier, {}, {});
}

}  // namespace tincture::spirv
