// Modules that grow in one direction, as assembly. The tests of limits and the scaling benchmark share them.
#ifndef TINCTURE_TEST_UNIT_SHAPES_H_
#define TINCTURE_TEST_UNIT_SHAPES_H_

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace tincture::shapes {

// `lines` for each i below `count`, with # replaced by i and $ by i + 1.
inline std::string Repeat(uint32_t count, std::string_view lines, bool backwards = false) {
  std::string text;
  for (uint32_t step = 0; step < count; ++step) {
    const uint32_t i = backwards ? count - 1 - step : step;
    for (const char c : lines) {
      if (c == '#' || c == '$') {
        text += std::to_string(c == '#' ? i : i + 1);
      } else {
        text += c;
      }
    }
    text += '\n';
  }
  return text;
}

// The same for i = count alone.
inline std::string Last(uint32_t count, std::string_view lines) {
  std::string text;
  for (const char c : lines) text += c == '#' ? std::to_string(count) : std::string(1, c);
  return text + '\n';
}

// A compute shader with a buffer of words. Its body starts with %word, a pointer to the first, and %v0, its value.
struct Source {
  std::string entry_points{};
  std::string modes{};
  std::string names{};
  std::string declarations{};
  std::string variables{};
  std::string body{};
  std::string functions{};

  std::string Text() const {
    return "OpCapability Shader\nOpMemoryModel Logical GLSL450\nOpEntryPoint GLCompute %main \"main\"\n" +
           entry_points + "OpExecutionMode %main LocalSize 1 1 1\n" + modes + names + R"(
OpDecorate %words ArrayStride 4
OpDecorate %Buffer BufferBlock
OpMemberDecorate %Buffer 0 Offset 0
OpDecorate %buffer DescriptorSet 0
OpDecorate %buffer Binding 0
%void = OpTypeVoid
%bool = OpTypeBool
%uint = OpTypeInt 32 0
%words = OpTypeRuntimeArray %uint
%Buffer = OpTypeStruct %words
%p_buffer = OpTypePointer Uniform %Buffer
%p_word = OpTypePointer Uniform %uint
%p_local = OpTypePointer Function %uint
%t_main = OpTypeFunction %void
%t_map = OpTypeFunction %uint %uint
%zero = OpConstant %uint 0
%one = OpConstant %uint 1
%buffer = OpVariable %p_buffer Uniform
)" + declarations +
           "%main = OpFunction %void None %t_main\n%m0 = OpLabel\n" + variables +
           "%word = OpAccessChain %p_word %buffer %zero %zero\n%v0 = OpLoad %uint %word\n" + body +
           "OpReturn\nOpFunctionEnd\n" + functions;
  }
};

inline std::string DependencyChain(uint32_t n) {
  return Source{.body = Repeat(n, "%v$ = OpIAdd %uint %v# %v0") + Last(n, "OpStore %word %v#")}.Text();
}

