// The analyses of src/ir/analysis, asked directly. The tests of passes show what is done with their answers.
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "ir/analysis/liveness.h"
#include "ir/analysis/reach.h"
#include "ir/analysis/use_counts.h"
#include "ir/text/parse.h"
#include "lower/uniformity/make_uniform.h"

namespace tincture::ir {
namespace {

class Analysis : public testing::Test {
 protected:
  void Read(const std::string& text) { ASSERT_EQ(Parse(text, module), ""); }

  ValueId Named(std::string_view name) const {
    for (ValueId value{1}; value.index < module.insts.size(); ++value.index) {
      if (module.Text(module[value].name) == name) return value;
    }
    ADD_FAILURE() << name;
    return {};
  }

  // The locals that are live at each Discard, in the order of the text.
  std::vector<std::string> LiveAtMarks() const {
    const FunctionId function = module.entry_points[0].function;
    Liveness liveness(module);
    std::vector<std::string> marks;
    liveness.Begin(function);
    Walk(module.functions[function].body, liveness, marks);
    std::ranges::reverse(marks);
    return marks;
  }

  void Walk(BlockId block, Liveness& liveness, std::vector<std::string>& marks) const {
    for (size_t i = module.Insts(block).size(); i-- > 0;) {
      const Inst& inst = module[module.Insts(block)[i]];
      if (HasBlocks(inst.op)) {
        liveness.StepThrough(inst, [&](BlockId inner) { Walk(inner, liveness, marks); });
      } else if (inst.op != Op::Discard) {
        liveness.StepOver(inst);
      } else {
        marks.emplace_back();
        for (const ValueId local : module.functions[module.entry_points[0].function].locals) {
          if (liveness.IsLive(local)) marks.back() += module.Text(module[local].name);
        }
      }
    }
  }

  Module module;
};

TEST_F(Analysis, LivenessFollowsTheBackEdgesOfNestedLoops) {
  Read(R"(
fn @main() {
  var %a: bool
  var %b: bool
  var %c: bool
  var %d: bool
  Discard()
  loop {
    if Load(%a) { break }
    Store(%b, true)
    loop {
      Discard()
      Store(%c, Load(%b))
      if Load(%c) { continue }
      Store(%a, true)
      Discard()
    } continuing {
      break_if Load(%c)
    }
    Store(%d, true)
    Discard()
  }
  if Load(%d) { return }
  Discard()
}
entry fragment @main)");
  EXPECT_EQ(LiveAtMarks(), (std::vector<std::string>{"ad", "ab", "abc", "ad", ""}));
}

TEST_F(Analysis, ABreakLeavesTheSwitchAndNotTheLoop) {
  Read(R"(
fn @main() {
  var %a: bool
  var %b: bool
  loop {
    switch 0u { case default { Discard(); break } }
    Store(%b, Load(%a))
    Store(%a, true)
    if Load(%a) { break }
  }
  if Load(%b) { return }
}
entry fragment @main)");
  EXPECT_EQ(LiveAtMarks(), std::vector<std::string>{"a"});
}

TEST_F(Analysis, VariablesThatAreNotFollowedStayLive) {
  std::string text = "fn @main() {\n";
  for (size_t i = 0; i <= Liveness::kSlots; ++i) text += StrCat({"var %v", i, ": u32\n"});
  Read(text + "Discard()\n}\nentry fragment @main");
  EXPECT_EQ(LiveAtMarks()[0], StrCat({"v", Liveness::kSlots - 1, "v", Liveness::kSlots}));
}

constexpr std::string_view kTwoStages = R"(
global %in: ptr<input, f32>
global %near: ptr<private, array<f32, 4>>
global %far: ptr<private, f32>
global %idle: ptr<private, f32>
fn @leaf() { Store(%far, Load(%in)) }
fn @middle() { @leaf(); @leaf() }
fn @shade() {
  %index = u32(Load(%in))
  %element = %near[%index]
  %unused = Load(%idle) * 2.0
  Store(%element, Load(%element))
  @middle()
}
fn @count() { @leaf() }
entry fragment @shade {inputs: [%in]}
entry compute @count)";

TEST_F(Analysis, ReachGivesEachVariableOnce) {
  Read(std::string(kTwoStages));
  Reach<ValueId> reach = FindNamedValues(module);
  EXPECT_EQ(reach.From(module.entry_points[0].function),
            (std::vector{Named("in"), Named("near"), Named("idle"), Named("far")}));
  EXPECT_EQ(reach.From(module.entry_points[1].function), (std::vector{Named("in"), Named("far")}));
  const FunctionId leaf = module.functions[module.entry_points[1].function].callees[0];
  EXPECT_EQ(FindStages(module)[leaf], StageBit(Stage::kFragment) | StageBit(Stage::kCompute));
}

TEST_F(Analysis, OnlyNeededUsersCount) {
  Read(std::string(kTwoStages));
  const UseCounts uses(module);
  EXPECT_FALSE(uses.IsNeeded(Named("unused")));
  EXPECT_EQ(uses[Named("idle")], 0U);
  EXPECT_EQ(uses[Named("index")], 2U);
  EXPECT_TRUE(uses.Escapes(Named("in")));
  EXPECT_EQ(uses.functions().size(), 4U);
}

TEST_F(Analysis, UniformityStaysLinearInVariablesAndBlocks) {
  constexpr int kCount = 5000;
  std::string text = "global %lane: ptr<private, bool>\nglobal %u: ptr<uniform, u32>\n";
  text += "fn @main() {\n%same = Load(%u) == 0\nloop {\n";
  for (int i = 1; i <= kCount; ++i) {
    text += StrCat({"var %v = ", i == kCount ? "Load(%lane)" : "%same", "\nif Load(%v) { break }\n"});
  }
  Read(text + "WorkgroupBarrier()\n}\n}\nentry compute @main");
  const size_t before = module.insts.size();
  Diagnostics diagnostics;
  lower::MakeUniform(module, {}, diagnostics);
  EXPECT_FALSE(diagnostics.failed());
  EXPECT_EQ(diagnostics.Take().size(), 1U);
  EXPECT_LT(module.insts.size(), 2 * before);
}

TEST_F(Analysis, ACalleeWithNoRoomForAUniformBuiltinIsRefused) {
  std::string params = "%p: u32";
  std::string args = "0";
  for (int i = 1; i < 255; ++i) {
    params += StrCat({", %p", i, ": u32"});
    args += ", 0";
  }
  Read(StrCat({"global %group: ptr<input, vec3u> {io: {builtin: workgroup_id}}\nfn @full(", params,
               ") -> bool { return Load(%group.x) == 0 }\nfn @main() { if @full(", args,
               ") { WorkgroupBarrier() } }\nentry compute @main {inputs: [%group]}"}));
  Diagnostics diagnostics;
  lower::MakeUniform(module, {}, diagnostics);
  ASSERT_TRUE(diagnostics.failed());
  EXPECT_NE(diagnostics.Take()[0].message.find("more than 255 parameters"), std::string::npos);
}

}  // namespace
}  // namespace tincture::ir
