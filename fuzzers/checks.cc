// Implements checks.h.
#include "checks.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string_view>
#include <utility>
#include <vector>

#include "api/option_table.h"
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

// Hands out the bits of a word.
class Choices {
 public:
  explicit Choices(uint32_t bits) : bits_(bits) {}
  uint32_t Take(int count) { return std::exchange(bits_, bits_ >> count) & ((1U << count) - 1); }
  bool Flag() { return Take(1) != 0; }

 private:
  uint32_t bits_;
};

ResourceOptions DrawResource(Choices& choices) {
  ResourceOptions resource;
  resource.slot = Slot{0, choices.Take(2)};
  switch (choices.Take(3)) {
    case 0: resource.move_to = Slot{0, 1}; break;
    case 1: resource.sampler_to = Slot{1, 0}; break;
    case 2: resource.format = "rgba8unorm"; break;
    case 3: resource.format = "r32uint"; break;
    case 4: resource.array_length = 3; break;
    case 5: resource.as_layers = true; break;
    case 6: resource.texture = TextureHint::kUnfilterable; break;
    default: resource.texture = TextureHint::kDepth;
  }
  return resource;
}

Options DrawOptions(uint32_t bits) {
  Choices choices(bits);
  Options options;
  // Low enough that no input takes long.
  options.limits.max_id_bound = 1U << 16;
  options.limits.max_instructions = 1U << 16;
  options.limits.max_output_bytes = 1U << 20;
  if (choices.Flag()) options.allow = {"all"};
  options.reflect = choices.Flag();
  options.minify = choices.Flag();
  options.rename_all = choices.Flag();
  options.flip_y = choices.Flag();
  options.compat_tint = choices.Flag();
  options.allow_non_uniform_derivatives = !choices.Flag();
  options.robustness = !choices.Flag();
  options.workgroup_init = !choices.Flag();
  options.spirv_version = choices.Flag() ? SpirvVersion::k1_4 : SpirvVersion::k1_3;
  options.sampler_scheme = static_cast<SamplerScheme>(choices.Take(2) % 3);
  options.push_constants = static_cast<PushConstants>(choices.Take(2) % 3);
  if (choices.Flag()) options.entry_point = "main";
  if (choices.Flag())
    options.overrides.push_back({std::to_string(choices.Take(2)), static_cast<double>(choices.Take(2))});
  if (choices.Flag()) options.varyings.push_back({choices.Take(1), "flat", "", choices.Take(2) + 1});
  if (choices.Flag()) options.resources.push_back(DrawResource(choices));
  if (choices.Flag()) options.spirv_interface = SpirvInterface::kNative;
  if (choices.Flag()) {
    options.workarounds = {"all"};
    options.depth_range_offset = 128;
  }
  return options;
}

struct Job {
  std::vector<uint32_t> words;
  Options options;
};

Job MakeJob(std::vector<uint32_t> words, Format format) {
  Options options = DrawOptions(words.size() > kOptionsWord ? std::exchange(words[kOptionsWord], 0) : 0);
  options.format = format;
  if (format != Format::kSpirv) options.spirv_interface = SpirvInterface::kWebGpu;
  return {std::move(words), std::move(options)};
}

std::vector<uint32_t> WordsOf(std::span<const uint8_t> bytes) {
  std::vector<uint32_t> words(bytes.size() / sizeof(uint32_t));
  if (!words.empty()) std::memcpy(words.data(), bytes.data(), words.size() * sizeof(uint32_t));
  return words;
}

std::string Summary(const Result& result) {
  std::string text = result.text + ToJson(result.reflection);
  for (const Diagnostic& diagnostic : result.diagnostics) text += diagnostic.message + "\n" + diagnostic.help + "\n";
  return text;
}

// The promises that hold for every format.
Result TranslateChecked(const Job& job) {
  Result result = Translate(job.words, job.options);
  bool has_error = false;
  for (const Diagnostic& diagnostic : result.diagnostics) {
    if (diagnostic.code == "internal") Fail("no input causes an internal error", diagnostic.message);
    has_error |= diagnostic.severity == Severity::kError;
  }
  if (has_error == result.ok) Fail("a refusal, and only a refusal, has an error", Summary(result));
  if (!result.ok && !(result.text.empty() && result.words.empty())) Fail("a refusal has no output");
  const Result again = Translate(job.words, job.options);
  if (again.words != result.words || Summary(again) != Summary(result)) Fail("two runs give the same bytes");
  return result;
}

void CheckOptionLines(std::string_view text) {
  Options options;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    const size_t equals = line.find('=');
    if (equals != std::string_view::npos) SetOption(options, line.substr(0, equals), line.substr(equals + 1));
  }
  TranslateChecked({{}, options});
}

// SPIRV-Tools before 2024 knows compute derivatives only under NVIDIA's name for the extension.
bool IsForAnOlderName(std::string_view objection, std::span<const uint32_t> words) {
  const std::string_view bytes(reinterpret_cast<const char*>(words.data()), words.size_bytes());
  return objection.find("extensions: SPV_NV_compute_shader_derivatives") != std::string_view::npos &&
         bytes.find("SPV_KHR_compute_shader_derivatives") != std::string_view::npos;
}

}  // namespace

std::string CheckWgsl(std::span<const uint8_t> input) {
  return TranslateChecked(MakeJob(WordsOf(input), Format::kWgsl)).text;
}

void CheckSpirv(std::span<const uint8_t> input) {
  Result result = TranslateChecked(MakeJob(WordsOf(input), Format::kSpirv));
  if (!result.ok) return;
  const std::string objection = spirv_tools::Validate(result.words);
  if (!objection.empty() && !IsForAnOlderName(objection, result.words)) {
    Fail("the validator accepts written SPIR-V", objection);
  }
  Options options;
  options.format = Format::kIr;
  options.allow = {"all"};
  const Result reread = Translate(result.words, options);
  const auto is_over_limit = [](const Diagnostic& diagnostic) { return diagnostic.code == "limit"; };
  if (!reread.ok && std::ranges::none_of(reread.diagnostics, is_over_limit)) {
    Fail("written SPIR-V can be read again", Summary(reread));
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
    CheckOptionLines(text);
  }
  const Job job = MakeJob(std::move(decoded.words), Format::kIr);
  Result result = TranslateChecked(job);
  spirv_tools::QuoteInstructions(job.words, 0, result.diagnostics);
}

}  // namespace tincture::fuzz
