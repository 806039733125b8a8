// Checks the options and the input's frame, runs each step while none has failed, and says where each
// diagnostic is.
#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "api/check_options.h"
#include "api/link_options.h"
#include "api/passes.h"
#include "api/shown_names.h"
#include "api/steps.h"
#include "api/translate.h"
#include "base/device.h"
#include "base/diagnostics.h"
#include "input/words.h"
#include "ir/text/print.h"
#include "ir/verify/verify.h"
#include "reflect/reflect.h"
#include "spirv/binary/locate.h"
#include "spirv/reader/read.h"
#include "spirv/writer/write.h"
#include "tincture/tincture.h"
#include "wgsl/writer/write.h"

namespace tincture {

namespace {

void WriteOutput(ir::Module& module, const Inputs& inputs, const Options& options, Diagnostics& diagnostics,
                 Result& result) {
  if (options.format == Format::kSpirv) spirv::AssignSpecIds(module);
  reflect::Draft draft = reflect::Describe(module, options, diagnostics);
  std::optional<ir::OutputNames> names;
  if (options.reflect) names.emplace();
  if (options.format == Format::kWgsl) {
    std::optional<wgsl::Marks> marks;
    if (options.source_map) marks.emplace();
    result.text = wgsl::Write(module, options, diagnostics, names ? &*names : nullptr, marks ? &*marks : nullptr);
    if (marks && !diagnostics.failed()) {
      result.source_map = WriteSourceMap(result.text, marks->placed(), inputs, options.limits, diagnostics);
    }
  } else {
    RunPasses(HardeningPasses(), module, options, diagnostics);
    if (!diagnostics.failed()) result.words = spirv::Write(module, options, diagnostics, names ? &*names : nullptr);
  }
  if (names && !diagnostics.failed()) result.reflection = reflect::Finish(std::move(draft), *names);
}

}  // namespace

std::span<const uint32_t> InHostOrder(std::span<const uint32_t> words, const Limits& limits,
                                      std::vector<uint32_t>& swapped, Diagnostics& diagnostics) {
  if (words.size_bytes() > limits.max_input_bytes) {
    diagnostics.OverLimit(0, "the size of the input", "max_input_bytes", limits.max_input_bytes);
    return {};
  }
  if (!words.empty() && words[0] == input::SwapBytes(input::kMagic)) {
    swapped.resize(words.size());
    std::ranges::transform(words, swapped.begin(), input::SwapBytes);
    words = swapped;
  }
  return input::WithoutPadding(words);
}

ir::Module EmptyModule(size_t word_count, const Options& options, Pool* pool) {
  ir::Module module(32 + (word_count / 4), pool);
  if (options.spirv_interface == SpirvInterface::kNative) module.contents.Add(ir::Feature::kNativeInterface);
  if (options.trust_addresses) module.contents.Add(ir::Feature::kKeptAddresses);
  if (options.target && options.format != Format::kSpirv &&
      Device(options.target).Has(LanguageFeature::kStandardUniformLayout)) {
    module.contents.Add(ir::Feature::kStandardUniformLayout);
  }
  return module;
}

void RunStepsAfterRead(Step last, ir::Module& module, const Inputs& inputs, const Options& options,
                       Diagnostics& diagnostics, Result& result) {
  const auto runs = [&](Step step) { return step <= last && !diagnostics.failed(); };
  if (runs(Step::kVerify)) ir::Verify(module, diagnostics);
  if (runs(Step::kPasses)) RunPasses(LoweringPasses(), module, options, diagnostics);
  if (options.format == Format::kIr) {
    if (!diagnostics.failed()) result.text = ir::Print(module);
  } else if (runs(Step::kWrite)) {
    WriteOutput(module, inputs, options, diagnostics, result);
  }
}

namespace {

Result TranslateOnce(Step last, std::span<const uint32_t> spirv, const Options& options, Pool* pool) {
  Diagnostics diagnostics;
  CheckOptions(options, diagnostics);
  RefuseLinkOptions(options.link, diagnostics);
  std::vector<uint32_t> swapped;
  spirv = InHostOrder(spirv, options.limits, swapped, diagnostics);

  Result result;
  if (!diagnostics.failed()) {
    ir::Module module = EmptyModule(spirv.size(), options, pool);
    spirv::ReadInto(module, spirv, spirv::ReadOptions(options), diagnostics);
    RunStepsAfterRead(last, module, {spirv, {}}, options, diagnostics, result);
  }

  if (diagnostics.failed()) result = {};
  result.ok = !diagnostics.failed();
  result.diagnostics = diagnostics.Take();
  if (!result.diagnostics.empty()) spirv::Locate(spirv, result.diagnostics);
  return result;
}

}  // namespace

// Ids count by themselves, since spirv-remap spreads a few hundred over tens of thousands.
size_t ExpectedWorkingBytes(std::span<const uint32_t> spirv) {
  constexpr size_t kLeast = 24 * size_t{1024};
  constexpr uint32_t kMostIds = 1 << 16;
  const size_t id_bound = spirv.size() > 3 ? std::min(spirv[3], kMostIds) : 0;
  return kLeast + (24 * spirv.size_bytes()) + (sizeof(uint32_t) * id_bound);
}

Result TranslateUntil(Step last, std::span<const uint32_t> spirv, const Options& options, Pool* pool) {
  return WithShownNames(options, [&](const Options& each) { return TranslateOnce(last, spirv, each, pool); });
}

Result Translate(std::span<const uint32_t> spirv, const Options& options) {
  Pool pool(ExpectedWorkingBytes(spirv));
  return TranslateUntil(Step::kWrite, spirv, options, &pool);
}

}  // namespace tincture
