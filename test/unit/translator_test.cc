// The reusable translator: its results, its allocations and the memory that it holds.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>
#include <span>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "base/pool.h"
#include "input/decode.h"
#include "spirv_tools/spirv_tools.h"
#include "tincture/tincture.h"
#include "tincture/tincture_c.h"
#include "unit/command_fixture.h"
#include "unit/shapes.h"

namespace {
thread_local size_t allocation_count = 0;
}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
void* operator new(size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++allocation_count;
  return std::malloc(size == 0 ? 1 : size);
}
void* operator new(size_t size) {
  void* const memory = operator new(size, std::nothrow);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, size_t /*size*/) noexcept { std::free(memory); }
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

namespace tincture {
namespace {

class ReusedTranslator : public Command {
 protected:
  using Words = std::vector<uint32_t>;

  Words Compile(const std::string& path) {
    Succeeds("glslangValidator -V " TINCTURE_TEST_DIR "/" + path + " -o a.spv");
    return input::Decode(Read("a.spv")).words;
  }
  static Words Assemble(std::string_view text) {
    Diagnostic error;
    return spirv_tools::Assemble(text, error).value_or(Words());
  }
  template <class Call>
  static size_t AllocationsOf(Call call) {
    const size_t before = allocation_count;
    EXPECT_TRUE(call().ok);
    return allocation_count - before;
  }
  static std::string AllOf(const Result& result) {
    std::string text = result.text + ToJson(result.reflection) + testing::PrintToString(result.words);
    for (const Diagnostic& each : result.diagnostics) text += each.message + std::to_string(each.word_offset);
    return text;
  }

