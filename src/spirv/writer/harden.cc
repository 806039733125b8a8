// Runs the passes of spirv/writer/harden.h: one sweep over every live function, then each entry point's prologue
// and epilogue.
#include "spirv/writer/harden.h"

#include "ir/rewrite.h"
#include "spirv/writer/reached.h"

namespace tincture::spirv::writer {
namespace {

using ir::Op;
using ir::ValueId;

class Hardener {
 public:
  Hardener(ir::Module& module, const Options& options, Diagnostics& diagnostics)
      : module_(module), options_(options), usage_(module, options.limits, diagnostics), b_(module) {}

  void Run() {
    if (usage_.outlives_discard()) {
      discarded_ = b_.AddGlobal(ir::Space::kPrivate, ir::kBool, module_.AddName("tint_discarded"));
    }
    ir::Rewriter rewriter(b_);
    for (const ir::FunctionId function : usage_.functions()) {
      may_be_discarded_ = discarded_ && usage_.RunsInFragments(function);
      rewriter.Run(function, [this](ir::Builder&, ValueId value) { return Edit(value); });
    }
    for (ir::EntryPoint& entry : module_.entry_points) {
      std::vector<ValueId> globals = usage_.GlobalsOf(entry.function);
      if (entry.stage == ir::Stage::kCompute && options_.workgroup_init) {
        ZeroWorkgroupMemory(b_, entry, globals, options_.limits);
      }
      if (entry.stage == ir::Stage::kFragment && discarded_) DiscardAtEnd(b_, entry, discarded_);
      SeparateIo(b_, entry, globals);
    }
    MakeUnlistedIoPrivate(module_);
  }

 private:
  // Not inlined, to keep the frames of the recursive sweep small.
  ValueId Edit(ValueId value) {
    if (!usage_.IsLive(value)) return {};
    const Op op = module_[value].op;
    switch (op) {
      case Op::Div:
      case Op::Rem: return GuardDivision(b_, value);
      case Op::ShiftLeft:
      case Op::ShiftRight: return GuardShift(b_, value);
      case Op::ExtractBits:
      case Op::InsertBits: return GuardBitField(b_, value);
      case Op::Convert: return GuardConversion(b_, value);
      case Op::Clamp: return GuardClamp(b_, value);
      case Op::Index: ClampIndex(b_, value, options_.robustness); return IndexThroughMemory(b_, value, tables_);
      case Op::TextureLoad: return options_.robustness ? GuardTextureLoad(b_, value) : value;
      case Op::TextureDimensions: return options_.robustness ? GuardTextureDimensions(b_, value) : value;
      case Op::TextureStore: return GuardTextureStore(value);
      case Op::Discard:
        if (!discarded_) return value;
        b_.Store(discarded_, b_.Bool(true));
        return {};
      default: break;
    }
    if (!may_be_discarded_) return value;
    const bool writes = op == Op::Store || (Info(op).signature == ir::Signature::Atomic && op != Op::AtomicLoad);
    if (!writes || module_[module_.Arg(value, 0)].space != ir::Space::kStorage) return value;
    return GuardWriteAfterDiscard(b_, value, discarded_, {});
  }

  ValueId GuardTextureStore(ValueId value) {
    const ValueId in_bounds = options_.robustness ? IsTexelInBounds(b_, value) : ValueId{};
    if (may_be_discarded_) return GuardWriteAfterDiscard(b_, value, discarded_, in_bounds);
    if (!in_bounds) return value;
    b_.If(in_bounds, b_.MakeBlock([&] { b_.Keep(value); }));
    return {};
  }

  ir::Module& module_;
  const Options& options_;
  Usage usage_;
  ir::Builder b_;
  NumberMap tables_;
  ValueId discarded_;
  bool may_be_discarded_ = false;
};

}  // namespace

void Harden(ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  Hardener(module, options, diagnostics).Run();
  if (module.insts.size() > options.limits.max_instructions) {
    diagnostics.OverLimit(0, "the number of instructions after hardening", "max_instructions",
                          options.limits.max_instructions);
  }
}

}  // namespace tincture::spirv::writer