inline std::string SelectionsWithPhis(uint32_t n) {
  const std::string row = Repeat(n, R"(%c# = OpULessThan %bool %v0 %v#
OpSelectionMerge %m$ None
OpBranchConditional %c# %t# %m$
%t# = OpLabel
%a# = OpIAdd %uint %v# %one
OpBranch %m$
%m$ = OpLabel
%v$ = OpPhi %uint %v# %m# %a# %t#)");
  return Source{.body = row + Last(n, "OpStore %word %v#")}.Text();
}

inline std::string PendingLoads(uint32_t n) {
  return Source{.declarations = Repeat(n + 1, "%k# = OpConstant %uint #"),
                .body = Repeat(n + 1, "%p# = OpAccessChain %p_word %buffer %zero %k#\n%x# = OpLoad %uint %p#") +
                        Repeat(n, "OpStore %p$ %x#")}
      .Text();
}

inline std::string VariablesWithOneName(uint32_t n) {
  return Source{.names = Repeat(n, "OpName %x# \"x\""),
                .variables = Repeat(n, "%x# = OpVariable %p_local Function"),
                .body = Repeat(n, "OpStore %x# %v0") +
                        Repeat(n, "%a# = OpLoad %uint %x#\n%b# = OpIAdd %uint %a# %one\nOpStore %x# %b#") +
                        Repeat(n, "%c# = OpLoad %uint %x#\nOpStore %word %c#")}
      .Text();
}

// %f0 calls %f1, and so on.
inline std::string ChainOfFunctions(uint32_t n) {
  return Repeat(n, R"(%f# = OpFunction %uint None %t_map
%x# = OpFunctionParameter %uint
%b# = OpLabel
%r# = OpFunctionCall %uint %f$ %x#
OpReturnValue %r#
OpFunctionEnd)") +
         Last(n, R"(%f# = OpFunction %uint None %t_map
%x# = OpFunctionParameter %uint
%b# = OpLabel
%slot = OpAccessChain %p_word %buffer %zero %x#
OpStore %slot %one
OpReturnValue %x#
OpFunctionEnd)");
}

inline std::string CallChain(uint32_t n) {
  return Source{.body = "%r = OpFunctionCall %uint %f0 %v0\nOpStore %word %r\n", .functions = ChainOfFunctions(n)}
      .Text();
}

inline std::string WideSwitch(uint32_t n) {
  return Source{.declarations = Repeat(n, "%k# = OpConstant %uint $"),
                .body = "OpSelectionMerge %end None\nOpSwitch %v0 %end\n" + Repeat(n, "# %c#") +
                        Repeat(n, "%c# = OpLabel\nOpBranch %end") + "%end = OpLabel\n%r = OpPhi %uint %zero %m0\n" +
                        Repeat(n, "%k# %c#") + "OpStore %word %r\n"}
      .Text();
}

inline std::string SharedCallTree(uint32_t n) {
  return Source{.entry_points = Repeat(n, "OpEntryPoint GLCompute %e# \"e#\""),
                .modes = Repeat(n, "OpExecutionMode %e# LocalSize 1 1 1"),
                .functions = Repeat(n, R"(%e# = OpFunction %void None %t_main
%l# = OpLabel
%u# = OpFunctionCall %uint %f0 %one
OpReturn
OpFunctionEnd)") + ChainOfFunctions(n)}
      .Text();
}

inline std::string NestedSelections(uint32_t n) {
  return Source{.body = "%c = OpULessThan %bool %one %v0\n" +
                        Repeat(n, "OpSelectionMerge %e# None\nOpBranchConditional %c %m$ %e#\n%m$ = OpLabel") +
                        Repeat(n, "OpStore %word %one\nOpBranch %e#\n%e# = OpLabel", true)}
      .Text();
}

inline std::string NestedLoops(uint32_t n, bool around_a_barrier = false) {
  const std::string heads = Repeat(n, R"(OpBranch %h#
%h# = OpLabel
%x# = OpLoad %uint %word
%c# = OpULessThan %bool %one %x#
OpLoopMerge %e# %k# None
OpBranchConditional %c# %m$ %e#
%m$ = OpLabel)");
  return Source{.declarations = "%workgroup = OpConstant %uint 2\n%semantics = OpConstant %uint 264\n",
                .body = heads + (around_a_barrier ? "OpControlBarrier %workgroup %workgroup %semantics\n" : "") +
                        Repeat(n, "OpStore %word %one\nOpBranch %k#\n%k# = OpLabel\nOpBranch %h#\n%e# = OpLabel", true)}
      .Text();
}

inline std::string NestedSwitches(uint32_t n) {
  return Source{.body = Repeat(n, "OpSelectionMerge %e# None\nOpSwitch %v0 %e# 1 %m$\n%m$ = OpLabel") +
                        Repeat(n, "OpStore %word %one\nOpBranch %e#\n%e# = OpLabel", true)}
      .Text();
}

// Each case falls through to the next.
inline std::string Fallthroughs(uint32_t n) {
  return Source{.body = Last(n, "OpSelectionMerge %c# None\nOpSwitch %v0 %c#") + Repeat(n, "# %c#") +
                        Repeat(n, "%c# = OpLabel\nOpStore %word %one\nOpBranch %c$") + Last(n, "%c# = OpLabel")}
      .Text();
}

// A struct of `parts` at each level, with a constant of it that is stored, and read back at a run-time condition.
inline std::string NestedConstant(uint32_t n, uint32_t parts) {
  std::string level = "%T$ = OpTypeStruct";
  for (uint32_t i = 0; i < parts; ++i) level += " %T#";
  level += "\n%k$ = OpConstantComposite %T$";
  for (uint32_t i = 0; i < parts; ++i) level += " %k#";
  return Source{.declarations = "%T0 = OpTypeStruct %uint\n%k0 = OpConstantComposite %T0 %one\n" + Repeat(n, level) +
                                Last(n, "%p_big = OpTypePointer Private %T#\n%big = OpVariable %p_big Private %k#") +
                                "%p_leaf = OpTypePointer Private %uint\n",
                .body = "%leaf = OpAccessChain %p_leaf %big" + Repeat(n + 1, " %zero") +
                        "%old = OpLoad %uint %leaf\nOpStore %leaf %v0\n%new = OpLoad %uint %leaf\n"
                        "%sum = OpIAdd %uint %old %new\nOpStore %word %sum\n"}
      .Text();
}

struct Shape {
  std::string_view name;
  std::string (*make)(uint32_t);
  uint32_t largest;  // About 200,000 instructions, or 20,000 blocks, functions or variables.
};

inline constexpr std::array<Shape, 8> kShapes = {{
    {"dependency chain", DependencyChain, 200000},
    {"selections with phis", SelectionsWithPhis, 10000},
    {"pending loads", PendingLoads, 50000},
    {"variables with one name", VariablesWithOneName, 20000},
    {"call chain", CallChain, 20000},
    {"wide switch", WideSwitch, 16000},  // SPIR-V allows 16,383 cases.
    {"fallthroughs", Fallthroughs, 16000},
    {"shared call tree", SharedCallTree, 10000},
}};

}  // namespace tincture::shapes

#endif  // TINCTURE_TEST_UNIT_SHAPES_H_
