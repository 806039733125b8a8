// The pipeline: checks the options and the input's frame, runs each stage while none has failed, and says where each
// diagnostic is.
#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "api/option_table.h"
#include "api/passes.h"
#include "api/pipeline.h"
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

void WriteOutput(ir::Module& module, const Options& options, Diagnostics& diagnostics, Result& result) {
  if (options.format == Format::kSpirv) spirv::AssignSpecIds(module);
  reflect::Draft draft = reflect::Describe(module, options, diagnostics);
  std::optional<ir::OutputNames> names;
  if (options.reflect) names.emplace();
  if (options.format == Format::kWgsl) {
    result.text = wgsl::Write(std::move(module), options, diagnostics, names ? &*names : nullptr);
  } else {
    result.words = spirv::Write(std::move(module), options, diagnostics, names ? &*names : nullptr);
  }
  if (names && !diagnostics.failed()) result.reflection = reflect::Finish(std::move(draft), *names);
}

void RunStages(Stage last, std::span<const uint32_t> words, const Options& options, Diagnostics& diagnostics,
               Result& result) {
  const auto runs = [&](Stage stage) { return stage <= last && !diagnostics.failed(); };
  ir::Module module = spirv::Read(words, options, diagnostics);
  if (runs(Stage::kVerify)) ir::Verify(module, diagnostics);
  if (runs(Stage::kPasses)) RunPasses(module, options, diagnostics, [](const Pass&) { return true; });
  if (options.format == Format::kIr) {
    if (!diagnostics.failed()) result.text = ir::Print(module);
  } else if (runs(Stage::kWrite)) {
    WriteOutput(module, options, diagnostics, result);
  }
}

}  // namespace

Result TranslateUntil(Stage last, std::span<const uint32_t> spirv, const Options& options) {
  Diagnostics diagnostics;
  ApplyOptions(options, diagnostics);
  if (spirv.size_bytes() > options.limits.max_input_bytes) {
    diagnostics.OverLimit(0, "the size of the input", "max_input_bytes", options.limits.max_input_bytes);
  }

  Result result;
  std::vector<uint32_t> swapped;
  if (!diagnostics.failed()) {
    if (!spirv.empty() && spirv[0] == input::SwapBytes(input::kMagic)) {
      swapped.resize(spirv.size());
      std::ranges::transform(spirv, swapped.begin(), input::SwapBytes);
      spirv = swapped;
    }
    spirv = input::WithoutPadding(spirv);
    RunStages(last, spirv, options, diagnostics, result);
  }

  if (diagnostics.failed()) result = {};
  result.ok = !diagnostics.failed();
  result.diagnostics = diagnostics.Take();
  if (!result.diagnostics.empty()) spirv::Locate(spirv, result.diagnostics);
  return result;
}

Result Translate(std::span<const uint32_t> spirv, const Options& options) {
  return TranslateUntil(Stage::kWrite, spirv, options);
}

}  // namespace tincture
