// The public calls, in C++ and in C.
#include <gtest/gtest.h>

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "cli/files.h"
#include "input/words.h"
#include "spirv_tools/spirv_tools.h"
#include "tincture/tincture.h"
#include "tincture/tincture_c.h"

namespace tincture {
namespace {

std::vector<uint32_t> Blur() {
  std::string text;
  EXPECT_EQ(cli::ReadFile(TINCTURE_TEST_DIR "/../examples/shaders/blur.spvasm", size_t{1} << 20, text), "");
  Diagnostic error;
  return spirv_tools::Assemble(text, error).value_or(std::vector<uint32_t>());
}

auto Own(TinctureResult* result) {
  return std::unique_ptr<TinctureResult, void (*)(TinctureResult*)>(result, tincture_result_destroy);
}

auto MakeOptions() {
  return std::unique_ptr<TinctureOptions, void (*)(TinctureOptions*)>(tincture_options_create(),
                                                                      tincture_options_destroy);
}

TEST(Api, TakesEitherByteOrderAndPadding) {
  std::vector<uint32_t> words = Blur();
  const Result plain = Translate(words);
  ASSERT_TRUE(plain.ok);
  words.resize(words.size() + 3);
  EXPECT_EQ(Translate(words).text, plain.text);
  std::ranges::transform(words, words.begin(), input::SwapBytes);
  EXPECT_EQ(Translate(words).text, plain.text);
}

TEST(Api, RefusesEveryPrefixWithAnErrorAndNoOutput) {
  const std::vector<uint32_t> words = Blur();
  for (size_t size = 0; size < words.size(); ++size) {
    const std::vector<uint32_t> prefix(words.begin(), words.begin() + static_cast<ptrdiff_t>(size));
    const Result result = Translate(prefix);
    ASSERT_FALSE(result.ok) << size;
    ASSERT_EQ(result.text, "");
    ASSERT_EQ(result.diagnostics.back().severity, Severity::kError);
  }
}

TEST(Api, KeepsToTheInputLimit) {
  const std::vector<uint32_t> words = Blur();
  Options options;
  options.limits.max_input_bytes = static_cast<uint32_t>(words.size() * 4);
  EXPECT_TRUE(Translate(words, options).ok);
  --options.limits.max_input_bytes;
  EXPECT_EQ(Translate(words, options).diagnostics.at(0).code, "limit");
}

TEST(CApi, GivesWhatCppGives) {
  const std::vector<uint32_t> words = Blur();
  const auto plain = Own(tincture_translate(words.data(), words.size(), nullptr));
  size_t size = 0;
  EXPECT_EQ(tincture_result_ok(plain.get()), 1);
  EXPECT_EQ(tincture_result_text(plain.get(), &size), Translate(words).text);
  EXPECT_EQ(size, Translate(words).text.size());
  EXPECT_STREQ(tincture_result_reflection(plain.get()), "");

  const auto options = MakeOptions();
  EXPECT_EQ(tincture_options_set(options.get(), "format", "spirv"), nullptr);
  EXPECT_EQ(tincture_options_set(options.get(), "reflect", "true"), nullptr);
  Options same;
  same.format = Format::kSpirv;
  same.reflect = true;
  const Result expected = Translate(words, same);
  const auto result = Own(tincture_translate_bytes(words.data(), words.size() * 4, options.get()));
  const uint32_t* const output = tincture_result_words(result.get(), &size);
  EXPECT_EQ(std::vector<uint32_t>(output, output + size), expected.words);
  EXPECT_EQ(tincture_result_reflection(result.get()), ToJson(expected.reflection));
}

TEST(CApi, ReportsBadOptionsAndInput) {
  const auto options = MakeOptions();
  EXPECT_STREQ(tincture_options_set(options.get(), "speed", "1"), "there is no option 'speed'");
  EXPECT_NE(tincture_options_set(options.get(), "minify", nullptr), nullptr);

  for (const std::string_view bytes : {std::string_view(), std::string_view("OpCapability Shader")}) {
    const auto result = Own(tincture_translate_bytes(bytes.data(), bytes.size(), options.get()));
    EXPECT_EQ(tincture_result_ok(result.get()), 0);
    EXPECT_EQ(tincture_result_diagnostic_count(result.get()), 1U);
    EXPECT_STREQ(tincture_result_diagnostic_text(result.get(), 0, TINCTURE_DIAGNOSTIC_SEVERITY), "error");
    EXPECT_STREQ(tincture_result_diagnostic_text(result.get(), 0, TINCTURE_DIAGNOSTIC_CODE), "invalid");
    EXPECT_STREQ(tincture_result_diagnostic_text(result.get(), 1, TINCTURE_DIAGNOSTIC_CODE), "");
    EXPECT_STREQ(tincture_result_diagnostic_text(result.get(), 0, -1), "");
  }
}

TEST(CApi, SaysWhereAnErrorIs) {
  std::vector<uint32_t> words = Blur();
  words[words.size() - 2] = 0xFF00FD;  // The last OpReturn, now longer than the module.
  const auto result = Own(tincture_translate(words.data(), words.size(), nullptr));
  EXPECT_EQ(tincture_result_diagnostic_number(result.get(), 0, TINCTURE_DIAGNOSTIC_WORD_OFFSET), words.size() - 2);
  EXPECT_STREQ(tincture_result_diagnostic_text(result.get(), 0, TINCTURE_DIAGNOSTIC_FUNCTION), "main");
}

}  // namespace
}  // namespace tincture
