// The IR's parser, printer and libraries. test/round_trip.cc checks them on real shaders.
#include <gtest/gtest.h>

#include <fstream>
#include <sstream>
#include <string>

#include "ir/text/fields.h"
#include "ir/text/parse.h"
#include "ir/text/print.h"
#include "ir/verify/verify.h"
#include "polyfill/library.h"

namespace tincture::ir {
namespace {

// The text as the printer gives it, or the parser's error.
std::string Reprinted(std::string_view text) {
  Module module;
  const std::string error = Parse(text, module);
  return error.empty() ? Print(module) : error;
}

// The same for the one statement of a function with some parameters.
std::string ReprintedStatement(const std::string& statement) {
  const std::string text =
      Reprinted("fn @f(%u: u32, %v: vec2i, %x: f32, %p: ptr<function, u64>) {\n" + statement + "\n}");
  const size_t start = text.find("\n  ");
  return start == std::string::npos ? text : text.substr(start + 3, text.size() - start - 6);
}

TEST(IrText, TheExampleInTheDocsVerifies) {
  std::ostringstream page;
  page << std::ifstream(TINCTURE_TEST_DIR "/../docs/ir.md").rdbuf();
  const size_t start = page.str().find("```") + 3;
  const std::string example = page.str().substr(start, page.str().find("```", start) - start);
  Module module;
  ASSERT_EQ(Parse(example, module), "");
  Diagnostics diagnostics;
  EXPECT_TRUE(Verify(module, diagnostics));
  EXPECT_TRUE(module.MayHave(Feature::kDivergentDerivatives));
  EXPECT_EQ(Reprinted(Print(module)), Print(module));
}

TEST(IrText, NumbersTakeTheirTypeFromTheirPlace) {
  EXPECT_EQ(ReprintedStatement("%a = %v + -1"), "%a = %v + vec2i(-1i)");
  EXPECT_EQ(ReprintedStatement("%a = %v >> 31"), "%a = %v >> vec2u(31u)");
  EXPECT_EQ(ReprintedStatement("%a = 1e-3 * %x"), "%a = 0.001f * %x");
  EXPECT_EQ(ReprintedStatement("%a = ExtractBits(%v, 1, 0x1f)"), "%a = ExtractBits(%v, 1u, 31u)");
  EXPECT_EQ(ReprintedStatement("Store(%p, 0xFFFFFFFFFFFFFFFF)"), "Store(%p, 18446744073709551615u64)");
  EXPECT_EQ(ReprintedStatement("%a = Select(0, %u, %x < 2)"), "%a = Select(0u, %u, %x < 2f)");
}

TEST(IrText, OperatorsHavePrecedence) {
  EXPECT_EQ(ReprintedStatement("%a = %u | %u << 1 + %u % 2"), "%a = %u | (%u << (1u + (%u % 2u)))");
  EXPECT_EQ(ReprintedStatement("%a = %u - 1 -\n 2"), "%a = (%u - 1u) - 2u");
  EXPECT_EQ(ReprintedStatement("%a = -%v.x < 0 & !(%x == %x)"), "%a = (-%v.x < 0i) & !(%x == %x)");
}

TEST(IrText, OddValuesAndNamesSurvive) {
  for (const char* statement :
       {"%a = Max(bits<f32>(0x7fc00001), -0f)", "%a = 1e-45f + 3.4028235e+38f", "%a = Negate(1i)",
        "%a = 5e-324f64 + bits<f64>(0xfff0000000000000)", "%a = -128i8 + 127i8", "%a = Construct<vec2u>(1u, 2u)",
        R"(%"1 \x22\x0a" = %v.yxy)", "%u'2 = Bitcast<f32>(%u)", "Store#volatile#64(%p, 1u64)",
        "Fence#storage#release#in_subgroup()"}) {
    EXPECT_EQ(ReprintedStatement(statement), statement);
  }
}

TEST(IrText, ErrorsNameTheLine) {
  EXPECT_EQ(ReprintedStatement("\n%a = %b"), "line 3: %b is not declared");
  EXPECT_EQ(ReprintedStatement("%a = %u + -1"), "line 2: -1 is not a value of u32");
  EXPECT_EQ(ReprintedStatement("%a = 1 + 2"), "line 2: the number 1 needs a suffix here, such as u, i or f");
  EXPECT_EQ(ReprintedStatement("%a = %u & %u | %u"), "line 2: mixing '&' and '|' needs parentheses");
  EXPECT_EQ(ReprintedStatement("%a = Minimum(%u)"), "line 2: there is no type or operation 'Minimum' of this form");
  EXPECT_EQ(ReprintedStatement("%a = " + std::string(5000, '(')), "line 2: this is nested too deeply");
  EXPECT_EQ(Reprinted("global %a: ptr<private, u32> {colour: 1}"), "line 1: there is no field 'colour' here");
  EXPECT_EQ(Reprinted("struct $A { a: $A }"), "line 1: $A depends on itself");
  EXPECT_EQ(Reprinted("const %a = 1u\nglobl %b: u32"), "line 2: expected a declaration, not 'globl %b: u32'");
  EXPECT_EQ(Reprinted("const %a = 1u\nconst %a = 2u"), "line 2: %a is declared twice");
}

TEST(IrText, NoPrefixOfATextCrashesTheParser) {
  const std::string text = R"(struct $S { "a": array<u32, 2> }
global %g: ptr<private, $S> {origin: {name: "g", members: [{offset: 4}]}}
fn @f<T>(%a: T) -> T { switch %a { case -1, default { return %a } } }
fn @main() { if true { Store#volatile(%g.a[1], @f(1u)) } else if false { loop { } continuing { break_if true } } }
entry compute @main as "m" {workgroup_size: [2u]})";
  for (size_t size = 0; size < text.size(); ++size) EXPECT_NE(Reprinted(text.substr(0, size)), Reprinted(text));
  EXPECT_TRUE(Reprinted(text).starts_with("struct $S"));
}

struct Anything {
  template <class T>
  operator T() const {  // NOLINT(google-explicit-constructor)
    return T();
  }
};

template <class Record, class... Members>
constexpr size_t CountMembers() {
  if constexpr (requires { Record{Members()..., Anything()}; }) return CountMembers<Record, Members..., Anything>();
  return sizeof...(Members);
}

template <class Record>
size_t CountUnlisted() {
  size_t count = CountMembers<Record>();
  text::Describe(std::type_identity<Record>(), [&](std::string_view, auto) { --count; });
  return count;
}

// If this fails, add the new field to src/ir/text/fields.h.
TEST(IrText, EveryFieldIsListed) {
  EXPECT_EQ(CountUnlisted<Texture>(), 0U);
  EXPECT_EQ(CountUnlisted<Io>(), 0U);
  EXPECT_EQ(CountUnlisted<HostMember>(), 0U);
  EXPECT_EQ(CountUnlisted<Origin>(), 0U);
  EXPECT_EQ(CountUnlisted<FrozenConstant>(), 0U);
  EXPECT_EQ(CountUnlisted<Member>(), 2U);      // Its name and type.
  EXPECT_EQ(CountUnlisted<Global>(), 1U);      // Its value.
  EXPECT_EQ(CountUnlisted<Override>(), 1U);    // Its value.
  EXPECT_EQ(CountUnlisted<Mode>(), 1U);        // Its source.
  EXPECT_EQ(CountUnlisted<EntryPoint>(), 3U);  // Its name, stage and function.
  // A function has constructors, so its members cannot be counted. This stops compiling if it gains one.
  [[maybe_unused]] const auto& [name, result, body, source, callees, params, locals] = Function();
}

constexpr polyfill::Library kSample("sample", R"(
  const %table = array<u32, 2>(3, 5)
  fn @pick(%i: u32) -> u32 { return @twice(%table[%i]) }
  fn @twice<T>(%x: T) -> T { return %x << 1 }
  fn @broken() { Nonsense() })");

TEST(Library, AddsOnlyWhatIsNeededAndOnlyOnce) {
  Module module;
  Builder builder(module);
  const FunctionId pick = kSample.Function(builder, "pick");
  EXPECT_EQ(kSample.Function(builder, "pick", kF32), pick);
  EXPECT_NE(kSample.Function(builder, "twice", kU32), kSample.Function(builder, "twice", VectorOf(kI32, 2)));
  EXPECT_FALSE(module.fault);
  EXPECT_EQ(Print(module), R"(const %table'c1 = array<u32, 2>(3u, 5u)

fn @twice(%x: u32) -> u32 {
  return %x << 1u
}

fn @pick(%i: u32) -> u32 {
  return @twice(%table'c1[%i])
}

fn @twice'2(%x: vec2i) -> vec2i {
  return %x << vec2u(1u)
}
)");
}

TEST(Library, AMistakeIsAFault) {
  Module module;
  Builder builder(module);
  kSample.Function(builder, "broken");
  EXPECT_TRUE(module.Text(module.fault).starts_with("the library 'sample', line 5: "));
}

}  // namespace
}  // namespace tincture::ir
