// Decides whether the output does without `shader-f16`, and if so takes halves out of the types of buffers.
// It does if the target lacks the feature. With no target it does if those of buffers are only moved and converted.
// Before: a buffer's type may hold halves. Atomics take pointers to plain scalars.
// After:  with Feature::kHalvesAsFloats, such a buffer is an array of words with the same bytes. A store to half a word
//         is two atomics, since another invocation may own the other half.
#include <algorithm>

#include "base/device.h"
#include "base/round_up.h"
#include "ir/idioms.h"
#include "ir/part_store.h"
#include "ir/rewrite.h"
#include "ir/text/print.h"
#include "lower/memory/accesses.h"
#include "lower/target/passes.h"

namespace tincture::lower {
namespace {

using ir::Op;
using ir::Space;
using ir::TypeId;
using ir::ValueId;

bool HoldsHalves(const ir::Module& module, ValueId value) {
  return (module.types[module.TypeOf(value)].flags & ir::kHasF16) != 0;
}

bool IsBoundBuffer(Space space) { return space == Space::kUniform || space == Space::kStorage; }

bool OnlyMovesOrConverts(Op op) {
  return ir::IsStep(op) || op == Op::Load || op == Op::Store || op == Op::ArrayLength || op == Op::Swizzle ||
         op == Op::Construct || op == Op::Select || op == Op::Convert || op == Op::Bitcast || op == Op::Call ||
         op == Op::Return;
}

// The types of inputs, outputs and overrides must stay, since other stages and the host see them.
bool OnlyStoresHalves(const ir::Module& module) {
  const auto shows_halves = [&](ValueId value) {
    const Space space = module[value].space;
    const bool is_seen = space == Space::kInput || space == Space::kOutput || space == Space::kImmediate;
    return (is_seen || module[value].op == Op::Override) && HoldsHalves(module, value);
  };
  const auto is_buffer_of_halves = [&](ValueId value) {
    return IsBoundBuffer(module[value].space) && HoldsHalves(module, value);
  };
  if (std::ranges::none_of(module.globals, is_buffer_of_halves, &ir::Global::value)) return false;
  if (std::ranges::any_of(module.globals, shows_halves, &ir::Global::value)) return false;
  if (std::ranges::any_of(module.overrides, shows_halves, &ir::Override::value)) return false;
  bool computes = false;
  for (const ir::FunctionId function : module.CalleesFirst()) {
    ir::ForEachInst(module, module.functions[function].body, [&](ValueId value) {
      if (OnlyMovesOrConverts(module[value].op)) return;
      computes |= HoldsHalves(module, value) || std::ranges::any_of(module.Args(module[value]), [&](ValueId arg) {
                    return HoldsHalves(module, arg);
                  });
    });
  }
  return !computes;
}

// A position in a buffer: the sum of the last three.
struct WordAddress {
  ValueId buffer;
  ValueId words;   // A u32, or "none".
  ValueId halves;  // Likewise.
  uint32_t bytes = 0;
};

class WordAccess {
 public:
  WordAccess(ir::Builder& builder, const NumberMap& old_types, uint32_t max_instructions, Diagnostics& diagnostics)
      : b_(builder),
        module_(builder.module()),
        old_types_(old_types),
        max_instructions_(max_instructions),
        diagnostics_(diagnostics) {}

  // Steps leave their blocks, and are read where an access uses them.
  ValueId Edit(ValueId value) {
    const ir::Inst inst = module_[value];
    const ValueId pointer = inst.arg_count == 0 ? ValueId{} : module_.Arg(inst, 0);
    if (!ir::IsPointer(module_[pointer].space) || old_types_.Find(module_.Root(pointer).index) == 0) return value;
    if (ir::IsStep(inst.op)) return {};
    const WordAddress address = AddressOf(pointer);
    flags_ = inst.imm;
    if (inst.op == Op::Load) {
      const ValueId loaded = Load(address, inst.type);
      if (module_[loaded].block) module_[loaded].name = inst.name;
      return loaded;
    }
    if (inst.op == Op::ArrayLength) return LengthOf(address, OldTypeOf(pointer));
    if (IsAtomic(inst.op)) return PointAtWord(value, address);
    Store(address, inst.second());
    return {};
  }

 private:
  static constexpr uint32_t kLongestUnrolled = 4;

  TypeId OldTypeOf(ValueId pointer) const {
    return module_[pointer].op == Op::Global ? TypeId{old_types_.Find(pointer.index)} : module_.TypeOf(pointer);
  }

  ValueId Sum(ValueId sum, ValueId term) { return sum ? b_.Emit(Op::Add, {sum, term}) : term; }
  ValueId Sum(ValueId sum, uint32_t term) { return sum && term == 0 ? sum : Sum(sum, b_.U32(term)); }

