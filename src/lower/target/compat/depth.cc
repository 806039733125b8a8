// In compatibility mode a depth texture can only be compared with. A depth view bound as an unfilterable float texture
// gives the same values to loads and to plain samples.
// Before: texture operations are WGSL's.
// After:  a depth texture that is only read is such a float texture. One that is both read and compared with has a
//         float twin on a free binding if the module is linked, and is otherwise refused.
#include <algorithm>
#include <vector>

#include "ir/rewrite.h"
#include "ir/text/print.h"
#include "lower/target/compat/mode.h"
#include "lower/target/passes.h"

namespace tincture::lower {
namespace {

using ir::Op;
using ir::ValueId;

class DepthReadLowering {
 public:
  DepthReadLowering(ir::Module& module, Diagnostics& diagnostics)
      : module_(module), diagnostics_(diagnostics), uses_(module.insts.size()), views_(module.insts.size()) {}

  void Run() {
    const ir::FunctionList functions = module_.CalleesFirst();
    for (const ir::FunctionId function : functions) Survey(function);
    for (const ir::Origin& origin : module_.unused_resources) Take(origin.slot);
    ir::Builder b(module_);
    for (ir::GlobalId id{module_.globals.size() - 1}; id; --id.index) ViewGlobal(b, module_.globals[id].value);
    ir::Rewriter rewriter(b);
    for (const ir::FunctionId function : functions) {
      b.SetFunction(function);
      for (const ValueId param : ir::CopyOf(module_.functions[function].params)) ViewParam(b, param);
      rewriter.Run(function, [&](ir::Builder& /*builder*/, ValueId value) { return Edit(b, value); });
    }
  }

 private:
  static constexpr uint8_t kCompared = 1, kRead = 2;

  static uint8_t UseBy(Op op) {
    switch (op) {
      case Op::TextureSampleCompare:
      case Op::TextureSampleCompareLevel:
      case Op::TextureGatherCompare: return kCompared;
      case Op::TextureLoad:
      case Op::TextureSample:
      case Op::TextureSampleLevel:
      case Op::TextureGather: return kRead;
      default: return 0;
    }
  }

  bool IsDepth(ValueId value) const { return module_.types[module_.TypeOf(value)].texture.depth; }

  void Survey(ir::FunctionId function) {
    ir::ForEachInst(module_, module_.functions[function].body, [&](ValueId value) {
      const ir::Inst& inst = module_[value];
      for (uint32_t i = 0; i < inst.arg_count; ++i) {
        const ValueId arg = module_.Arg(inst, i);
        if (!IsDepth(arg)) continue;
        uses_[arg] |=
            inst.op == Op::Call ? uses_[module_.functions[ir::FunctionId{inst.imm}].params[i]] : UseBy(inst.op);
      }
    });
    // A parameter that is only measured must take one type, whichever its callers have.
    for (const ValueId param : module_.functions[function].params) {
      if (IsDepth(param) && uses_[param] == 0) uses_[param] = kRead;
    }
  }

  ir::TypeId FloatTypeOf(ValueId handle) {
    ir::Texture texture = module_.types[module_.TypeOf(handle)].texture;
    texture.depth = false;
    return module_.types.TextureOf(texture, ir::kF32);
  }

  void ViewGlobal(ir::Builder& b, ValueId handle) {
    if ((uses_[handle] & kRead) == 0) return;
    const ir::Inst old = module_[handle];
    const ir::TypeId type = FloatTypeOf(handle);
    views_[handle] = uses_[handle] == kRead ? handle : AddTwin(b, old, type, module_.GlobalOf(handle));
    module_[views_[handle]].type = type;
    module_.GlobalOf(views_[handle]).origin.hint = TextureHint::kUnfilterable;
  }

