// Keeps stores out of padding, where a driver might leave whatever its registers held, or overwrite the host's bytes.
//
// Before: a struct, array or matrix that has padding may be stored whole to a storage buffer.
// After:  it is stored part by part, by a loop over any array that would take more than a few stores.
#include <algorithm>

#include "ir/idioms.h"
#include "ir/rewrite.h"
#include "lower/harden/edits.h"
#include "lower/harden/passes.h"

namespace tincture::lower {
namespace harden {
namespace {

using ir::TypeId;
using ir::ValueId;

class PaddedStores {
 public:
  PaddedStores(const ir::Module& module, const Limits& limits)
      : module_(module), limits_(limits), stores_(module.types.size()) {
    const ir::Types& types = module.types;
    for (TypeId id{ir::kFirstMatrix}; id.index < types.size(); ++id.index) {
      const ir::Type& type = types[id];
      const uint64_t count = type.length ? 1 : type.count;
      const bool is_array = types.IsIndexable(id);
      uint64_t used = is_array ? types[type.element].size * count : 0;
      uint64_t stores = is_array ? std::max(stores_[type.element], 1U) * count : 0;
      bool has_padded_part = HasPadding(type.element);
      for (const ir::Member& member : types.Members(id)) {
        used += types[member.type].size;
        stores += std::max(stores_[member.type], 1U);
        has_padded_part |= HasPadding(member.type);
      }
      if (used != 0 && (used != type.size || has_padded_part)) {
        stores_[id] = static_cast<uint32_t>(std::min<uint64_t>(stores, kMaxUnrolled + 1));
      }
    }
  }

  bool HasPadding(TypeId type) const { return stores_[type] != 0; }

  void Store(ir::Builder& b, ValueId pointer, ValueId value, uint32_t imm) {
    // Structs that repeat one another can have exponentially many parts. RunPasses reports it.
    if (module_.insts.size() > limits_.max_instructions) return;
    const ir::Type type = module_.types[b.TypeOf(value)];
    if (!HasPadding(b.TypeOf(value))) {
      b.Store(pointer, value, imm);
    } else if (type.kind == ir::TypeKind::kArray &&
               (type.length || (type.count > 1 && stores_[b.TypeOf(value)] > kMaxUnrolled))) {
      const ValueId copy = b.Local(b.TypeOf(value), "tint_stored");
      b.Store(copy, value);
      EmitCountedLoop(b, {b.U32(0), LengthOf(b, b.TypeOf(value)), b.U32(1)}, [&](ValueId index) {
        const ValueId element = b.Index(pointer, index);
        Store(b, element, b.Load(b.Index(copy, index)), imm);
      });
    } else {
      for (uint32_t i = 0; i < type.count; ++i) {
        const ValueId part = b.Part(pointer, i);
        Store(b, part, b.Part(value, i), imm);
      }
    }
  }

 private:
  static constexpr uint32_t kMaxUnrolled = 4;

  const ir::Module& module_;
  const Limits& limits_;
  Table<TypeId, uint32_t> stores_;  // Unrolled, and counted just past the most. Zero for a type with no padding.
};

}  // namespace
}  // namespace harden

void PreservePadding(ir::Module& module, const Options& options) {
  const auto stores_whole = [&](const ir::Inst& inst) {
    return inst.op == ir::Op::Store && module[inst.first()].space == ir::Space::kStorage &&
           !IsScalarOrVector(module.TypeOf(inst.second()));
  };
  if (std::ranges::none_of(module.insts, stores_whole)) return;
  harden::PaddedStores stores(module, options.limits);
  Rewrite(module, [&](ir::Builder& b, ir::ValueId value) {
    const ir::Inst inst = module[value];
    if (!stores_whole(inst) || !stores.HasPadding(module.TypeOf(inst.second()))) return value;
    stores.Store(b, inst.first(), inst.second(), inst.imm);
    return ir::ValueId{};
  });
}

}  // namespace tincture::lower
