// The promises for untrusted input: each limit, small inputs that would blow up, a small stack, and many threads.
#include <gtest/gtest.h>
#include <pthread.h>

#include <cstdint>
#include <string>
#include <thread>
#include <vector>

#include "shapes.h"
#include "spirv_tools/spirv_tools.h"
#include "tincture/tincture.h"

namespace tincture {
namespace {

using Words = std::vector<uint32_t>;

// Frames are several times larger under a sanitizer, and without optimisation.
#ifdef NDEBUG
constexpr size_t kStackBytes = size_t{256} << 10;
#else
constexpr size_t kStackBytes = size_t{2} << 20;
#endif

Words Assemble(const std::string& text) {
  Diagnostic error;
  Words words = spirv_tools::Assemble(text, error).value_or(Words{});
  EXPECT_FALSE(words.empty()) << error.message;
  return words;
}

// "ok", or the first error's code and help.
std::string Outcome(const Result& result) {
  for (const Diagnostic& diagnostic : result.diagnostics) {
    if (diagnostic.severity == Severity::kError) return diagnostic.code + ": " + diagnostic.help;
  }
  return result.ok ? "ok" : "no error";
}

Result TranslateOnSmallStack(const Words& words, const Options& options) {
  struct Job {
    const Words& words;
    const Options& options;
    Result result;
  } job{words, options, {}};
  const auto run = [](void* pointer) -> void* {
    Job& own = *static_cast<Job*>(pointer);
    own.result = Translate(own.words, own.options);
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_t thread{};
  pthread_attr_init(&attributes);
  EXPECT_EQ(pthread_attr_setstacksize(&attributes, kStackBytes), 0);
  EXPECT_EQ(pthread_create(&thread, &attributes, run, &job), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
  return job.result;
}

class Limit : public testing::TestWithParam<Format> {
 protected:
  Limit() { options_.format = GetParam(); }
  std::string Try(const Words& words) const { return Outcome(TranslateOnSmallStack(words, options_)); }

  // The words pass at `enough`, and are refused by name at `too_little`.
  void ExpectEdge(const Words& words, uint32_t Limits::* limit, const std::string& name, size_t enough,
                  size_t too_little) {
    options_.limits.*limit = static_cast<uint32_t>(enough);
    EXPECT_EQ(Try(words), "ok");
    options_.limits.*limit = static_cast<uint32_t>(too_little);
    EXPECT_EQ(Try(words), "limit: raise the limit " + name);
  }

  Options options_;
};

INSTANTIATE_TEST_SUITE_P(Formats, Limit, testing::Values(Format::kWgsl, Format::kSpirv),
                         [](const auto& format) { return format.param == Format::kWgsl ? "Wgsl" : "Spirv"; });

TEST_P(Limit, InputBytes) {
  const Words words = Assemble(shapes::DependencyChain(10));
  ExpectEdge(words, &Limits::max_input_bytes, "max_input_bytes", words.size() * 4, (words.size() * 4) - 1);
}

TEST_P(Limit, IdBound) {
  Words words = Assemble(shapes::DependencyChain(10));
  ExpectEdge(words, &Limits::max_id_bound, "max_id_bound", words[3], words[3] - 1);
  options_.limits = {};
  words[3] = UINT32_MAX;
  EXPECT_EQ(Try(words), "limit: raise the limit max_id_bound");
}

TEST_P(Limit, NestingDepth) {
  EXPECT_EQ(Try(Assemble(shapes::NestedSelections(5000))), "limit: raise the limit max_nesting_depth");
  ExpectEdge(Assemble(shapes::NestedSelections(20)), &Limits::max_nesting_depth, "max_nesting_depth", 22, 19);
}

TEST_P(Limit, TypeDepth) {
  EXPECT_EQ(Try(Assemble(shapes::NestedConstant(5000, 1))), "limit: raise the limit max_type_depth");
  EXPECT_EQ(Try(Assemble(shapes::NestedConstant(Limits{}.max_type_depth - 4, 1))), "ok");
  ExpectEdge(Assemble(shapes::NestedConstant(10, 1)), &Limits::max_type_depth, "max_type_depth", 14, 9);
}

// Each selection builds on the pointer before it, and a walk recurses through them all.
TEST_P(Limit, PointerDepth) {
  std::string text = R"(OpCapability Shader
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main"
    OpExecutionMode %main LocalSize 1 1 1
    %void = OpTypeVoid
    %fn = OpTypeFunction %void
    %bool = OpTypeBool
    %pointer = OpTypePointer Private %bool
    %p0 = OpVariable %pointer Private
    %other = OpVariable %pointer Private
    %main = OpFunction %void None %fn
    %entry = OpLabel
    %picks = OpLoad %bool %other
  )";
  for (int i = 0; i < 5000; ++i) {
    text += "%p" + std::to_string(i + 1) + " = OpSelect %pointer %picks %p" + std::to_string(i) + " %other\n";
  }
  EXPECT_EQ(Try(Assemble(text + "OpStore %p5000 %picks OpReturn OpFunctionEnd")),
            "limit: raise the limit max_type_depth");
}

TEST_P(Limit, Instructions) {
  ExpectEdge(Assemble(shapes::DependencyChain(1000)), &Limits::max_instructions, "max_instructions", 1100, 900);
}

TEST_P(Limit, OutputBytes) {
  const Words words = Assemble(shapes::DependencyChain(1000));
  const Result result = Translate(words, options_);
  const size_t size = result.text.size() + (result.words.size() * 4);
  ExpectEdge(words, &Limits::max_output_bytes, "max_output_bytes", size, size - 1);
}

TEST_P(Limit, AConstantThatDoublesStaysSmallOrIsRefused) {
  const Result result = Translate(Assemble(shapes::NestedConstant(20, 2)), options_);
  EXPECT_EQ(Outcome(result), "ok");
  EXPECT_LT(result.text.size() + result.words.size(), 10000U);
  EXPECT_EQ(Try(Assemble(shapes::NestedConstant(40, 2))), "unsupported: ");
}

TEST_P(Limit, TheDeepestNestingFitsASmallStack) {
  const uint32_t depth = Limits{}.max_nesting_depth - 2;
  EXPECT_EQ(Try(Assemble(shapes::NestedSelections(depth))), "ok");
  // WGSL compilers take no such depth of these.
  const std::string outcome = GetParam() == Format::kWgsl ? "unsupported: " : "ok";
  EXPECT_EQ(Try(Assemble(shapes::NestedLoops(depth))).substr(0, outcome.size()), outcome);
  EXPECT_EQ(Try(Assemble(shapes::NestedLoops(depth, true))).substr(0, outcome.size()), outcome);
  EXPECT_EQ(Try(Assemble(shapes::NestedSwitches(depth))).substr(0, outcome.size()), outcome);
}

TEST_P(Limit, LongShapesFitASmallStack) {
  options_.reflect = true;
  for (const shapes::Shape& shape : shapes::kShapes) {
    EXPECT_EQ(Try(Assemble(shape.make(shape.largest / 5))), "ok") << shape.name;
  }
}

TEST_P(Limit, ASharedCallTreeIsNotWalkedForEachEntryPoint) {
  options_.reflect = true;
  options_.limits.max_instructions = 20000;
  const Result result = Translate(Assemble(shapes::SharedCallTree(500)), options_);
  ASSERT_EQ(Outcome(result), "ok");
  EXPECT_EQ(result.reflection.entry_points.back().resources.size(), 1U);
}

TEST(Threads, TranslateAtOnceAndAgree) {
  std::vector<Words> modules;
  modules.reserve(shapes::kShapes.size());
  for (const shapes::Shape& shape : shapes::kShapes) modules.push_back(Assemble(shape.make(50)));
  const auto translate_all = [&] {
    std::string all;
    for (const Format format : {Format::kWgsl, Format::kSpirv, Format::kIr}) {
      Options options;
      options.format = format;
      options.reflect = true;
      for (const Words& words : modules) {
        const Result result = Translate(words, options);
        EXPECT_TRUE(result.ok);
        all += result.text + ToJson(result.reflection);
        for (const uint32_t word : result.words) all += std::to_string(word);
      }
    }
    return all;
  };
  std::vector<std::string> outputs(4);
  std::vector<std::thread> threads;
  threads.reserve(outputs.size());
  for (std::string& output : outputs) threads.emplace_back([&] { output = translate_all(); });
  for (std::thread& thread : threads) thread.join();
  EXPECT_EQ(outputs, std::vector(outputs.size(), translate_all()));
}

}  // namespace
}  // namespace tincture
