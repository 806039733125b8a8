// Avoids forms that some drivers compile wrongly. base/workarounds.def names them, and docs/hardening.md says what each
// does.
//
// Before: any instruction.
// After:  none that a chosen workaround avoids. The results are the same.
#include <algorithm>
#include <array>
#include <ranges>
#include <vector>

#include "ir/analysis/effects.h"
#include "ir/rewrite.h"
#include "lower/harden/edits.h"
#include "lower/harden/passes.h"
#include "polyfill/library.h"

namespace tincture::lower {
namespace harden {
namespace {

using ir::Builder;
using ir::Op;
using ir::ValueId;

constexpr polyfill::Library kDriverHelpers("workarounds", R"(
fn @tint_pack4x8unorm(%v: vec4f) -> u32 {
  %_b = vec4u(Floor(Min(Max(%v, 0), 1) * 255 + 0.5)) << vec4u(0, 8, 16, 24)
  return %_b.x | %_b.y | %_b.z | %_b.w
}
fn @tint_pack4x8snorm(%v: vec4f) -> u32 {
  %_b = (vec4u(vec4i(Floor(Min(Max(%v, -1), 1) * 127 + 0.5))) & 255) << vec4u(0, 8, 16, 24)
  return %_b.x | %_b.y | %_b.z | %_b.w
}
fn @tint_unpack4x8unorm(%word: u32) -> vec4f { return vec4f((vec4u(%word) >> vec4u(0, 8, 16, 24)) & 255) / 255 }
fn @tint_unpack4x8snorm(%word: u32) -> vec4f {
  return Max(vec4f(vec4i(vec4u(%word) << vec4u(24, 16, 8, 0)) >> 24) / 127, -1)
}
)");

// Replaces each instruction of these operations by what `edit` gives.
template <Op... kAny, class Edit>
void Replace(ir::Module& module, Edit edit) {
  if (!module.MayHave(kAny...)) return;
  Rewrite(module, [&](Builder& b, ValueId value) {
    const ir::Inst inst = module[value];
    const ValueId result = ((inst.op == kAny) || ...) ? edit(b, inst) : ValueId{};
    return result ? InPlaceOf(module, value, result) : value;
  });
}

void ScalarizeMinMax(ir::Module& module) {
  Replace<Op::Min, Op::Max, Op::Clamp>(module, [&](Builder& b, const ir::Inst& inst) {
    if (!IsVector(inst.type)) return ValueId{};
    ir::ValueList lanes;
    for (uint32_t lane = 0; lane < Lanes(inst.type); ++lane) {
      ir::ValueList args = ir::CopyOf(module.Args(inst));
      for (ValueId& arg : args) arg = b.Part(arg, lane);
      lanes.push_back(b.Emit(inst.op, args));
    }
    return b.Construct(inst.type, lanes);
  });
}

void ExpandNormPacking(ir::Module& module) {
  Replace<Op::Pack4x8Snorm, Op::Pack4x8Unorm, Op::Unpack4x8Snorm, Op::Unpack4x8Unorm>(
      module, [](Builder& b, const ir::Inst& inst) {
        return kDriverHelpers.Call(b, StrCat({"tint_", Info(inst.op).wgsl}), {inst.first()});
      });
}

ValueId EditSignBit(Builder& b, const ir::Inst& inst, Op op, uint32_t mask) {
  if (ScalarOf(inst.type) != ir::kF32) return {};
  const ValueId bits = b.Reinterpret(inst.first(), ir::kU32);
  return b.Reinterpret(b.Emit(op, {bits, b.Bits(b.TypeOf(bits), mask)}), ir::kF32);
}

void NegateByBits(ir::Module& module) {
  Replace<Op::Negate>(module,
                      [](Builder& b, const ir::Inst& inst) { return EditSignBit(b, inst, Op::Xor, 0x80000000); });
}

void AbsByBits(ir::Module& module) {
  Replace<Op::Abs>(module, [](Builder& b, const ir::Inst& inst) { return EditSignBit(b, inst, Op::And, 0x7FFFFFFF); });
}

void WidenHalfBroadcast(ir::Module& module) {
  Replace<Op::SubgroupBroadcast>(module, [](Builder& b, const ir::Inst& inst) {
    if (ScalarOf(inst.type) != ir::kF16) return ValueId{};
    return b.Convert(b.Emit(inst.op, {b.Convert(inst.first(), ir::kF32), inst.second()}), ir::kF16);
  });
}

// The Ifs follow one another, so that nesting does not grow with the cases, in a Switch with only a default, which is
// what a Break still leaves. The default's code comes after them.
void SwitchToIfs(ir::Module& module) {
  if (!module.MayHave(Op::Switch)) return;
  Rewrite(module, [&](Builder& b, ValueId value) {
    if (module[value].op != Op::Switch) return value;
    const ValueId selector = module[value].first();
    std::vector<ir::BlockId> cases;
    for (ir::BlockId block = ir::Module::FirstBlock(module[value]); block; block = module.blocks[block].next)
      cases.push_back(block);
    if (cases.size() == 1) return value;
    const auto is_default = [&](ir::BlockId block) { return module.blocks[block].is_default; };
    const ir::BlockId fallback = *std::ranges::find_if(cases, is_default);
    const ir::BlockId only = b.MakeBlock([&] {
      for (const ir::BlockId block : cases) {
        if (block == fallback) continue;
        ValueId matches;
        for (const uint32_t bits : module.Selectors(block)) {
          const ValueId equal = b.Emit(Op::Equal, {selector, b.Bits(b.TypeOf(selector), bits)});
          matches = matches ? b.Emit(Op::Or, {matches, equal}) : equal;
        }
        const bool completes = (ExitsOf(module, block) & ir::kCompletes) != 0;
        b.If(matches, b.MakeBlock([&] {
          for (const ValueId each : module.Insts(block)) b.Keep(each);
          if (completes) b.Break();
        }));
      }
      for (const ValueId each : module.Insts(fallback)) b.Keep(each);
    });
    b.SetCase(only, {}, /*is_default=*/true);
    b.Switch(selector, {&only, 1});
    return ValueId{};
  });
}

void PassMatrixByPointer(ir::Module& module) {
  if (!module.MayHave(Op::Call)) return;
  Table<ir::TypeId, bool> has_matrix(module.types.size());
  for (ir::TypeId type{ir::kFirstMatrix}; type.index < has_matrix.size(); ++type.index) {
    has_matrix[type] = IsMatrix(type) || has_matrix[module.types[type].element];
    for (const ir::Member& member : module.types.Members(type)) has_matrix[type] |= has_matrix[member.type];
  }
  Table<ValueId, bool> is_changed(module.insts.size());
  for (const ir::Function& function : module.functions) {
    for (const ValueId param : function.params) {
      is_changed[param] = module[param].space == ir::Space::kValue && has_matrix[module.TypeOf(param)];
      if (is_changed[param]) module[param].space = ir::Space::kFunction;
    }
  }
  Rewrite(module, [&](Builder& b, ValueId value) {
    for (uint32_t i = 0; i < module[value].arg_count; ++i) {
      if (is_changed[module.Arg(value, i)]) SetOperand(module, value, i, b.Load(module.Arg(value, i)));
      if (module[value].op != Op::Call || !is_changed[module.functions[ir::FunctionId{module[value].imm}].params[i]])
        continue;
      const ValueId copy = b.Local(module.TypeOf(module.Arg(value, i)), "tint_argument");
      b.Store(copy, module.Arg(value, i));
      SetOperand(module, value, i, copy);
    }
    return value;
  });
}

struct Workaround {
  std::string_view name;
  void (*apply)(ir::Module&);
};
constexpr std::array kWorkarounds = {
#define WORKAROUND(function, name) Workaround{name, function},
#include "base/workarounds.def"
#undef WORKAROUND
};

}  // namespace
}  // namespace harden

void ApplyWorkarounds(ir::Module& module, const Options& options) {
  if (options.workarounds.empty()) return;
  // From the last, as the helpers of one may hold what an earlier one avoids.
  for (const harden::Workaround& each : std::views::reverse(harden::kWorkarounds)) {
    if (std::ranges::any_of(options.workarounds,
                            [&](const std::string& chosen) { return chosen == each.name || chosen == "all"; }))
      each.apply(module);
  }
}

}  // namespace tincture::lower