  WordAddress PartAt(WordAddress address, TypeId whole, uint32_t index) const {
    const ir::Types& types = module_.types;
    const bool is_struct = types[whole].kind == ir::TypeKind::kStruct;
    address.bytes += is_struct ? types.Members(whole)[index].offset : index * types.Stride(types[whole].element);
    return address;
  }

  WordAddress ElementAt(WordAddress address, TypeId whole, ValueId index) {
    const uint32_t stride = module_.types.Stride(module_.types[whole].element);
    const uint32_t factor = stride / (stride % 4 == 0 ? 4 : 2);
    ValueId term = b_.Convert(index, ir::kU32);
    if (factor != 1) term = b_.Emit(Op::Mul, {term, b_.U32(factor)});
    ValueId& sum = stride % 4 == 0 ? address.words : address.halves;
    sum = Sum(sum, term);
    return address;
  }

  // Types nest only so deep.
  WordAddress AddressOf(ValueId pointer) {
    const ir::Inst step = module_[pointer];
    if (step.op == Op::Global) return {pointer, {}, {}, 0};
    const WordAddress base = AddressOf(step.first());
    const TypeId whole = OldTypeOf(step.first());
    if (step.op == Op::Member) return PartAt(base, whole, step.imm);
    const ir::Inst index = module_[step.second()];
    const bool is_known = index.op == Op::Constant && index.imm < module_.types[whole].count;
    return is_known ? PartAt(base, whole, index.imm) : ElementAt(base, whole, step.second());
  }

  struct Cell {
    ValueId word;   // A pointer.
    ValueId shift;  // Of a half in it; "none" for zero.
  };

  Cell CellAt(const WordAddress& address) {
    ValueId index;
    ValueId shift;
    if (address.halves) {
      const ValueId halves = Sum(address.halves, address.bytes / 2);
      index = Sum(address.words, b_.Emit(Op::ShiftRight, {halves, b_.U32(1)}));
      shift = b_.Emit(Op::ShiftLeft, {b_.Emit(Op::And, {halves, b_.U32(1)}), b_.U32(4)});
    } else {
      index = Sum(address.words, address.bytes / 4);
      if (address.bytes % 4 != 0) shift = b_.U32(16);
    }
    if (module_[address.buffer].space == Space::kStorage) return {b_.Index(address.buffer, index), shift};
    if (!address.words && !address.halves) {
      return {b_.Part(b_.Part(address.buffer, address.bytes / 16), (address.bytes / 4) % 4), shift};
    }
    const ValueId row = b_.Index(address.buffer, b_.Emit(Op::ShiftRight, {index, b_.U32(2)}));
    return {b_.Index(row, b_.Emit(Op::And, {index, b_.U32(3)})), shift};
  }

  // The words that make up a scalar, or a vector of halves, if it fills them.
  uint32_t WordCount(TypeId type) const {
    const uint32_t size = module_.types[type].size;
    return (ir::IsScalar(type) || (ir::IsVector(type) && ir::ScalarOf(type) == ir::kF16)) && size % 4 == 0 ? size / 4
                                                                                                           : 0;
  }

  template <class Visit>
  void ForEachElement(const WordAddress& address, TypeId array, Visit visit) {
    EmitCountedLoop(b_, module_.types[array].count,
                    [&](ValueId index) { visit(ElementAt(address, array, index), index); });
  }

  bool NeedsLoop(const ir::Type& type) const {
    return type.kind == ir::TypeKind::kArray && type.count > kLongestUnrolled;
  }
  // Structs that repeat one another can have exponentially many parts. The pass list reports it.
  bool IsTooLarge() const { return module_.insts.size() > max_instructions_; }

  ValueId Load(WordAddress address, TypeId type) {
    const ir::Type info = module_.types[type];
    ir::ValueList parts;
    if (const uint32_t count = WordCount(type)) {
      for (; parts.size() < count; address.bytes += 4) parts.push_back(b_.Load(CellAt(address).word, flags_));
      return b_.Bitcast(count == 1 ? parts[0] : b_.Construct(ir::VectorOf(ir::kU32, count), parts), type);
    }
    if (type == ir::kF16) {
      const Cell cell = CellAt(address);
      const ValueId word = b_.Load(cell.word, flags_);
      return b_.Bitcast(b_.Convert(cell.shift ? b_.Emit(Op::ShiftRight, {word, cell.shift}) : word, ir::kU16), type);
    }
    if (IsTooLarge()) return b_.Zero(type);
    if (NeedsLoop(info)) {
      const ValueId whole = b_.Local(type);
      ForEachElement(address, type, [&](const WordAddress& element, ValueId index) {
        const ValueId loaded = Load(element, info.element);
        b_.Store(b_.Index(whole, index), loaded);
      });
      return b_.Load(whole);
    }
    for (uint32_t i = 0; i < info.count; ++i)
      parts.push_back(Load(PartAt(address, type, i), module_.types.Part(type, i)));
    return b_.Construct(type, parts);
  }