  ValueId AddTwin(ir::Builder& b, const ir::Inst& old, ir::TypeId type, ir::Global global) {
    const std::string name = ir::QuotedName(module_, old.name);
    b.SetSource(old.source);
    global.slot.binding = TakeFreeBinding(global.slot.group);
    global.value = b.AddGlobal(ir::Space::kHandle, type, module_.AddName(StrCat({module_.Text(old.name), "_float"})));
    module_.GlobalOf(global.value) = global;
    if (module_.MayHave(ir::Feature::kLinked)) {
      diagnostics_.HostDuty(old.source,
                            {"the depth texture ", name, " is both compared with and read, so it is also at group ",
                             global.slot.group, ", binding ", global.slot.binding},
                            {"bind the same view there"});
    } else {
      diagnostics_.BeyondTarget(old.source, {"both reading and comparing with the depth texture ", name, kNeedsCore},
                                {"--link gives it a second binding"});
    }
    return global.value;
  }

  void Take(Slot slot) { is_taken_[PairKey(slot.group, slot.binding)] = 1; }

  // None of the input's is free: a host that goes by its own numbers must not find a twin under one.
  uint32_t TakeFreeBinding(uint32_t group) {
    for (; next_global_ < module_.globals.size(); ++next_global_) {
      const ir::Global& global = module_.globals[ir::GlobalId{next_global_}];
      if (global.origin.role == ir::Role::kNone) continue;
      Take(global.slot);
      Take(global.origin.slot);
    }
    uint32_t& binding = first_free_[group];
    while (is_taken_.Find(PairKey(group, binding)) != 0) ++binding;
    return binding;
  }

  // A twin follows the function's own parameters.
  void ViewParam(ir::Builder& b, ValueId param) {
    if ((uses_[param] & kRead) == 0) return;
    const ir::TypeId type = FloatTypeOf(param);
    views_[param] = uses_[param] == kRead ? param : b.Param(type, module_[param].name);
    module_[views_[param]].type = type;
  }

  ValueId Edit(ir::Builder& b, ValueId value) {
    const ir::Inst inst = module_[value];
    if (inst.op == Op::Call) PassViews(value);
    if (UseBy(inst.op) != kRead) return value;
    ir::ValueList args = ir::CopyOf(module_.Args(inst));
    if (!views_[args[0]]) return value;
    const bool is_arrayed = module_.types[module_.TypeOf(args[0])].texture.arrayed;
    args[0] = views_[args[0]];
    if (inst.op == Op::TextureGather) {
      args.insert(args.begin(), b.U32(0));
      return b.Emit(inst.op, inst.type, args);
    }
    if (inst.op == Op::TextureSampleLevel) {
      ValueId& level = args[is_arrayed ? 4 : 3];
      level = b.Convert(level, ir::kF32);
    }
    return b.Part(b.Emit(inst.op, ir::VectorOf(ir::kF32, 4), args), 0);
  }

  void PassViews(ValueId call) {
    ir::ValueList args = ir::CopyOf(module_.Args(module_[call]));
    const ir::Function& callee = module_.functions[ir::FunctionId{module_[call].imm}];
    for (size_t i = 0, count = args.size(); i < count; ++i) {
      const uint8_t uses = uses_[callee.params[i]];
      if (uses == (kRead | kCompared)) args.push_back(views_[args[i]]);
      if (uses == kRead) args[i] = views_[args[i]];
    }
    module_.SetArgs(module_[call], args);
  }

  ir::Module& module_;
  Diagnostics& diagnostics_;
  Table<ValueId, uint8_t> uses_;   // Of each depth texture, Global or Param.
  Table<ValueId, ValueId> views_;  // The float texture that serves its reads.
  uint32_t next_global_ = 1;
  NumberMap is_taken_;
  NumberMap first_free_;
};

}  // namespace

void LowerCompatDepthReads(ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  if (!IsForCompatibility(options)) return;
  const auto is_depth = [&](const ir::Global& global) {
    return module.types[module.TypeOf(global.value)].texture.depth;
  };
  if (std::ranges::any_of(module.globals, is_depth)) DepthReadLowering(module, diagnostics).Run();
}

}  // namespace tincture::lower
