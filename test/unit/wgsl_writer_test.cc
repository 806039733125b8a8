// The WGSL writer's numbers, names and limits. test/golden/wgsl pins its look, and test/run/wgsl its meaning.
#include <gtest/gtest.h>

#include <bit>
#include <cstdlib>
#include <limits>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "unit/ir_fixture.h"
#include "wgsl/writer/names/identifiers.h"
#include "wgsl/writer/names/names.h"
#include "wgsl/writer/output.h"
#include "wgsl/writer/write.h"

namespace tincture::wgsl {
namespace {

using ir::ValueId;

std::string Spelled(float value) {
  Output out(16);
  out.Float(value, true);
  return std::string(out.View(0, out.size()));
}

TEST(WgslFloat, IsShort) {
  EXPECT_EQ(Spelled(0), "0.0");
  EXPECT_EQ(Spelled(-2), "-2.0");
  EXPECT_EQ(Spelled(0.1F), "0.1");
  EXPECT_EQ(Spelled(0.0001F), "0.0001");
  EXPECT_EQ(Spelled(1e-5F), "1e-5");
  EXPECT_EQ(Spelled(3.14159265F), "3.1415927");
  EXPECT_EQ(Spelled(16777216), "16777216.0");
  EXPECT_EQ(Spelled(1.5e20F), "1.5e20");
  EXPECT_EQ(Spelled(std::numeric_limits<float>::denorm_min()), "1e-45");
  EXPECT_EQ(Spelled(std::numeric_limits<float>::max()), "0x1.fffffep+127");
}

TEST(WgslFloat, ReadsBackAsFloatAndAsDouble) {
  // The first is the one float whose shortest digits round to its neighbour by way of a double.
  std::vector<uint32_t> samples = {0x15AE43FD, 0x7F7FFFFE, 0x007FFFFF};
  for (uint32_t bits = 1; bits < 0x7F800000; bits += 104729) samples.push_back(bits);
  for (uint32_t exponent = 1; exponent < 255; ++exponent) samples.push_back(exponent << 23);
  for (const uint32_t bits : samples) {
    const auto value = std::bit_cast<float>(bits);
    const std::string text = Spelled(value);
    ASSERT_EQ(std::strtof(text.c_str(), nullptr), value) << text;
    ASSERT_EQ(static_cast<float>(std::strtod(text.c_str(), nullptr)), value) << text;
    ASSERT_LE(std::strtod(text.c_str(), nullptr), std::numeric_limits<float>::max()) << text;
  }
}

TEST(WgslMinify, KeepsTokensApart) {
  std::string text = "var a: array<f32, 2> = f(\n  b - -c,\n  d / *p,\n);\n";
  Minify(text);
  EXPECT_EQ(text, "var a:array<f32,2> =f(b- -c,d/ *p);");
}

TEST(WgslNames, LoseTheirMangling) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"_fine_1", "_fine_1"},
      {"light(vf3;f1;", "light"},
      {"@main(struct-In-vf41;", "main"},
      {"in.var.TEXCOORD0", "TEXCOORD0"},
      {"type.ConstantBuffer.Scene", "Scene"},
      {"$Globals", "Globals"},
      {"<glam::Vec3 as core::ops::Add<f32>>::add", "add"},
      {"sky::march::<u32>::{closure#0}", "march"},
      {"a[0].b c", "a_0_b_c"},
      {"__x", "x"},
      {"2d", "_2d"},
      {"_", ""},
      {"größe", "größe"},
      {"a\xE2\x80\xAE\xFF*/\nb", "a_b"},
  };
  std::string scratch;
  for (const auto& [raw, clean] : cases) EXPECT_EQ(CleanName(raw, scratch), clean);
}

TEST(WgslNames, AvoidReservedWordsAndEachOther) {
  Names names(NameStyle::kKept, 4);
  const auto claim = [&](std::string_view wish, Scope scope) {
    return std::string(names.Text(names.Claim(wish, "role", scope)));
  };
  EXPECT_EQ(claim("filter", Scope::kModule), "filter_");
  EXPECT_EQ(claim("textureSample", Scope::kModule), "textureSample_");
  EXPECT_EQ(claim("x_1", Scope::kModule), "x_1");
  EXPECT_EQ(claim("?", Scope::kModule), "role");
  names.BeginFunction();
  const uint32_t scope = names.OpenScope();
  EXPECT_EQ(claim("x", Scope::kLocal), "x");
  EXPECT_EQ(claim("x", Scope::kLocal), "x_2");
  names.CloseScope(scope);
  EXPECT_EQ(claim("x", Scope::kLocal), "x");
  names.BeginStruct();
  EXPECT_EQ(claim("x", Scope::kMember), "x");
  EXPECT_EQ(claim("length", Scope::kMember), "length");
  EXPECT_EQ(claim("type", Scope::kMember), "type_");
}

