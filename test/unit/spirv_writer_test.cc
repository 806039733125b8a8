// Writes hand-built IR as SPIR-V, for the shapes that are hard to reach from an input, and has SPIRV-Tools check it.
// test/run/harden shows by execution what the guards compute.
#include <gtest/gtest.h>

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "api/passes.h"
#include "ir/numbers.h"
#include "ir/text/spelling.h"
#include "opt/dead_code.h"
#include "spirv/writer/write.h"
#include "spirv_tools/spirv_tools.h"
#include "unit/ir_fixture.h"

namespace tincture::ir {
namespace {

size_t Count(std::string_view text, std::string_view part) {
  size_t count = 0;
  for (size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

class SpirvWriter : public testing::TestWithParam<SpirvVersion> {
 protected:
  void SetUp() override { options.spirv_version = GetParam(); }

  // Starts again with an entry point of another stage.
  void Become(Stage stage) {
    b.End();
    module.entry_points.clear();
    b.Begin(stage);
  }

  void Use(ValueId value) { b.Store(b.Variable(Space::kPrivate, b.TypeOf(value)), value); }

  ValueId Handle(const Texture& texture) { return b.Variable(Space::kHandle, module.types.TextureOf(texture, kF32)); }

  // The disassembly of output that is valid.
  std::string Write() {
    for (uint32_t i = 0; i < module.entry_points.size(); ++i) {
      module.entry_points[i].name = module.AddName(StrCat({"main", i}));
    }
    EXPECT_EQ(b.Verdict(), "ok");
    Diagnostics diagnostics;
    diagnostics.CheckItself();
    Module hardened = module;
    options.format = Format::kSpirv;
    opt::RemoveDeadCode(hardened);
    RunPasses(HardeningPasses(), hardened, options, diagnostics);
    const std::vector<uint32_t> words =
        diagnostics.failed() ? std::vector<uint32_t>() : spirv::Write(hardened, options, diagnostics, &names);
    if (diagnostics.failed()) return diagnostics.Take()[0].code;
    EXPECT_EQ(words[1], GetParam() == SpirvVersion::k1_3 ? 0x10300U : 0x10400U);
    const std::string text = spirv_tools::Disassemble(words).value_or("");
    EXPECT_EQ(spirv_tools::Validate(words), "") << text;
    return text;
  }

  Module module;
  Shader b{module};
  Options options;
  OutputNames names;
};

INSTANTIATE_TEST_SUITE_P(Versions, SpirvWriter, testing::Values(SpirvVersion::k1_3, SpirvVersion::k1_4));

std::vector<TypeId> ComponentsFor(Signature signature) {
  switch (signature) {
    case Signature::Numeric:
    case Signature::Ordering:
    case Signature::Lane: return {kI32, kU32, kF32, kF16};
    case Signature::Equality: return {kBool, kI32, kU32, kF32, kF16};
    case Signature::Signed: return {kI32, kF32, kF16};
    case Signature::Integer:
    case Signature::Shift:
    case Signature::BitField: return {kI32, kU32};
    case Signature::Logical: return {kBool, kI32, kU32};
    case Signature::Bool:
    case Signature::BoolReduce: return {kBool};
    case Signature::Float:
    case Signature::FloatTest:
    case Signature::FloatReduce: return {kF32, kF16};
    case Signature::F32: return {kF32};
    default: return {};
  }
}

TEST_P(SpirvWriter, WritesEveryRegularOperationForEveryComponentType) {
  Become(Stage::kFragment);
  for (size_t index = 0; index < kOps.size(); ++index) {
    const OpInfo& info = kOps[index];
    // Passes remove these for every interface, and the oldest validator does not know the last.
    if (text::IsOneOf<Op::FloorMod, Op::MulHigh, Op::AddSat, Op::SubgroupScan, Op::FusedFma>(static_cast<Op>(index)))
      continue;
    for (const TypeId scalar : ComponentsFor(info.signature)) {
      std::vector<ValueId> args(static_cast<size_t>(info.operand_count), b.Some(VectorOf(scalar, 3)));
      if (info.signature == Signature::Shift) args.back() = b.Some(VectorOf(kU32, 3));
      if (info.signature == Signature::Lane) args.back() = b.U32(1);
      if (info.signature == Signature::BitField) args.back() = args[args.size() - 2] = b.Some(kU32);
      Use(b.Emit(static_cast<Op>(index), args));
    }
  }
  EXPECT_EQ(Count(Write(), "OpGroupNonUniformQuadSwap"), 12U);
}

TEST_P(SpirvWriter, ConvertsBetweenAllComponentTypes) {
  for (const TypeId from : {kBool, kI32, kU32, kF32, kF16}) {
    for (const TypeId to : {kBool, kI32, kU32, kF32, kF16}) Use(b.Convert(b.Some(VectorOf(from, 2)), to));
  }
  EXPECT_EQ(Count(Write(), "OpFunctionCall"), 4U);
}

TEST_P(SpirvWriter, BuildsOneDivisionHelperForEachType) {
  for (const TypeId type : {kI32, kI32, kU32, VectorOf(kI32, 4)}) Use(b.Emit(Op::Rem, {b.Some(type), b.Some(type)}));
  const std::string text = Write();
  EXPECT_EQ(Count(text, "\"tint_mod\""), 3U);
  EXPECT_EQ(Count(text, "OpSRem"), 0U);
}

TEST_P(SpirvWriter, GuardsOnlyConstantDivisorsThatNeedIt) {
  for (const int32_t divisor : {2, -2, INT32_MIN}) Use(b.Emit(Op::Rem, {b.Some(kI32), b.I32(divisor)}));
  Use(b.Emit(Op::Div, {b.Some(kU32), b.U32(UINT32_MAX)}));
  Use(b.Emit(Op::Div, {b.Some(kI32), b.I32(-1)}));
  Use(b.Emit(Op::Div, {b.Some(VectorOf(kU32, 2)), b.Construct(VectorOf(kU32, 2), {b.U32(1), b.U32(0)})}));
  const std::string text = Write();
  EXPECT_EQ(Count(text, "OpFunctionCall"), 2U);
  EXPECT_EQ(Count(text, "OpSRem"), 0U);
}

TEST_P(SpirvWriter, LeavesOutWhatOnlyDeadCodeUses) {
  const ValueId unused = b.Variable(Space::kUniform, kI32);
  const ValueId kept = b.Variable(Space::kStorage, kI32);
  b.Emit(Op::Div, {b.Load(unused), b.Load(unused)});
  b.Load(kept, kVolatile);
  const std::string text = Write();
  EXPECT_EQ(Count(text, "OpVariable"), 1U);
  EXPECT_EQ(Count(text, " Volatile"), 1U);
  EXPECT_EQ(names.globals[GlobalId{module[unused].imm}], "");
  EXPECT_EQ(names.globals[GlobalId{module[kept].imm}], "v");
}

TEST_P(SpirvWriter, MovesAggregatesBetweenLayouts) {
  const TypeId inner = b.StructOf({kVec3F, module.types.Array(MatrixOf(kVec3F, 2), 2)});
  const TypeId outer = b.StructOf({kU32, module.types.Array(inner, 40)});
  const ValueId shared = b.Variable(Space::kWorkgroup, outer);
  const ValueId buffer = b.Variable(Space::kStorage, outer, Access::kReadWrite);
  b.Store(shared, b.Load(buffer));
  b.Store(b.Part(b.Part(buffer, 1), 3), b.Load(b.Variable(Space::kUniform, inner)));
  b.Store(b.Variable(Space::kStorage, module.types.Part(outer, 1), Access::kReadWrite), b.Load(b.Part(shared, 1)));
  const std::string text = Write();
  EXPECT_EQ(Count(text, " Block"), 3U);
  EXPECT_EQ(Count(text, "OpCopyLogical"), GetParam() == SpirvVersion::k1_4 ? 2U : 0U);
}

TEST_P(SpirvWriter, MarksWrittenBuffersCoherentWhereThereAreBarriers) {
  b.Store(b.Variable(Space::kStorage, kU32, Access::kReadWrite), b.Load(b.Variable(Space::kStorage, kU32)));
  b.Emit(Op::StorageBarrier, {}, {});
  b.Emit(Op::Fence, {}, {}, MemoryOrder{kFenceStorage | kFenceTexture, true, true}.Pack());
  const std::string text = Write();
  EXPECT_EQ(Count(text, "Coherent"), 1U);
  EXPECT_EQ(Count(text, "NonWritable"), 1U);
  EXPECT_EQ(Count(text, "OpMemoryBarrier %uint_1 %uint_2120"), 1U);
}

TEST_P(SpirvWriter, OptionsTurnGuardsOff) {
  const ValueId array = b.Variable(Space::kWorkgroup, module.types.Array(kU32, 100));
  Use(b.Load(b.Index(array, b.Some(kI32))));
  EXPECT_EQ(Count(Write(), " UMin "), 1U);
  EXPECT_EQ(Count(Write(), "OpControlBarrier"), 1U);
  options.robustness = false;
  EXPECT_EQ(Count(Write(), " UMin "), 0U);
  options.workgroup_init = false;
  EXPECT_EQ(Count(Write(), "OpControlBarrier"), 0U);
}

TEST_P(SpirvWriter, ConstantIndexOutOfRangeIsValidWithoutRobustness) {
  options.robustness = false;
  Use(b.Index(b.Some(module.types.Array(kF32, 3)), b.I32(-1)));
  EXPECT_EQ(Count(Write(), "OpCompositeExtract"), 1U);
}

TEST_P(SpirvWriter, KillsAtOnceWhereTheEntryPointReturns) {
  Become(Stage::kFragment);
  const ValueId condition = b.Some(kBool);
  b.If(condition, b.MakeBlock([&] {
    b.Emit(Op::Discard, {}, {});
    b.Return();
  }));
  b.If(condition, b.MakeBlock([&] { b.Emit(Op::Discard, {}, {}); }));
  const std::string text = Write();
  EXPECT_EQ(Count(text, "OpKill"), 2U);
  EXPECT_EQ(Count(text, "tint_discarded"), 0U);
}

TEST_P(SpirvWriter, GuardsEveryWriteThatMayFollowDiscard) {
  Become(Stage::kFragment);
  const ValueId counter = b.Variable(Space::kStorage, kAtomicU32, Access::kReadWrite);
  b.Emit(Op::Discard, {}, {});
  b.Store(b.Variable(Space::kStorage, kF32, Access::kReadWrite), b.Emit(Op::Dpdx, {b.Some(kF32)}));
  Use(b.Emit(Op::AtomicAdd, {counter, b.Emit(Op::AtomicLoad, {counter})}));
  Use(b.Part(b.Emit(Op::AtomicCompareExchangeWeak, {counter, b.U32(1), b.U32(2)}), 1));
  const ValueId image = Handle({.format = TexelFormat::rg32float, .access = Access::kWrite});
  b.Emit(Op::TextureStore, {}, {image, b.Some(VectorOf(kI32, 2)), b.Some(kVec4F)});
  const std::string text = Write();
  EXPECT_EQ(Count(text, "OpLoad %bool %tint_discarded"), 5U);
  EXPECT_EQ(Count(text, "OpKill"), 1U);
}

TEST_P(SpirvWriter, GivesEachEntryPointItsOwnInputsAndOutputs) {
  Become(Stage::kVertex);
  const ValueId input = b.AddIo(Space::kInput, kI32, Builtin::kNone);
  const ValueId output = b.AddIo(Space::kOutput, kI32, Builtin::kNone);
  module.GlobalOf(input).io.interpolation = module.GlobalOf(output).io.interpolation = Interpolation::kFlat;
  b.Store(output, b.Load(input));
  b.Begin(Stage::kFragment);
  module.entry_points.back().inputs.push_back(input);
  b.Store(b.AddIo(Space::kOutput, kU32, Builtin::kSampleMask), b.Convert(b.Load(input), kU32));
  b.Begin(Stage::kCompute);
  b.Store(output, b.Load(input));
  const std::string text = Write();
  EXPECT_EQ(Count(text, " Flat"), 2U);
  EXPECT_EQ(Count(text, " Location 0"), 3U);
  EXPECT_EQ(Count(text, "BuiltIn PointSize"), 1U);
}

TEST_P(SpirvWriter, SizesFollowOverrides) {
  const ValueId count = b.AddOverride(kI32, module.AddName("count"), b.I32(8));
  module.overrides[OverrideId{module[count].imm}].spec_id = 70000;
  const ValueId twice = [&] {
    Builder outside(module);
    const ValueId product = outside.Emit(Op::Mul, {outside.Convert(count, kU32), outside.U32(2)});
    return outside.AddOverride(kU32, {}, product);
  }();
  module.entry_points[0].workgroup_size = {count, b.I32(1), b.I32(1)};
  Use(b.Load(b.Index(b.Variable(Space::kWorkgroup, module.types.OverrideArray(kF32, twice)), b.Some(kU32))));
  const std::string text = Write();
  EXPECT_EQ(Count(text, "SpecId 70000"), 1U);
  EXPECT_EQ(Count(text, "OpSpecConstantOp %uint IMul"), 1U);
  EXPECT_EQ(Count(text, "BuiltIn WorkgroupSize"), 1U);

  b.Begin(Stage::kCompute);
  EXPECT_EQ(Count(Write(), "LocalSizeId"), 1U);
}

TEST_P(SpirvWriter, NumbersOverridesThatStandForBuiltins) {
  const auto add = [&](std::string_view stands_for, std::optional<uint32_t> spec_id) {
    const ValueId value = b.AddOverride(kU32, {}, b.U32(0));
    module.overrides[OverrideId{module[value].imm}].stands_for = stands_for;
    module.overrides[OverrideId{module[value].imm}].spec_id = spec_id;
    Use(value);
  };
  add("base-vertex", {});
  add("", 65000);
  spirv::AssignSpecIds(module);
  EXPECT_EQ(Count(Write(), "SpecId 65001"), 1U);
}

TEST_P(SpirvWriter, ContinueConstructHoldsABranchThatNeverMerges) {
  const ValueId condition = b.Some(kBool);
  const BlockId continuing = b.MakeBlock([&] {
    b.Loop(b.MakeBlock([&] {
      const BlockId leave = b.MakeBlock([&] { b.Break(); });
      b.If(condition, leave, b.MakeBlock([&] { b.Emit(Op::Continue, {}, {}); }));
    }));
    b.Emit(Op::BreakIf, {}, {condition});
  });
  b.Loop({}, continuing);
  EXPECT_EQ(Count(Write(), "OpLoopMerge"), 2U);
}

TEST_P(SpirvWriter, AsksForFloat16OnlyToComputeWithHalves) {
  const ValueId buffer = b.Variable(Space::kStorage, kF16, Access::kReadWrite);
  b.Store(buffer, b.Convert(b.Emit(Op::Sqrt, {b.Convert(b.Load(buffer), kF32)}), kF16));
  EXPECT_EQ(Count(Write(), "OpCapability Float16"), 0U);
  b.Begin(Stage::kCompute);
  b.Store(buffer, b.Emit(Op::Sqrt, {b.Load(buffer)}));
  EXPECT_EQ(Count(Write(), "OpCapability Float16"), 1U);
}

TEST_P(SpirvWriter, KeepsPreciseArithmeticAndInvariantVaryings) {
  Become(Stage::kVertex);
  const ValueId varying = b.AddIo(Space::kOutput, kF32, Builtin::kNone);
  module.GlobalOf(varying).io.invariant = true;
  const ValueId x = b.Some(kF32);
  b.Store(varying, b.Emit(Op::Add, kF32, {b.Emit(Op::Mul, {x, x}), x}, kPrecise));
  const std::string text = Write();
  EXPECT_EQ(Count(text, " NoContraction"), 1U);
  EXPECT_EQ(Count(text, " Invariant"), 1U);
}

TEST_P(SpirvWriter, RefusesOutputOverTheLimit) {
  for (int i = 0; i < 100; ++i) Use(b.Some(kF32));
  options.limits.max_output_bytes = 1000;
  EXPECT_EQ(Write(), "limit");
}

TEST_P(SpirvWriter, RefusesToZeroExponentiallyManyParts) {
  TypeId type = module.types.Array(kU32, 32);
  for (int depth = 0; depth < 20; ++depth) type = b.StructOf({type, type});
  ValueId part = b.Variable(Space::kWorkgroup, type);
  while (b.TypeOf(part) != kU32) part = b.Part(part, 0);
  Use(b.Load(part));
  options.limits.max_instructions = 10000;
  EXPECT_EQ(Write(), "limit");
}

}  // namespace
}  // namespace tincture::ir
