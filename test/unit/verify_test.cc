// Each rule of the verifier, with a module that keeps it and one that breaks it.
#include "ir/verify/verify.h"

#include <gtest/gtest.h>

#include <array>
#include <string>

#include "absl/functional/function_ref.h"
#include "ir/text/print.h"
#include "ir_fixture.h"

namespace tincture::ir {
namespace {

void Expect(std::string_view verdict, absl::FunctionRef<void(Shader&)> fill, Stage stage = Stage::kCompute) {
  Module module;
  Shader shader(module, stage);
  fill(shader);
  const std::string actual = shader.Verdict();
  const bool matches = verdict == "ok" ? actual == verdict : actual.find(verdict) != std::string::npos;
  const std::string text = Print(module);  // It must be safe on all of these.
  EXPECT_TRUE(matches) << "wanted " << verdict << ", got " << actual << "\n" << text;
}

void ExpectOperation(bool fits, Op op, TypeId result, std::initializer_list<TypeId> operands) {
  Expect(fits ? "ok" : "cannot take", [&](Shader& s) {
    std::vector<ValueId> args;
    for (const TypeId type : operands) args.push_back(s.Some(type));
    s.Emit(op, result, args);
  });
}

TEST(Verify, Signatures) {
  const TypeId mat2x3 = MatrixOf(kVec3F, 2);
  const TypeId mat3x2 = MatrixOf(kVec2F, 3);
  ExpectOperation(true, Op::Add, kVec2F, {kVec2F, kVec2F});
  ExpectOperation(false, Op::Add, kI32, {kI32, kU32});
  ExpectOperation(false, Op::Add, kBool, {kBool, kBool});
  ExpectOperation(false, Op::Add, kI32, {kI32});
  ExpectOperation(false, Op::Negate, kU32, {kU32});
  ExpectOperation(true, Op::ShiftLeft, kI32, {kI32, kU32});
  ExpectOperation(false, Op::ShiftLeft, kI32, {kI32, kI32});
  ExpectOperation(true, Op::Equal, kBool, {kBool, kBool});
  ExpectOperation(false, Op::Less, kBool, {kVec2F, kVec2F});
  ExpectOperation(true, Op::InsertBits, kI32, {kI32, kI32, kU32, kU32});
  ExpectOperation(false, Op::ExtractBits, kI32, {kI32, kI32, kU32});
  ExpectOperation(true, Op::Select, kVec2F, {kVec2F, kVec2F, kBool});
  ExpectOperation(false, Op::Select, mat2x3, {mat2x3, mat2x3, kBool});
  ExpectOperation(true, Op::MatMul, kVec3F, {mat2x3, kVec2F});
  ExpectOperation(true, Op::MatMul, kVec2F, {kVec3F, mat2x3});
  ExpectOperation(true, Op::MatMul, MatrixOf(kVec3F, 3), {mat2x3, mat3x2});
  ExpectOperation(false, Op::MatMul, kVec3F, {mat2x3, kVec3F});
  ExpectOperation(true, Op::Transpose, mat3x2, {mat2x3});
  ExpectOperation(false, Op::Determinant, kF32, {mat2x3});
  ExpectOperation(true, Op::Construct, kVec4F, {kVec3F, kF32});
  ExpectOperation(false, Op::Construct, kVec4F, {kVec3F});
  ExpectOperation(false, Op::Construct, mat2x3, {kVec3F, kVec2F});
  ExpectOperation(false, Op::Bitcast, kF16, {kU32});
  ExpectOperation(false, Op::Convert, kVec2F, {kI32});
  ExpectOperation(true, Op::Div, kU64, {kU64, kU64});
  ExpectOperation(false, Op::Add, kI16, {kI16, kI32});
  ExpectOperation(true, Op::ShiftRight, kI8, {kI8, kU32});
  ExpectOperation(true, Op::Bitcast, kF64, {VectorOf(kU16, 4)});
  ExpectOperation(false, Op::Bitcast, kF64, {kU32});
  ExpectOperation(true, Op::Determinant, kF64, {MatrixOf(VectorOf(kF64, 3), 3)});
}

TEST(Verify, RefusesEveryOperationOnNothing) {
  for (size_t op = 0; op < kOps.size(); ++op) {
    Expect("an operand is missing", [&](Shader& s) { s.Emit(static_cast<Op>(op), kF32, {ValueId{}}); });
  }
}

TEST(Verify, Memory) {
  Expect("'Store' cannot take (ptr<function, f32>, i32)", [](Shader& s) {
    const ValueId local = s.Local(kF32);
    s.Store(local, s.I32(1));
  });
  Expect("cannot take", [](Shader& s) { s.Emit(Op::Negate, {s.Local(kF32)}); });
  Expect("cannot take", [](Shader& s) { s.Load(s.Variable(Space::kWorkgroup, kAtomicI32)); });
  Expect("cannot take", [](Shader& s) { s.Part(s.Some(kVec2F), 2); });
  for (const Space space : {Space::kUniform, Space::kStorage, Space::kImmediate, Space::kInput}) {
    Expect("read-only", [&](Shader& s) {
      const ValueId pointer = s.Part(s.Variable(space, kVec2F), 0);
      s.Store(pointer, s.Zero(kF32));
    });
  }
}

TEST(Verify, ConstantsAndOverrides) {
  Expect("cannot take", [](Shader& s) { s.Part(s.Emit(Op::Negate, {s.Construct(kVec2F, {s.I32(1), s.I32(2)})}), 0); });
  Expect("does not fit", [](Shader& s) { s.Emit(Op::Not, {s.Constant(kBool, 2)}); });
  Expect("no valid default", [](Shader& s) { s.AddOverride(kF32, {}, s.I32(1)); });
  Expect("workgroup size", [](Shader& s) { s.module().entry_points[0].workgroup_size[1] = s.U32(0); });
}

TEST(Verify, TypesSuitTheirSpace) {
  const auto expect = [](std::string_view verdict, Space space, absl::FunctionRef<TypeId(Shader&)> make) {
    Expect(verdict, [&](Shader& s) { s.Part(s.Variable(space, make(s), Access::kReadWrite), 0); });
  };
  const auto runtime = [](Shader& s) { return s.module().types.Array(kF32, 0); };
  expect("ok", Space::kStorage, [&](Shader& s) { return s.StructOf({kF32, runtime(s)}); });
  expect("only the last member", Space::kStorage, [&](Shader& s) { return s.StructOf({runtime(s), kF32}); });
  expect("without a length", Space::kWorkgroup, runtime);
  expect("a bool", Space::kStorage, [](Shader& s) { return s.StructOf({kBool}); });
  expect("an atomic", Space::kPrivate, [](Shader& s) { return s.StructOf({kAtomicU32}); });
  expect("no member", Space::kPrivate, [](Shader& s) { return s.StructOf({}); });
  expect("ok", Space::kUniform, [](Shader& s) { return s.module().types.Array(kVec3F, 2); });
  expect("does not suit a uniform", Space::kUniform, [](Shader& s) { return s.module().types.Array(kF32, 2); });
  expect("does not suit a uniform", Space::kUniform, [](Shader& s) { return s.StructOf({s.StructOf({kF32}), kF32}); });
  expect("ok", Space::kPrivate, [](Shader& s) { return s.module().types.Array(kF32, 65536); });
  expect("2 GiB", Space::kStorage, [](Shader& s) { return s.module().types.Array(kVec4F, 1U << 30); });
  expect("overlap", Space::kStorage, [](Shader& s) {
    const std::array<Member, 2> members = {{{{}, kVec4F, 0}, {{}, kF32, 8}}};
    return s.module().types.LaidOutStruct({}, members, 0);
  });
}

TEST(Verify, Scope) {
  Expect("does not reach", [](Shader& s) {
    ValueId inner;
    const BlockId block = s.MakeBlock([&] { inner = s.Some(kF32); });
    s.If(s.Bool(true), block);
    s.Emit(Op::Negate, {inner});
  });
  for (const bool continue_first : {false, true}) {
    Expect(continue_first ? "does not reach" : "ok", [&](Shader& s) {
      ValueId done;
      const BlockId body = s.MakeBlock([&] {
        if (!continue_first) done = s.Some(kBool);
        const BlockId skip = s.MakeBlock([&] { s.Emit(Op::Continue, {}, {}); });
        s.If(s.Bool(true), skip);
        if (continue_first) done = s.Some(kBool);
      });
      s.Loop(body, s.MakeBlock([&] { s.Emit(Op::BreakIf, {}, {done}); }));
    });
  }
}

TEST(Verify, Jumps) {
  Expect("outside any loop", [](Shader& s) { s.Break(); });
  Expect("never be reached", [](Shader& s) {
    s.Return();
    s.Return();
  });
  Expect("leaves the continue construct", [](Shader& s) { s.Loop({}, s.MakeBlock([&] { s.Return(); })); });
  Expect("from the middle", [](Shader& s) { s.Emit(Op::BreakIf, {}, {s.Bool(true)}); });
  Expect("must be bool, not i32", [](Shader& s) { s.If(s.I32(1), {}); });
  Expect("must be nothing, not i32", [](Shader& s) { s.Return(s.I32(1)); });
  for (const uint32_t second : {1U, 2U}) {
    Expect(second == 1 ? "two cases for the value 1" : "ok", [&](Shader& s) {
      const std::array cases = {s.MakeBlock([] {}), s.MakeBlock([&] { s.Break(); })};
      s.SetCase(cases[0], std::array{1U}, false);
      s.SetCase(cases[1], std::array{second}, true);
      s.Switch(s.I32(0), cases);
    });
  }
}

TEST(Verify, Calls) {
  const auto two_pointers = [](Shader& s) {
    return s.Helper("f", 0, [&] {
      s.Param(kF32, {}, Space::kFunction);
      return s.Load(s.Param(kF32, {}, Space::kFunction));
    });
  };
  Expect("ok", [&](Shader& s) {
    const FunctionId callee = two_pointers(s);
    s.Call(callee, {s.Local(kF32), s.Local(kF32)});
  });
  Expect("distinct", [&](Shader& s) {
    const ValueId local = s.Local(kF32);
    s.Call(two_pointers(s), {local, local});
  });
  Expect("'f' cannot take ()", [&](Shader& s) { s.Call(two_pointers(s), {}); });
  Expect("is recursive",
         [](Shader& s) { s.Call(s.Helper("f", 0, [&] { return s.Call(s.function(), {}), ValueId{}; }), {}); });
  Expect("is an entry point", [](Shader& s) { s.Call(s.function(), {}); });
}

TEST(Verify, Textures) {
  const auto expect = [](std::string_view verdict, Texture texture, TypeId sampler, int32_t offset) {
    const auto fill = [&](Shader& s) {
      const TypeId type = s.module().types.TextureOf(texture, kF32);
      s.Emit(Op::TextureSample, kVec4F,
             {s.Variable(Space::kHandle, type), s.Variable(Space::kHandle, sampler), s.Some(kVec2F),
              s.Number(VectorOf(kI32, 2), offset)});
    };
    Expect(verdict, fill, Stage::kFragment);
  };
  expect("ok", {}, kPlainSampler, -8);
  expect("from -8 to 7", {}, kPlainSampler, 8);
  expect("cannot take", {}, kComparisonSampler, 0);
  expect("cannot take", {.arrayed = true}, kPlainSampler, 0);
  expect("cannot take", {.depth = true}, kPlainSampler, 0);
  expect("no such texture", {.dim = Dim::k3d, .arrayed = true}, kPlainSampler, 0);
  for (const Access access : {Access::kRead, Access::kWrite}) {
    Expect(access == Access::kWrite ? "ok" : "cannot take", [&](Shader& s) {
      const TypeId type = s.module().types.TextureOf({.format = TexelFormat::r32float, .access = access}, kF32);
      s.Emit(Op::TextureStore, {}, {s.Variable(Space::kHandle, type), s.Some(VectorOf(kU32, 2)), s.Some(kVec4F)});
    });
  }
}

TEST(Verify, ShaderIo) {
  Expect("a compute shader has no location inputs", [](Shader& s) { s.AddIo(Space::kInput, kF32, Builtin::kNone); });
  Expect("has no meaning there", [](Shader& s) { s.AddIo(Space::kInput, kU32, Builtin::kVertexIndex); });
  Expect("cannot be i32", [](Shader& s) { s.AddIo(Space::kInput, kI32, Builtin::kLocalInvocationIndex); });
  Expect("repeats", [](Shader& s) { s.AddIo(Space::kOutput, kVec4F, Builtin::kPosition); }, Stage::kVertex);
  for (const bool blends : {false, true}) {
    const auto fill = [&](Shader& s) {
      for (const int source : {0, 1}) {
        const ValueId output = s.AddIo(Space::kOutput, kVec4F, Builtin::kNone);
        if (blends) s.module().GlobalOf(output).io.blend_source = static_cast<uint8_t>(source);
      }
    };
    Expect(blends ? "ok" : "shares location 0", fill, Stage::kFragment);
  }
}

TEST(Verify, NamesAndNumbersThatTheHostSees) {
  for (const Stage stage : {Stage::kCompute, Stage::kFragment}) {
    Expect(stage == Stage::kCompute ? "two compute entry points are called 'main'" : "ok", [&](Shader& s) {
      s.Begin(stage);
      s.module().entry_points[1].name = s.module().AddName("main");
    });
  }
  Expect("out of range", [](Shader& s) { s.AddIo(Space::kInput, kF32, Builtin::kNone, 1U << 31); }, Stage::kFragment);
  Expect("out of range", [](Shader& s) {
    const ValueId buffer = s.Variable(Space::kUniform, kF32);
    s.module().GlobalOf(buffer).slot.group = 1U << 31;
    s.Load(buffer);
  });
}

TEST(Verify, StagesAreCheckedThroughCalls) {
  const auto derivative = [](Shader& s) {
    s.Call(s.Helper("f", 0, [&] { return s.Emit(Op::Dpdx, {s.Some(kF32)}); }), {});
  };
  Expect("ok", derivative, Stage::kFragment);
  Expect("unsupported: the compute shader 'main' uses dpdx", derivative);
  const auto writable = [](Shader& s) { s.Load(s.Variable(Space::kStorage, kF32, Access::kReadWrite)); };
  Expect("ok", writable, Stage::kFragment);
  Expect("ok", writable, Stage::kVertex);  // The pass vertex-storage judges it.
  Expect("workgroup variable", [](Shader& s) { s.Load(s.Variable(Space::kWorkgroup, kF32)); }, Stage::kFragment);
}

TEST(Verify, SlotsAreSharedOnlyBetweenEntryPoints) {
  for (const bool apart : {false, true}) {
    Expect(apart ? "ok" : "at group 0, binding 3", [&](Shader& s) {
      for (const int variant : {0, 1}) {
        if (apart && variant == 1) s.Begin(Stage::kCompute);
        const ValueId buffer = s.Variable(Space::kUniform, kF32);
        s.module().GlobalOf(buffer).slot = {0, 3};
        s.Call(s.Helper("f", variant, [&] { return s.Load(buffer); }), {});
      }
    });
  }
}

}  // namespace
}  // namespace tincture::ir
