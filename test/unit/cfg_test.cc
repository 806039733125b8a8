// The structured control-flow graph: each construct, each kind of edge, and what is refused.
#include "spirv/cfg/cfg.h"

#include <gtest/gtest.h>

#include <sstream>
#include <string>
#include <vector>

#include "spirv/cfg/print.h"
#include "spirv_tools/spirv_tools.h"

namespace tincture::spirv {
namespace {

// A line is a block: `NAME [if MERGE | switch MERGE | loop MERGE CONTINUE] [-> TARGET...]`. With no target it returns.
std::string AssemblyOfBlocks(const std::string& blocks) {
  std::string names;
  std::string body;
  std::istringstream lines(blocks);
  for (std::string line; std::getline(lines, line);) {
    std::istringstream stream(line);
    std::vector<std::string> head;
    std::vector<std::string> targets;
    for (std::string word; stream >> word && word != "->";) head.push_back(word);
    for (std::string word; stream >> word;) targets.push_back("%" + word);
    if (head.empty()) continue;
    names += "OpName %" + head[0] + " \"" + head[0] + "\"\n";
    body += "%" + head[0] + " = OpLabel\n";
    if (head.size() == 3) body += "OpSelectionMerge %" + head[2] + " None\n";
    if (head.size() == 4) body += "OpLoopMerge %" + head[2] + " %" + head[3] + " None\n";
    if (targets.size() > 2 || (head.size() == 3 && head[1] == "switch")) {
      body += "OpSwitch %zero " + targets[0];
      for (size_t i = 1; i < targets.size(); ++i) body += " " + std::to_string(i) + " " + targets[i];
    } else if (targets.size() == 2) {
      body += "OpBranchConditional %true " + targets[0] + " " + targets[1];
    } else {
      body += targets.empty() ? "OpReturn" : "OpBranch " + targets[0];
    }
    body += "\n";
  }
  return names + R"(%void = OpTypeVoid
    %bool = OpTypeBool
    %uint = OpTypeInt 32 0
    %true = OpConstantTrue %bool
    %zero = OpConstant %uint 0
    %signature = OpTypeFunction %void
    %main = OpFunction %void None %signature
  )" + body +
         "OpFunctionEnd\n";
}

class CfgTest : public testing::Test {
 protected:
  bool Build(const std::string& blocks) {
    Diagnostic error;
    words = spirv_tools::Assemble(AssemblyOfBlocks(blocks), error).value_or(std::vector<uint32_t>());
    binary = Binary();
    diagnostics = {};
    EXPECT_TRUE(binary.Decode(words, {}, diagnostics)) << error.message;
    return !diagnostics.failed() && cfg.Build(binary, binary.functions[0], {}, diagnostics);
  }

  // The graph as text, or else the error.
  std::string Printed(const std::string& blocks) {
    return Build(blocks) ? "\n" + Print(cfg, binary) : diagnostics.Take().at(0).message;
  }

  const Construct& HeadedBy(std::string_view name) const {
    for (const NodeId node : cfg.order()) {
      if (binary.Name(cfg.Block(node).label) == name) return cfg[cfg.Headed(node)];
    }
    ADD_FAILURE() << "no block " << name;
    return cfg[ConstructId{}];
  }