  void StoreHalf(const WordAddress& address, ValueId half) {
    const Cell cell = CellAt(address);
    const auto placed = [&](ValueId bits) { return cell.shift ? b_.Emit(Op::ShiftLeft, {bits, cell.shift}) : bits; };
    const ValueId kept = b_.Emit(Op::Complement, {placed(b_.U32(0xFFFF))});
    EmitPartStore(b_, cell.word, kept, placed(b_.Convert(b_.Bitcast(half, ir::kU16), ir::kU32)));
  }

  void Store(WordAddress address, ValueId value) {
    const TypeId type = b_.TypeOf(value);
    const ir::Type info = module_.types[type];
    if (const uint32_t count = WordCount(type)) {
      const ValueId words = b_.Bitcast(value, ir::VectorOf(ir::kU32, count));
      for (uint32_t i = 0; i < count; ++i, address.bytes += 4) {
        const ValueId word = b_.Slice(words, i, 1);
        b_.Store(CellAt(address).word, word, flags_);
      }
    } else if (type == ir::kF16) {
      StoreHalf(address, value);
    } else if (NeedsLoop(info)) {
      ForEachElement(address, type,
                     [&](const WordAddress& element, ValueId index) { Store(element, b_.Index(value, index)); });
    } else {
      for (uint32_t i = 0; i < info.count && !IsTooLarge(); ++i) Store(PartAt(address, type, i), b_.Part(value, i));
    }
  }

  ValueId LengthOf(const WordAddress& address, TypeId array) {
    const uint32_t stride = module_.types.Stride(module_.types[array].element);
    ValueId halves = b_.Emit(Op::Mul, {b_.Emit(Op::ArrayLength, ir::kU32, {address.buffer}), b_.U32(2)});
    if (address.bytes != 0) halves = b_.Emit(Op::Sub, {halves, b_.U32(address.bytes / 2)});
    return stride == 2 ? halves : b_.Emit(Op::Div, {halves, b_.U32(stride / 2)});
  }

  ValueId PointAtWord(ValueId atomic, const WordAddress& address) {
    ir::ValueList args = ir::CopyOf(module_.Args(module_[atomic]));
    const uint32_t size = module_.types[OldTypeOf(args[0])].size;
    if (size == 8) {
      diagnostics_.BeyondTarget(module_[atomic].source,
                                {"64-bit atomics in ", QuotedVariable(module_, address.buffer),
                                 ", which holds halves too, need the feature shader-f16, and the target lacks it"});
      return module_.TypeOf(atomic) ? b_.Zero(module_.TypeOf(atomic)) : ValueId{};
    }
    const Cell cell = CellAt(address);
    args[0] = cell.word;
    if (size == 2) args.push_back(cell.shift ? cell.shift : b_.U32(0));
    module_.SetArgs(module_[atomic], args);
    return atomic;
  }

  ir::Builder& b_;
  ir::Module& module_;
  const NumberMap& old_types_;
  uint32_t max_instructions_;
  Diagnostics& diagnostics_;
  uint32_t flags_ = 0;  // Of the load or store that is being split.
};

TypeId WordsFor(ir::Types& types, TypeId type, Space space) {
  const ir::Type info = types[type];
  if (space == Space::kUniform) return types.Array(ir::VectorOf(ir::kU32, 4), RoundUp(info.size, 16U) / 16);
  return types.Array(ir::kU32, (info.flags & ir::kHasRuntimeArray) != 0 ? 0 : RoundUp(info.size, 4U) / 4);
}

}  // namespace

void PutHalvesInWords(ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  if (!module.MayHave(ir::kHasF16)) return;
  const Device device(options.target);
  if (device.Has(DeviceFeature::kF16)) return;
  if (!device.is_known() && (options.format == Format::kSpirv || !OnlyStoresHalves(module))) return;
  module.contents.Add(ir::Feature::kHalvesAsFloats);

  NumberMap old_types;
  bool has_buffers = false;
  for (ir::Global& global : module.globals) {
    ir::Inst& variable = module[global.value];
    if (!HoldsHalves(module, global.value)) continue;
    if (variable.space == Space::kImmediate && global.may_be_used) {
      diagnostics.BeyondTarget(variable.source,
                               {"halves in immediate data need the feature shader-f16, and the target lacks it"},
                               {"use --push-constants uniform"});
    }
    if (!IsBoundBuffer(variable.space)) continue;
    has_buffers = true;
    old_types[global.value.index] = variable.type.index;
    global.least_size = std::max(global.least_size, RoundUp(module.types[variable.type].size, 4U));
    variable.type = WordsFor(module.types, variable.type, variable.space);
  }
  if (!has_buffers) return;
  ir::Rewrite(module, [&](ir::Builder& b, ValueId value) {
    return WordAccess(b, old_types, options.limits.max_instructions, diagnostics).Edit(value);
  });
}

}  // namespace tincture::lower
