// Keeps stores out of padding, where a driver might leave whatever its registers held, or overwrite the host's bytes.
//
// Before: a struct, array or matrix that has padding may be stored whole to a storage buffer.
// After:  it is stored part by part.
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
      : module_(module), limits_(limits), has_padding_(module.types.size()) {
    const ir::Types& types = module.types;
    for (TypeId id{ir::kFirstMatrix}; id.index < types.size(); ++id.index) {
      const ir::Type& type = types[id];
      uint64_t used = types.IsIndexable(id) ? uint64_t{types[type.element].size} * type.count : 0;
      for (const ir::Member& member : types.Members(id)) {
        used += types[member.type].size;
        has_padding_[id] |= has_padding_[member.type];
      }
      if (used != 0 && (used != type.size || has_padding_[type.element])) has_padding_[id] = true;
    }
  }

  bool HasPadding(TypeId type) const { return has_padding_[type]; }

  void Store(ir::Builder& b, ValueId pointer, ValueId value, uint32_t imm) {
    constexpr uint32_t kMaxUnrolled = 4;
    // Structs that repeat one another can have exponentially many parts. RunPasses reports it.
    if (module_.insts.size() > limits_.max_instructions) return;
    const ir::Type type = module_.types[b.TypeOf(value)];
    if (!has_padding_[b.TypeOf(value)]) {
      b.Store(pointer, value, imm);
    } else if (type.kind == ir::TypeKind::kArray && type.count > kMaxUnrolled) {
      const ValueId copy = b.Local(b.TypeOf(value), "tint_stored");
      b.Store(copy, value);
      EmitCountedLoop(b, type.count, [&](ValueId index) {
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
  const ir::Module& module_;
  const Limits& limits_;
  Table<TypeId, bool> has_padding_;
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