  std::vector<uint32_t> words;
  Binary binary;
  Diagnostics diagnostics;
  Cfg cfg;
};

TEST_F(CfgTest, ASelectionComesBeforeItsMergeBlockWhateverTheModulesOrder) {
  EXPECT_EQ(Printed("a if done -> then else \n done \n else -> done \n then -> done"), R"(
  selection %a, merge %done
    %a -> %then forward, %else forward
    %then -> %done if-break
    %else -> %done if-break
  %done
)");
}

TEST_F(CfgTest, AnIfBreakMayLeaveSeveralSelections) {
  EXPECT_EQ(Printed("a if done -> b done \n b if c -> done c \n c -> done \n done"), R"(
  selection %a, merge %done
    %a -> %b forward, %done if-break
    selection %b, merge %c
      %b -> %done if-break, %c if-break
    %c -> %done if-break
  %done
)");
}

TEST_F(CfgTest, ABlockThatSeveralArmsReachBelongsToTheConstructThatHoldsThemAll) {
  EXPECT_EQ(Printed("a if done -> b c \n b if m -> join m \n m -> done \n c -> join \n join -> done \n done"), R"(
  selection %a, merge %done
    %a -> %b forward, %c forward
    selection %b, merge %m
      %b -> %join forward, %m if-break
    %m -> %done if-break
    %c -> %join forward
    %join -> %done if-break
  %done
)");
}

TEST_F(CfgTest, ALoopHasABodyAndAContinuingConstruct) {
  EXPECT_EQ(Printed("a -> head \n head loop done next -> body done \n next -> head done \n body -> next \n done"), R"(
  %a -> %head forward
  loop %head, merge %done, continue %next
    %head -> %body forward, %done loop-break
    %body -> %next continue
    continuing %next
      %next -> %head back, %done loop-break
  %done
)");
  EXPECT_TRUE(HeadedBy("head").is_broken);
}

TEST_F(CfgTest, ASingleBlockLoopIsItsOwnContinuingConstruct) {
  EXPECT_EQ(Printed("a -> head \n head loop done head -> head done \n done"), R"(
  %a -> %head forward
  loop %head, merge %done, continue %head
    %head -> %head back, %done loop-break
  %done
)");
}

TEST_F(CfgTest, AContinueTargetMayHeadALoop) {
  EXPECT_EQ(Printed("a -> o \n o loop done i -> i done \n i loop last i -> i last \n last -> o \n done"), R"(
  %a -> %o forward
  loop %o, merge %done, continue %i
    %o -> %i continue, %done loop-break
    continuing %i
      loop %i, merge %last, continue %i
        %i -> %i back, %last loop-break
      %last -> %o back
  %done
)");
}

TEST_F(CfgTest, BlocksThatControlCannotReachAreLeftOut) {
  EXPECT_EQ(Printed("a -> head \n head loop done next -> body \n body \n next -> head \n done \n stray -> body"), R"(
  %a -> %head forward
  loop %head, merge %done, continue %next
    %head -> %body forward
    %body
)");
  EXPECT_FALSE(HeadedBy("head").is_broken);
}

TEST_F(CfgTest, ACaseComesBeforeTheOneThatItFallsInto) {
  EXPECT_EQ(Printed("a switch done -> done two one one \n two -> done \n one -> more \n more -> two \n done"), R"(
  switch %a, merge %done
    %a -> %done switch-break, %two forward, %one forward, %one forward
    case %one
      %one -> %more forward
      %more -> %two fallthrough
    case %two
      %two -> %done switch-break
  %done
)");
}

TEST_F(CfgTest, ABreakOfALoopPassesThroughTheSwitchesInIt) {
  EXPECT_EQ(Printed("a -> head \n head loop done next -> s \n s switch m -> t next \n t switch n -> done \n n -> m \n"
                    "m -> next \n next -> head \n done"),
            R"(
  %a -> %head forward
  loop %head, merge %done, continue %next
    %head -> %s forward
    switch %s, merge %m
      %s -> %t forward, %next continue
      case %t
        switch %t, merge %n
          %t -> %done loop-break
    continuing %next
      %next -> %head back
  %done
)");
  EXPECT_TRUE(HeadedBy("s").breaks_loop && HeadedBy("t").breaks_loop);
  EXPECT_FALSE(HeadedBy("s").is_broken);
}

TEST_F(CfgTest, AMergeBlockMayBeATargetOfTheLoopAroundIt) {
  ASSERT_TRUE(Build("a -> o \n o loop done next -> i \n i loop done i -> i done \n next -> o \n done"));
  EXPECT_EQ(HeadedBy("i").exit.kind, EdgeKind::kLoopBreak);
  EXPECT_TRUE(HeadedBy("o").is_broken);
}

TEST_F(CfgTest, WhatIsNotStructuredIsRefused) {
  const auto expect = [&](const std::string& blocks, std::string_view fault) {
    EXPECT_NE(Printed(blocks).find(fault), std::string::npos) << blocks << "\n" << Printed(blocks);
  };
  expect("a -> b \n b -> c \n c -> b", "not structured");
  expect("a -> zero", "is not a block of this function");
  expect("a -> b b b \n b", "has no OpSelectionMerge");
  expect("a if out -> h x \n h loop done h -> h x \n done -> out \n x -> out \n out", "not structured");
  expect("a -> h \n h loop done next -> h next \n next -> h \n done", "not structured");
  expect("a if done -> b done \n b if done -> c done \n c -> done \n done", "that it does not follow");
  expect("a switch done -> x y z \n x -> y z \n y -> done \n z -> done \n done", "falls through to two");
  expect("a switch done -> x y z \n x -> z \n y -> z \n z -> done \n done", "two cases fall through");
  expect("a switch done -> x y \n x -> y \n y -> x \n done", "not structured");
}

TEST_F(CfgTest, DepthCostsNoStack) {
  constexpr int kDepth = 20000;
  std::ostringstream blocks;
  for (int i = 0; i < kDepth; ++i) blocks << "h" << i << " if m" << i << " -> h" << i + 1 << " m" << i << "\n";
  blocks << "h" << kDepth << " -> m" << kDepth - 1 << "\n";
  for (int i = kDepth - 1; i > 0; --i) blocks << "m" << i << " -> m" << i - 1 << "\n";
  blocks << "m0\n";
  ASSERT_TRUE(Build(blocks.str()));
  EXPECT_EQ(cfg[cfg[cfg.order()[kDepth]].construct].depth, kDepth + 1U);
}

}  // namespace
}  // namespace tincture::spirv