TEST(WgslNames, WithANumberAvoidTypesAndEachOther) {
  // In a small module, larger numbers go by way of the hash table.
  for (const size_t values : {4, 1000}) {
    Names wished(NameStyle::kKept, values);
    EXPECT_EQ(wished.Text(wished.Claim("i32", "role", Scope::kModule)), "i32_");
    EXPECT_EQ(wished.Text(wished.Claim("t0", "role", Scope::kModule)), "t0");
    EXPECT_EQ(wished.Text(wished.Claim("t01", "role", Scope::kModule)), "t01");
    EXPECT_EQ(wished.Text(wished.ClaimNumbered(Numbered::kTemporary)), "t0_1");
    EXPECT_EQ(wished.Text(wished.ClaimNumbered(Numbered::kTemporary)), "t1");
    EXPECT_EQ(wished.Text(wished.Claim("t1", "role", Scope::kModule)), "t1_1");

    Names counted(NameStyle::kKept, values);
    for (int i = 0; i < 100; ++i) {
      const std::string_view name = counted.Text(counted.ClaimNumbered(Numbered::kCounter));
      EXPECT_EQ(HowReserved(name), Reserved::kNo) << name;
    }
  }
}

TEST(WgslNames, StayDistinctInBulk) {
  for (const NameStyle style : {NameStyle::kKept, NameStyle::kByRole, NameStyle::kShortest}) {
    Names names(style, 4);
    std::set<std::string> seen;
    for (int i = 0; i < 20000; ++i) {
      const std::string name(names.Text(names.Claim("same", "role", i % 2 == 0 ? Scope::kModule : Scope::kLocal)));
      ASSERT_EQ(HowReserved(name), Reserved::kNo) << name;
      ASSERT_TRUE(seen.insert(name).second) << name;
    }
  }
}

class WgslWrite : public testing::Test {
 protected:
  // The text, or the code of the diagnostic.
  std::string Text() {
    EXPECT_EQ(b.Verdict(), "ok");
    Diagnostics diagnostics;
    const std::string text = Write(module, options, diagnostics, &names);
    return diagnostics.failed() ? diagnostics.Take()[0].code : text;
  }
  void Keep(ValueId value) { b.Store(b.Variable(ir::Space::kPrivate, b.TypeOf(value)), value); }

  ir::Module module;
  ir::Shader b{module};
  Options options;
  ir::OutputNames names;
};

TEST_F(WgslWrite, PrintsASharedConstantOnce) {
  ValueId table = b.Number(ir::kVec2F, 1.5);
  for (int level = 0; level < 20; ++level) table = b.Construct(module.types.Array(b.TypeOf(table), 2), {table, table});
  Keep(table);
  const std::string text = Text();
  EXPECT_NE(text.find("array(table_18, table_18)"), std::string::npos) << text;
  EXPECT_LT(text.size(), 2000U);
}

TEST_F(WgslWrite, StopsAtTheOutputLimit) {
  for (int i = 0; i < 100; ++i) Keep(b.U32(1));
  options.limits.max_output_bytes = 1000;
  EXPECT_EQ(Text(), "limit");
}

TEST_F(WgslWrite, RefusesLoopsNestedTooDeeply) {
  for (int level = 0; level < 70; ++level) b.Open();
  for (int level = 0; level < 70; ++level) b.Loop(b.Close());
  EXPECT_EQ(Text(), "unsupported");
}

TEST_F(WgslWrite, KeepsWhatTheHostSetsByName) {
  const ValueId by_name = b.AddOverride(ir::kU32, module.AddName("base_vertex"), b.U32(0));
  b.AddOverride(ir::kU32, module.AddName("unused"), b.U32(0));
  b.AddOverride(ir::kU32, module.AddName("by_id"), b.U32(0));
  module.overrides[ir::OverrideId{3}].spec_id = 7;
  Keep(by_name);
  options.minify = true;
  EXPECT_EQ(Text(),
            "override base_vertex:u32=0u;@id(7)override A:u32=0u;var<private>B:u32;"
            "@compute@workgroup_size(1)fn main(){B=base_vertex;}");
  options.rename_all = true;
  Text();
  EXPECT_EQ(names.entry_points, std::vector<std::string>{"A"});
  EXPECT_EQ(names.overrides[ir::OverrideId{1}], "B");
  EXPECT_EQ(names.overrides[ir::OverrideId{2}], "");
}

}  // namespace
}  // namespace tincture::wgsl
