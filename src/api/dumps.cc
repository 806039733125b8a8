// Implements api/dumps.h.
#include "api/dumps.h"

#include <utility>
#include <vector>

#include "api/check_options.h"
#include "api/link.h"
#include "api/passes.h"
#include "api/steps.h"
#include "ir/text/print.h"
#include "ir/verify/verify.h"
#include "spirv/cfg/print.h"
#include "spirv/reader/read.h"

namespace tincture {
namespace {

std::string DumpPasses(std::string_view pass_name, ir::Module& module, const Options& options,
                       Diagnostics& diagnostics) {
  if (diagnostics.failed() || !ir::Verify(module, diagnostics)) return {};

  const bool wants_all = pass_name == "all";
  std::string dumps;
  std::string latest;
  const auto dump = [&](std::string_view step) {
    std::string text = ir::Print(module);
    if (text != latest) dumps += StrCat({dumps.empty() ? "" : "\n", "// --- after ", step, "\n", text});
    latest = std::move(text);
  };
  if (wants_all) dump("reading");
  RunPasses(Passes(), module, options, diagnostics, [&](const Pass& pass) {
    if (wants_all || pass.name == pass_name) dump(pass.name);
    return pass.name != pass_name && dumps.size() <= options.limits.max_output_bytes;
  });
  return dumps.empty() ? StrCat({"// The pass ", pass_name, " does not run for this module and these options.\n"})
                       : dumps;
}

}  // namespace

std::string DumpCfg(std::span<const uint32_t> spirv, const Options& options) {
  Diagnostics diagnostics;
  std::vector<uint32_t> swapped;
  spirv::Binary binary;
  if (!binary.Decode(InHostOrder(spirv, options.limits, swapped, diagnostics), options.limits, diagnostics)) return {};
  return PrintCfgs(binary, options.limits, diagnostics);
}

std::string DumpIrAfter(std::string_view pass_name, std::span<const uint32_t> spirv, const Options& options) {
  Diagnostics diagnostics;
  CheckOptions(options, diagnostics);
  std::vector<uint32_t> swapped;
  spirv = InHostOrder(spirv, options.limits, swapped, diagnostics);
  ir::Module module = EmptyModule(spirv.size(), options);
  spirv::ReadInto(module, spirv, spirv::ReadOptions(options), diagnostics);
  return DumpPasses(pass_name, module, options, diagnostics);
}

std::string DumpLinkedIr(std::span<const uint32_t> first, std::span<const uint32_t> second, const Options& options) {
  Diagnostics diagnostics;
  const ir::Module module = ReadLinked(first, second, options, diagnostics);
  return diagnostics.failed() ? "" : ir::Print(module);
}

std::string DumpLinkedIrAfter(std::string_view pass_name, std::span<const uint32_t> first,
                              std::span<const uint32_t> second, const Options& options) {
  Diagnostics diagnostics;
  ir::Module module = ReadLinked(first, second, options, diagnostics);
  return DumpPasses(pass_name, module, options, diagnostics);
}

}  // namespace tincture
