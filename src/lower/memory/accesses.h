// Tells which instructions touch memory that invocations share, and how.
#ifndef TINCTURE_LOWER_MEMORY_ACCESSES_H_
#define TINCTURE_LOWER_MEMORY_ACCESSES_H_

#include <cstdint>

#include "ir/module.h"

namespace tincture::lower {

inline bool MayHaveAtomics(const ir::Module& module) {
  using enum ir::Op;
  return module.MayHave(AtomicLoad, AtomicStore, AtomicAdd, AtomicSub, AtomicMin, AtomicMax, AtomicAnd, AtomicOr,
                        AtomicXor, AtomicExchange, AtomicCompareExchange);
}

struct SharedAccess {
  explicit operator bool() const { return memory != 0; }

  uint32_t memory = 0;  // One of the kFence bits.
  ir::ValueId global;
  bool reads = false;
  bool writes = false;
};

// "None" unless it reads or writes workgroup memory, or a buffer or storage texture that may be both read and written.
inline SharedAccess SharedAccessOf(const ir::Module& module, const ir::Inst& inst) {
  using enum ir::Op;
  if (Info(inst.op).effect == ir::Effect::Pure) return {};
  const bool reads = inst.op == Load || inst.op == TextureLoad || (IsAtomic(inst.op) && inst.op != AtomicStore);
  const bool writes = inst.op == Store || inst.op == TextureStore || (IsAtomic(inst.op) && inst.op != AtomicLoad);
  if (!reads && !writes) return {};
  const ir::ValueId root = module.Root(module.Arg(inst, 0));
  const ir::Inst& variable = module[root];
  if (variable.op != Global) return {};
  if (variable.space == ir::Space::kWorkgroup) return {ir::kFenceWorkgroup, root, reads, writes};
  const bool is_buffer = variable.space == ir::Space::kStorage;
  const ir::Access access = is_buffer ? module.GlobalOf(root).access : module.types[variable.type].texture.access;
  if (access != ir::Access::kReadWrite) return {};
  return {is_buffer ? ir::kFenceStorage : ir::kFenceTexture, root, reads, writes};
}

}  // namespace tincture::lower

#endif  // TINCTURE_LOWER_MEMORY_ACCESSES_H_
