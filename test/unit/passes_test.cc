// The list of passes and its runner. Through self_checks.h, it also has all unit tests verify after each pass.
#include "api/passes.h"

#include <gtest/gtest.h>

#include <set>

#include "api/option_table.h"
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
  ApplyOptions({}, diagnostics);
  RunPasses({&breaker, 1}, module, {}, diagnostics);
  ASSERT_TRUE(diagnostics.failed());
  EXPECT_TRUE(diagnostics.Take().front().message.starts_with("internal error: after breaker: "));
}

}  // namespace
}  // namespace tincture
