// Implements checks.h.
#include "checks.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <utility>
#include <vector>

#include "api/option_table.h"
#include "input.h"
#include "input/decode.h"
#include "spirv_tools/spirv_tools.h"
#include "tincture/tincture.h"

namespace tincture::fuzz {
namespace {

// NOLINTNEXTLINE(concurrency-mt-unsafe,cert-err58-cpp): it runs before main.
[[maybe_unused]] const int kVerifiesEachPass = setenv("TINCTURE_VERIFY_PASSES", "1", /*replace=*/1);

[[noreturn]] void Fail(const char* promise, const std::string& detail = {}) {
  (void)std::fprintf(stderr, "broken promise: %s\n%s\n", promise, detail.c_str());
  std::abort();
}

// Lines that the option table refuses are left out.
Options OptionsOf(std::span<const std::string> lines) {
  Options options;
  for (const std::string_view line : lines) {
    const size_t equals = line.find('=');
    if (equals != std::string_view::npos) SetOption(options, line.substr(0, equals), line.substr(equals + 1));
  }
  // No higher than the defaults, and low enough that no input takes long.
  Limits& limits = options.limits;
  limits.max_nesting_depth = std::min(limits.max_nesting_depth, Limits().max_nesting_depth);
  limits.max_type_depth = std::min(limits.max_type_depth, Limits().max_type_depth);
  limits.max_id_bound = std::min(limits.max_id_bound, 1U << 16);
  limits.max_instructions = std::min(limits.max_instructions, 1U << 16);
  limits.max_output_bytes = std::min(limits.max_output_bytes, 1U << 20);
  return options;
}

struct Job {
  std::array<Words, 2> modules;
  Options options;
  bool links = false;

  Result Run() const { return links ? Link(modules[0], modules[1], options) : Translate(modules[0], options); }
};

// Drops the options that would only get the job refused, so that one input serves both formats.
Job MakeJob(std::span<const uint8_t> bytes, Format format) {
  Input input = Split(bytes);
  Job job{std::move(input.modules), OptionsOf(input.lines)};
  Options& options = job.options;
  options.format = format;
  if (format == Format::kWgsl) {
    job.links = !job.modules[1].empty() || std::ranges::find(input.lines, kLinkLine) != input.lines.end();
    options.spirv_interface = SpirvInterface::kWebGpu;
  }
  if (options.spirv_interface == SpirvInterface::kNative) options.target.reset();
  options.trust_addresses &= options.spirv_interface == SpirvInterface::kNative && options.heaps == 0;
  if (job.links) {
    options.varyings.clear();
  } else {
    options.link = {};
  }
  return job;
}

std::string Messages(const Result& result) {
  std::string text;
  for (const Diagnostic& diagnostic : result.diagnostics) text += diagnostic.message + "\n" + diagnostic.help + "\n";
  return text;
}

std::string Summary(const Result& result) { return result.text + ToJson(result.reflection) + Messages(result); }

// The promises that hold for every format.
Result TranslateChecked(const Job& job) {
  Result result = job.Run();
  bool has_error = false;
  for (const Diagnostic& diagnostic : result.diagnostics) {
    if (diagnostic.code == "internal") Fail("no input causes an internal error", diagnostic.message);
    has_error |= diagnostic.severity == Severity::kError;
  }
  if (has_error == result.ok) Fail("a refusal, and only a refusal, has an error", Messages(result));
  if (!result.ok && !(result.text.empty() && result.words.empty())) Fail("a refusal has no output");
  const Result again = job.Run();
  if (again.words != result.words || Summary(again) != Summary(result)) Fail("two runs give the same bytes");
  return result;
}

// Whether the objection is to something that Vulkan has allowed since Debian's SPIRV-Tools was made.
bool IsOutdated(std::string_view objection, std::span<const uint32_t> words, const Options& options) {
  // Bit operations on other widths than 32, which the native interface keeps, need the feature maintenance9.
  if (objection.starts_with("[VUID-StandaloneSpirv-Base-04781]"))
    return options.spirv_interface == SpirvInterface::kNative;
  // An objection, and the extension that it does not know.
  constexpr auto kUnknown = std::to_array<std::array<std::string_view, 2>>({
      {"extensions: SPV_NV_compute_shader_derivatives", "SPV_KHR_compute_shader_derivatives"},
      {"Invalid execution mode operand: 6023", "SPV_KHR_maximal_reconvergence"},
      {"Invalid capability operand: 6029", "SPV_KHR_float_controls2"},
      {"Invalid capability operand: 6030", "SPV_KHR_fma"},
      {"Invalid capability operand: 5087", "SPV_KHR_quad_control"},
  });
  const std::string_view bytes(reinterpret_cast<const char*>(words.data()), words.size_bytes());
  return std::ranges::any_of(kUnknown, [&](const auto& row) {
    return objection.find(row[0]) != std::string_view::npos && bytes.find(row[1]) != std::string_view::npos;
  });
}

}  // namespace

std::string CheckWgsl(std::span<const uint8_t> input) { return TranslateChecked(MakeJob(input, Format::kWgsl)).text; }

void CheckSpirv(std::span<const uint8_t> input) {
  const Job job = MakeJob(input, Format::kSpirv);
  const Result result = TranslateChecked(job);
  if (!result.ok) return;
  const std::string objection = spirv_tools::Validate(result.words);
  if (!objection.empty() && !IsOutdated(objection, result.words, job.options)) {
    Fail("the validator accepts written SPIR-V", objection);
  }
  Options options;
  options.format = Format::kIr;
  options.allow = {"all"};
  options.spirv_interface = job.options.spirv_interface;
  options.target = job.options.target;
  options.trust_addresses = job.options.trust_addresses;
  const Result reread = Translate(result.words, options);
  const auto is_over_limit = [](const Diagnostic& diagnostic) { return diagnostic.code == "limit"; };
  if (reread.ok || std::ranges::any_of(reread.diagnostics, is_over_limit)) return;
  // The IR is lowered as for WGSL, whose limits the input may have passed too.
  if (Messages(reread) != Messages(Translate(job.modules[0], options))) {
    Fail("written SPIR-V can be read again", Messages(reread));
  }
}

void CheckText(std::span<const uint8_t> input) {
  const std::string text(input.begin(), input.end());
  input::Decoded decoded = input::Decode(text);
  if (decoded.form == input::Form::kAssembly) {
    Diagnostic error;
    decoded.words = spirv_tools::Assemble(decoded.assembly, error).value_or(std::vector<uint32_t>{});
    if (decoded.words.empty() && error.message.empty()) Fail("bad assembly gets a message");
  } else if (decoded.form == input::Form::kUnusable) {
    if (decoded.error.message.empty()) Fail("an unusable file gets a message");
    for (const bool links : {false, true}) TranslateChecked({{}, OptionsOf(SplitLines(text)), links});
  }
  const std::array<std::string, 2> lines = {"format=ir", "allow=all"};
  const Job job{{std::move(decoded.words)}, OptionsOf(lines)};
  Result result = TranslateChecked(job);
  spirv_tools::QuoteInstructions(job.modules[0], 0, result.diagnostics);
}

}  // namespace tincture::fuzz
