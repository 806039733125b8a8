// Which repair MakeUniform picks, and what it says. test/run/uniformity shows that the repairs keep the meaning.
#include "lower/uniformity/make_uniform.h"

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "ir/rewrite.h"
#include "ir/verify/verify.h"
#include "unit/ir_fixture.h"

namespace tincture::ir {
namespace {

class Uniformity : public testing::Test {
 protected:
  explicit Uniformity(Stage stage = Stage::kCompute) : b(module, stage) {}

  ValueId Uniform() { return IsZero(b.Load(b.Variable(Space::kUniform, kU32))); }
  ValueId Divergent() { return b.Some(kBool); }
  ValueId IsZero(ValueId value) { return b.Emit(Op::Equal, {value, b.U32(0)}); }
  void Barrier() { b.Emit(Op::WorkgroupBarrier, {}, {}); }
  void BarrierIf(ValueId condition) {
    b.If(condition, b.MakeBlock([&] { Barrier(); }));
  }
  void JumpIf(ValueId condition, Op jump) {
    b.If(condition, b.MakeBlock([&] { b.Emit(jump, {}, {}); }));
  }

  size_t Count(Op op) const {
    size_t count = 0;
    for (const FunctionId function : module.CalleesFirst()) {
      ForEachInst(module, module.functions[function].body, [&](ValueId value) { count += module[value].op == op; });
    }
    return count;
  }

  // "unchanged", "broadcast", "masked" or "refused".
  std::string Outcome() {
    EXPECT_EQ(b.Verdict(), "ok");
    Diagnostics collected;
    MakeUniform(module, options, collected);
    const bool failed = collected.failed();
    diagnostics = collected.Take();
    EXPECT_EQ(b.Verdict(), "ok");
    if (failed) return "refused";
    if (!diagnostics.empty()) return "masked";
    return Count(Op::WorkgroupUniformLoad) != 0 ? "broadcast" : "unchanged";
  }

  Module module;
  Shader b;
  Options options;
  std::vector<Diagnostic> diagnostics;
};

TEST_F(Uniformity, ControlFlowMeetsAgainAfterALoop) {
  b.Loop(b.MakeBlock([&] { JumpIf(Divergent(), Op::Break); }));
  BarrierIf(Uniform());
  EXPECT_EQ(Outcome(), "unchanged");
}

TEST_F(Uniformity, ALaterContinueReachesTheNextIteration) {
  b.Loop(b.MakeBlock([&] {
    JumpIf(Uniform(), Op::Break);
    Barrier();
    JumpIf(Divergent(), Op::Continue);
  }));
  EXPECT_EQ(Outcome(), "masked");
}

TEST_F(Uniformity, AWholeStoreMakesAVariableUniformAgain) {
  const ValueId variable = b.Local(kBool);
  b.Store(variable, Divergent());
  b.Store(variable, Uniform());
  BarrierIf(b.Load(variable));
  EXPECT_EQ(Outcome(), "unchanged");
}

TEST_F(Uniformity, APartialStoreDoesNot) {
  const ValueId variable = b.Local(VectorOf(kBool, 2));
  b.Store(b.Part(variable, 0), Divergent());
  b.Store(b.Part(variable, 0), Uniform());
  BarrierIf(b.Load(b.Part(variable, 0)));
  EXPECT_EQ(Outcome(), "masked");
}

TEST_F(Uniformity, AStoreUnderADivergentTestDiverges) {
  const ValueId variable = b.Local(kBool);
  const ValueId condition = Divergent();
  b.If(condition, b.MakeBlock([&] { b.Store(variable, b.Bool(true)); }));
  BarrierIf(b.Load(variable));
  EXPECT_EQ(Outcome(), "masked");
}

TEST_F(Uniformity, EachCallHasItsOwnResult) {
  const FunctionId negate = b.Helper("negate", 0, [&] { return b.Not(b.Param(kBool, "x")); });
  b.Call(negate, {Divergent()});
  BarrierIf(b.Call(negate, {Uniform()}));
  EXPECT_EQ(Outcome(), "unchanged");
}

TEST_F(Uniformity, ACalleeCanMakeItsArgumentDiverge) {
  const FunctionId spoil = b.Helper("spoil", 0, [&] {
    const ValueId pointer = b.Param(kBool, {}, Space::kFunction);
    b.Store(pointer, Divergent());
    return ValueId{};
  });
  const ValueId variable = b.Local(kBool);
  b.Call(spoil, {variable});
  BarrierIf(b.Load(variable));
  ASSERT_EQ(Outcome(), "masked");
  EXPECT_EQ(diagnostics[0].message,
            "workgroupBarrier in function 'main' depends on what comes from function 'spoil', which WGSL does not "
            "take to be uniform; every invocation now waits there, even one that would skip it");
}

TEST_F(Uniformity, ACalleeGetsAUniformBuiltinAsAParameter) {
  const ValueId group = b.AddIo(Space::kInput, VectorOf(kU32, 3), Builtin::kWorkgroupId);
  const FunctionId first = b.Helper("first", 0, [&] { return IsZero(b.Load(b.Part(group, 0))); });
  BarrierIf(b.Call(first, {}));
  EXPECT_EQ(Outcome(), "unchanged");
  EXPECT_EQ(module.functions[first].params.size(), 1U);
}

TEST_F(Uniformity, ACalleeWithNoRoomForThatParameterIsRefused) {
  const ValueId group = b.AddIo(Space::kInput, VectorOf(kU32, 3), Builtin::kWorkgroupId);
  const FunctionId full = b.Helper("full", 0, [&] {
    for (size_t i = 0; i < kMaxParams; ++i) b.Param(kU32, "p");
    return IsZero(b.Load(b.Part(group, 0)));
  });
  BarrierIf(b.Call(full, std::vector(kMaxParams, b.U32(0))));
  ASSERT_EQ(b.Verdict(), "ok");
  Diagnostics collected;
  MakeUniform(module, options, collected);
  ASSERT_TRUE(collected.failed());
  EXPECT_NE(collected.Take()[0].message.find("more than 255 parameters"), std::string::npos);
}

TEST_F(Uniformity, OnlyTheLoadsThatABarrierNeedsAreBroadcast) {
  const ValueId flag = b.Variable(Space::kWorkgroup, kBool);
  b.Store(b.Variable(Space::kPrivate, kBool), b.Load(flag));
  BarrierIf(b.Load(flag));
  EXPECT_EQ(Outcome(), "broadcast");
  EXPECT_EQ(Count(Op::WorkgroupUniformLoad), 1U);
}

TEST_F(Uniformity, ALoadFromADivergentAddressIsNotBroadcast) {
  const ValueId flags = b.Variable(Space::kWorkgroup, module.types.Array(kBool, 4));
  BarrierIf(b.Load(b.Index(flags, b.Some(kU32))));
  EXPECT_EQ(Outcome(), "masked");
  EXPECT_EQ(Count(Op::WorkgroupUniformLoad), 0U);
  EXPECT_EQ(Count(Op::WorkgroupBarrier), 1U);
}

TEST_F(Uniformity, ManyVariablesAndBlocksStayLinear) {
  constexpr size_t kCount = 20000;
  const ValueId uniform = Uniform();
  const ValueId divergent = Divergent();
  b.Loop(b.MakeBlock([&] {
    for (size_t i = 0; i < kCount; ++i) {
      const ValueId variable = b.Local(kBool);
      b.Store(variable, i + 1 == kCount ? divergent : uniform);
      JumpIf(b.Load(variable), Op::Break);
    }
    Barrier();
  }));
  const size_t before = module.insts.size();
  EXPECT_EQ(Outcome(), "masked");
  EXPECT_LT(module.insts.size(), 2 * before);
}

class Derivatives : public Uniformity {
 protected:
  Derivatives() : Uniformity(Stage::kFragment) {}