  Translator translator;
};

TEST_F(ReusedTranslator, AllocatesOnlyItsResultWhenWarm) {
  std::vector<Words> modules;
  for (const char* path : {"../examples/shaders/triangle.vert", "../examples/shaders/blur.frag",
                           "shaders/features/load-before-barrier.comp", "shaders/features/switch-fallthrough.comp"}) {
    modules.push_back(Compile(path));
  }
  for (const auto make : {shapes::DependencyChain, shapes::SelectionsWithPhis, shapes::WideSwitch}) {
    modules.push_back(Assemble(make(300)));
  }
  for (const Words& words : modules) translator.Translate(words);
  for (size_t i = 0; i < modules.size(); ++i) {
    EXPECT_EQ(AllocationsOf([&] { return translator.Translate(modules[i]); }), 1U) << i;
  }
  EXPECT_GT(AllocationsOf([&] { return Translate(modules.back()); }), 1U);
}

TEST_F(ReusedTranslator, GivesTheResultsOfFreshCallsAlsoAfterARefusal) {
  const Words vertex = Compile("../examples/shaders/triangle.vert");
  const Words fragment = Compile("../examples/shaders/triangle.frag");
  const Words large = Assemble(shapes::SelectionsWithPhis(200));
  const Words cut(large.begin(), large.end() - 500);
  const Words refused = Assemble(kRefused);
  Options options;
  options.reflect = true;
  for (const Format format : {Format::kWgsl, Format::kSpirv, Format::kWgsl}) {
    options.format = format;
    for (const Words* words : {&large, &cut, &vertex, &refused, &fragment}) {
      const Result result = translator.Translate(*words, options);
      EXPECT_EQ(result.ok, words != &cut && words != &refused);
      EXPECT_EQ(AllOf(result), AllOf(Translate(*words, options)));
      EXPECT_EQ(AllOf(translator.Link(*words, fragment, options)), AllOf(Link(*words, fragment, options)));
    }
  }
  EXPECT_LT(AllocationsOf([&] { return translator.Link(vertex, fragment); }),
            AllocationsOf([&] { return Link(vertex, fragment); }));
}

TEST_F(ReusedTranslator, HoldsNoMoreForMoreCallsAndCanLetGo) {
  const Words words = Assemble(shapes::SelectionsWithPhis(200));
  EXPECT_EQ(translator.HeldBytes(), 0U);
  const std::string text = translator.Translate(words).text;
  const size_t held = translator.HeldBytes();
  EXPECT_GT(held, 0U);
  for (int i = 0; i < 3; ++i) translator.Translate(words);
  EXPECT_EQ(translator.HeldBytes(), held);

  Translator moved = std::move(translator);
  std::thread([&] { EXPECT_EQ(moved.Translate(words).text, text); }).join();
  EXPECT_EQ(moved.HeldBytes(), held);
  moved.Release();
  EXPECT_EQ(moved.HeldBytes(), 0U);
  EXPECT_EQ(moved.Translate(words).text, text);
}

TEST_F(ReusedTranslator, ServesTheCApi) {
  const Words vertex = Compile("../examples/shaders/triangle.vert");
  const Words fragment = Compile("../examples/shaders/triangle.frag");
  const std::shared_ptr<TinctureTranslator> owner(tincture_translator_create(), tincture_translator_destroy);
  TinctureTranslator* const c = owner.get();
  const auto text_of = [&](TinctureResult* result) {
    const std::shared_ptr<TinctureResult> kept(result, tincture_result_destroy);
    EXPECT_GT(tincture_translator_held_bytes(c), 0U);
    tincture_translator_release(c);
    EXPECT_EQ(tincture_translator_held_bytes(c), 0U);
    return std::string(tincture_result_text(result, nullptr));
  };
  const std::string alone = Translate(vertex).text;
  const std::string linked = Link(vertex, fragment).text;
  ASSERT_NE(linked, "");
  EXPECT_EQ(text_of(tincture_translator_translate(c, vertex.data(), vertex.size(), nullptr)), alone);
  EXPECT_EQ(text_of(tincture_translator_translate_bytes(c, vertex.data(), vertex.size() * 4, nullptr)), alone);
  EXPECT_EQ(
      text_of(tincture_translator_link(c, vertex.data(), vertex.size(), fragment.data(), fragment.size(), nullptr)),
      linked);
  EXPECT_EQ(text_of(tincture_translator_link_bytes(c, vertex.data(), vertex.size() * 4, fragment.data(),
                                                   fragment.size() * 4, nullptr)),
            linked);
}

// Each round needs as much as the others, in blocks that are of no use to them.
TEST(Pool, DoesNotPileUpBlocksOfEverySize) {
  constexpr size_t kBytes = size_t{1} << 20;
  Pool pool;
  for (size_t size = 1024; size <= kBytes; size *= 2) {
    std::vector<void*> blocks(kBytes / size);
    for (void*& block : blocks) block = Pool::Allocate(&pool, size);
    for (void* block : blocks) Pool::Free(block);
    EXPECT_GE(pool.held_bytes(), kBytes);
    pool.Trim();
    EXPECT_LT(pool.held_bytes(), kBytes * 9 / 2);
  }
}

// Together the blocks are far more than the slab holds.
TEST(Pool, ForOneTranslationKeepsBlocksApart) {
  Pool pool(24 * size_t{1024});
  std::vector<std::span<uint8_t>> blocks;
  for (size_t size = 0; size < 1000; ++size) {
    blocks.emplace_back(static_cast<uint8_t*>(Pool::Allocate(&pool, size)), size);
    EXPECT_EQ(reinterpret_cast<uintptr_t>(blocks.back().data()) % alignof(std::max_align_t), 0U);
    std::ranges::fill(blocks.back(), static_cast<uint8_t>(size));
    if (size % 3 != 2) continue;
    // The last block and an earlier one, in turns.
    const auto freed = blocks.end() - (size % 2 == 0 ? 1 : 2);
    Pool::Free(freed->data());
    blocks.erase(freed);
  }
  for (const std::span<uint8_t> block : blocks) {
    EXPECT_EQ(std::ranges::count(block, static_cast<uint8_t>(block.size())), std::ssize(block));
    Pool::Free(block.data());
  }
  EXPECT_EQ(pool.held_bytes(), 0U);
}

}  // namespace
}  // namespace tincture
