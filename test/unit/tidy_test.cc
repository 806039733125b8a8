// What each clean-up leaves. The cases in test/run/tidy show that the meaning stays.
#include "opt/optimize.h"

#include <gtest/gtest.h>

#include <array>
#include <string>

#include "absl/functional/function_ref.h"
#include "ir/text/print.h"
#include "ir_fixture.h"

namespace tincture::ir {
namespace {

// The functions after Tidy, as text.
std::string Tidied(absl::FunctionRef<void(Shader&)> fill) {
  Module module;
  Shader shader(module);
  fill(shader);
  EXPECT_EQ(shader.Verdict(), "ok");
  Diagnostics diagnostics;
  opt::Optimize(module, diagnostics);
  EXPECT_EQ(shader.Verdict(), "ok");
  const std::string text = Print(module);
  const size_t start = text.find("\nfn ");
  return text.substr(start, text.find("\ncompute") - start);
}

ValueId Shared(Shader& s, TypeId type) { return s.Variable(Space::kWorkgroup, type); }

TEST(Tidy, ArgumentCopiesBecomeValues) {
  EXPECT_EQ(Tidied([](Shader& s) {
              const FunctionId negate = s.Helper("negate", 0, [&] {
                return s.Emit(Op::Negate, {s.Load(s.Param(kF32, s.module().AddName("x"), Space::kFunction))});
              });
              const ValueId shared = Shared(s, kF32);
              const ValueId named = s.Local(kF32, "a");
              const ValueId param = s.Local(kF32, "param");
              s.Store(named, s.Load(shared));
              s.Store(param, s.Load(named));
              s.Store(shared, s.Call(negate, {param}));
            }),
            R"(
fn @negate.2(%x.1: f32) -> f32 {
  %2: f32 = Negate %x.1
  Return %2
}

fn @main.1() {
  %a.3: f32 = Load %v.4
  %5: f32 = Call @negate.2 %a.3
  Store %v.4, %5
}
)");
}

TEST(Tidy, ANamedVariableThatChangesStays) {
  EXPECT_EQ(Tidied([](Shader& s) {
              const ValueId shared = Shared(s, kF32);
              const ValueId named = s.Local(kF32, "a");
              s.Store(named, s.Zero(kF32));
              s.Store(named, s.Load(shared));
              s.Store(named, s.Emit(Op::Negate, {s.Load(named)}));
              s.Store(shared, s.Load(named));
            }),
            R"(
fn @main.1() {
  var %a.1: ptr<function, f32>
  %2: f32 = Load %v.3
  Store %a.1, %2
  %4: f32 = Load %a.1
  %5: f32 = Negate %4
  Store %a.1, %5
  %6: f32 = Load %a.1
  Store %v.3, %6
}
)");
}

TEST(Tidy, AnInoutArgumentIsPassedInPlace) {
  EXPECT_EQ(Tidied([](Shader& s) {
              const FunctionId negate = s.Helper("negate", 0, [&] {
                const ValueId pointer = s.Param(kF32, s.module().AddName("x"), Space::kFunction);
                s.Store(pointer, s.Emit(Op::Negate, {s.Load(pointer)}));
                return ValueId{};
              });
              const ValueId shared = Shared(s, kF32);
              const ValueId named = s.Local(kF32, "a");
              const ValueId param = s.Local(kF32, "param");
              s.Store(named, s.Load(shared));
              s.Store(param, s.Load(named));
              s.Call(negate, {param});
              s.Store(named, s.Load(param));
              s.Store(shared, s.Load(named));
            }),
            R"(
fn @negate.2(%x.1: ptr<function, f32>) {
  %2: f32 = Load %x.1
  %3: f32 = Negate %2
  Store %x.1, %3
}

fn @main.1() {
  var %a.4: ptr<function, f32>
  %5: f32 = Load %v.6
  Store %a.4, %5
  Call @negate.2 %a.4
  %7: f32 = Load %a.4
  Store %v.6, %7
}
)");
}

TEST(Tidy, LanesAreJoinedOnlyWhereNoOtherInvocationLooks) {
  for (const Space space : {Space::kOutput, Space::kWorkgroup}) {
    const std::string text = Tidied([&](Shader& s) {
      const ValueId source = s.Load(Shared(s, kVec2F));
      const ValueId target = s.Variable(space, kVec4F);
      for (const uint32_t lane : {0U, 1U}) s.Emit(Op::Store, {}, {s.Part(target, lane), s.Part(source, lane)});
    });
    EXPECT_EQ(text.find("Store") == text.rfind("Store"), space == Space::kOutput) << text;
  }
}

TEST(Tidy, ASwitchThatRunsOnceBecomesBranches) {
  EXPECT_EQ(Tidied([](Shader& s) {
              const ValueId shared = Shared(s, kBool);
              const std::array cases = {s.MakeBlock([&] {
                const ValueId done = s.Load(shared);
                s.If(done, s.MakeBlock([&] { s.Break(); }));
                s.Store(shared, s.Bool(true));
              })};
              s.SetCase(cases[0], {}, true);
              s.Switch(s.U32(0), cases);
              const BlockId never = s.MakeBlock([&] { s.Return(); });
              s.If(s.Bool(false), never);
              s.Emit(Op::WorkgroupBarrier, {}, {});
            }),
            R"(
fn @main.1() {
  %1: bool = Load %v.2
  If %1 {
  } else {
    Store %v.2, true
  }
  WorkgroupBarrier
}
)");
}

}  // namespace
}  // namespace tincture::ir
