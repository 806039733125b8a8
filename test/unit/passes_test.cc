// The list of passes and its runner. Through self_checks.h, it also has all unit tests verify after each pass.
#include "api/passes.h"

#include <gtest/gtest.h>

#include <array>
#include <set>
#include <string>

#include "api/check_options.h"
#include "ir/builder.h"
#include "ir/text/parse.h"
#include "self_checks.h"

namespace tincture {
namespace {

TEST(Passes, NamesDiffer) {
  std::set<std::string_view> names;
  for (const Pass& pass : Passes()) EXPECT_TRUE(names.insert(pass.name).second) << pass.name;
}

TEST(Passes, OneThatBreaksTheIrIsAnInternalError) {
  ir::Module module;
  ASSERT_EQ(ir::Parse("fn @main() { %sum = 1u + 2u }\nentry compute @main", module), "");
  const Pass breaker = {"breaker", Pass::When::kAlways, [](ir::Module& broken, const Options&, Diagnostics&) {
                          broken[broken.listed[0]].type = ir::kF32;
                        }};
  Diagnostics diagnostics;
  CheckOptions({}, diagnostics);
  RunPasses({&breaker, 1}, module, {}, diagnostics);
  ASSERT_TRUE(diagnostics.failed());
  EXPECT_TRUE(diagnostics.Take().front().message.starts_with("internal error: after breaker: "));
}

TEST(Passes, NoneRunsOnAValueThatListsTooManyElements) {
  for (const uint32_t count : {32767U, 32768U}) {
    std::string text = StrCat({"fn @main() { %all = array<u32, ", count, ">(1u"});
    for (uint32_t i = 1; i < count; ++i) text += ", 1u";
    ir::Module module;
    ASSERT_EQ(ir::Parse(text + ")[0] }\nentry compute @main", module), "");
    Diagnostics diagnostics;
    bool has_gone_on = false;
    RunPasses(Passes(), module, {}, diagnostics, [&](const Pass&) {
      has_gone_on = true;
      return false;
    });
    EXPECT_EQ(has_gone_on, count == 32767);
    EXPECT_EQ(diagnostics.failed(), count == 32768);
  }
}

TEST(Passes, OneThatBreaksALimitIsAnInternalError) {
  ir::Module module;
  ASSERT_EQ(ir::Parse("fn @main() { SubgroupAdd(1u) }\nentry fragment @main", module), "");
  const Pass mover = {"mover", Pass::kAlways, [](ir::Module& edited, const Options&, Diagnostics&) {
                        edited.entry_points[0].stage = ir::Stage::kVertex;
                      }};
  Diagnostics diagnostics;
  CheckOptions({}, diagnostics);
  RunPasses({&mover, 1}, module, {}, diagnostics);
  ASSERT_TRUE(diagnostics.failed());
  EXPECT_TRUE(diagnostics.Take().front().message.starts_with("internal error: after mover: the vertex shader"));
}

TEST(Passes, AConditionHoldsFromThePassThatBringsItIn) {
  ir::Module module;
  ASSERT_EQ(ir::Parse("fn @main() {}\nentry compute @main", module), "");
  const auto add_half = [](ir::Module& edited, const Options&, Diagnostics&) { ir::Builder(edited).Zero(ir::kF16); };
  const auto list = std::to_array<Pass>({{"before", Pass::kRareNumbers, add_half},
                                         {"adder", Pass::kAlways, add_half},
                                         {"after", Pass::kRareNumbers, add_half},
                                         {"both", Pass::kRareNumbers | Pass::kImages, add_half}});
  Diagnostics diagnostics;
  std::string ran;
  RunPasses(list, module, {}, diagnostics, [&](const Pass& pass) {
    ran.append(pass.name).append(" ");
    return true;
  });
  EXPECT_EQ(ran, "adder after ");
}

TEST(Passes, OneThatBringsInAConditionUnseenIsAnInternalError) {
  ir::Module module;
  ASSERT_EQ(ir::Parse("fn @main() {}\nentry compute @main", module), "");
  const Pass retyper = {"retyper", Pass::kAlways, [](ir::Module& edited, const Options&, Diagnostics&) {
                          edited.contents.Add(edited.types[ir::kF16]);
                        }};
  Diagnostics diagnostics;
  CheckOptions({}, diagnostics);
  RunPasses({&retyper, 1}, module, {}, diagnostics);
  ASSERT_TRUE(diagnostics.failed());
  EXPECT_TRUE(diagnostics.Take().front().message.starts_with("internal error: after retyper: "));
}

}  // namespace
}  // namespace tincture