  void Differentiate() { b.Emit(Op::Dpdx, {b.Some(kF32)}); }
  void DifferentiateIf(ValueId condition) {
    b.If(condition, b.MakeBlock([&] { Differentiate(); }));
  }
};

TEST_F(Derivatives, OutsideControlFlowTheDiagnosticStaysOn) {
  const ValueId condition = Divergent();
  b.If(condition, b.MakeBlock([&] { b.Emit(Op::Discard, {}, {}); }));
  Differentiate();
  EXPECT_EQ(Outcome(), "unchanged");
  EXPECT_FALSE(module.MayHave(Feature::kDivergentDerivatives));
}

TEST_F(Derivatives, AfterAReturnItIsTurnedOff) {
  JumpIf(Divergent(), Op::Return);
  Differentiate();
  EXPECT_EQ(Outcome(), "unchanged");
  EXPECT_TRUE(module.MayHave(Feature::kDivergentDerivatives));
  EXPECT_FALSE(module.MayHave(Feature::kDivergentSubgroups));
}

TEST_F(Derivatives, AShuffleByADivergentOffsetTurnsOffItsOwn) {
  b.Emit(Op::SubgroupShuffleXor, {b.Some(kF32), b.Some(kU32)});
  EXPECT_EQ(Outcome(), "unchanged");
  EXPECT_TRUE(module.MayHave(Feature::kDivergentSubgroups));
}

TEST_F(Derivatives, OnRequestAUniformTestPasses) {
  options.allow_non_uniform_derivatives = false;
  DifferentiateIf(Uniform());
  EXPECT_EQ(Outcome(), "unchanged");
  EXPECT_FALSE(module.MayHave(Feature::kDivergentDerivatives));
}

TEST_F(Derivatives, OnRequestADivergentTestIsAnError) {
  options.allow_non_uniform_derivatives = false;
  DifferentiateIf(b.Load(b.AddIo(Space::kInput, kBool, Builtin::kFrontFacing)));
  ASSERT_EQ(Outcome(), "refused");
  EXPECT_EQ(diagnostics[0].message,
            "dpdx in function 'main' depends on the built-in front_facing, which WGSL does not take to be uniform");
}

}  // namespace
}  // namespace tincture::ir
