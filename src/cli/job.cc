// Implements cli/job.h.
#include "cli/job.h"

#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "api/dumps.h"
#include "api/translate.h"
#include "base/pool.h"
#include "base/text.h"
#include "cli/c_header.h"
#include "cli/files.h"
#include "cli/inspector.h"
#include "cli/provenance.h"
#include "cli/source_map_comment.h"
#include "cli/source_map_paths.h"
#include "input/decode.h"
#include "spirv_tools/spirv_tools.h"

namespace tincture::cli {
namespace {

void Fail(Outcome& outcome, Diagnostic error) {
  outcome.ok = false;
  outcome.report.diagnostics.push_back(std::move(error));
}

struct InputFile {
  std::string name;
  std::string bytes;
};

// Takes the bytes, so that they are freed before the translation needs its memory.
std::optional<std::vector<uint32_t>> ToWords(const Settings& settings, InputFile& file, Outcome& outcome) {
  const std::string bytes = std::move(file.bytes);
  input::Decoded decoded = input::Decode(bytes, settings.options.limits.max_input_bytes);
  if (decoded.form == input::Form::kUnusable) {
    Fail(outcome, std::move(decoded.error));
    return std::nullopt;
  }
  const bool is_assembly = decoded.form == input::Form::kAssembly;
  if (settings.input_format == (is_assembly ? InputFormat::kSpirv : InputFormat::kSpvasm)) {
    Fail(outcome, MakeError("option", is_assembly ? "this is assembly, not a binary" : "this is a binary, not assembly",
                            "leave out --input-format"));
    return std::nullopt;
  }
  if (!is_assembly) return std::move(decoded.words);
  Diagnostic error;
  error.file = file.name;
  std::optional<std::vector<uint32_t>> words = spirv_tools::Assemble(decoded.assembly, error);
  if (!words) Fail(outcome, std::move(error));
  return words;
}

// Only a warning: an older validator rejects what is merely newer than itself.
void ValidateInput(std::span<const uint32_t> words, uint32_t index, Outcome& outcome) {
  const std::string objection = spirv_tools::Validate(words);
  if (objection.empty()) return;
  Diagnostic warning = MakeError("invalid", "the validator rejects the input: " + objection);
  warning.severity = Severity::kWarning;
  warning.input = index;
  outcome.report.diagnostics.push_back(std::move(warning));
}

void ValidateOutput(std::span<const uint32_t> words, Outcome& outcome) {
  const std::string objection = words.empty() ? "" : spirv_tools::Validate(words);
  if (objection.empty()) return;
  Fail(outcome,
       MakeError("internal", "the validator rejects the output: " + objection, "please report it with the module"));
}

void TakeOutput(OutputFormat format, Result& result, Outcome& outcome) {
  if (format == OutputFormat::kSpirv) {
    outcome.output.assign(reinterpret_cast<const char*>(result.words.data()), result.words.size() * 4);
  } else if (format != OutputFormat::kSpvasm) {
    outcome.output = std::move(result.text);
  } else if (std::optional<std::string> text = spirv_tools::Disassemble(result.words)) {
    outcome.output = std::move(*text);
  } else {
    Fail(outcome, MakeError("internal", "SPIRV-Tools cannot disassemble the output"));
  }
}

std::string IrDumps(const Settings& settings, std::span<const uint32_t> words) {
  std::string dumps;
  if (settings.dump_ir) {
    Options options = settings.options;
    options.format = Format::kIr;
    dumps += TranslateUntil(Step::kRead, words, options).text;
  }
  return settings.dump_ir_after.empty() ? dumps : dumps + DumpIrAfter(settings.dump_ir_after, words, settings.options);
}

std::string LinkedIrDumps(const Settings& settings, std::span<const uint32_t> first, std::span<const uint32_t> second) {
  std::string dumps = settings.dump_ir ? DumpLinkedIr(first, second, settings.options) : "";
  if (!settings.dump_ir_after.empty())
    dumps += DumpLinkedIrAfter(settings.dump_ir_after, first, second, settings.options);
  return dumps;
}

std::string ShownName(const std::string& path) { return path == "-" ? "<stdin>" : path; }

// The bytes of the output file.
std::string Package(const Settings& settings, const std::string& path, std::string output) {
  if (settings.format == OutputFormat::kSpvasm) output.insert(output.find("\n ") + 1, kAssemblySignature);
  if (!settings.c_header) return output;
  const std::string name = settings.c_name.empty() ? CIdentifierFor(path) : settings.c_name;
  return settings.format == OutputFormat::kSpirv ? WordsAsCHeader(name, output) : TextAsCHeader(name, output);
}

// There are two files only in a link.
Outcome TranslateFiles(const Settings& settings, std::span<InputFile> files, Translator* translator) {
  Outcome outcome;
  outcome.report.input = files[0].name;
  if (files.size() > 1) outcome.report.second_input = files[1].name;
  std::array<std::vector<uint32_t>, 2> modules;
  for (uint32_t i = 0; i < files.size(); ++i) {
    if (std::optional<std::vector<uint32_t>> words = ToWords(settings, files[i], outcome)) {
      modules[i] = std::move(*words);
    } else {
      outcome.report.diagnostics.back().input = i;
    }
  }
  if (!outcome.report.diagnostics.empty()) return outcome;

  for (uint32_t i = 0; i < files.size() && settings.dump_cfg; ++i)
    outcome.dumps += DumpCfg(modules[i], settings.options);
  outcome.dumps += settings.link ? LinkedIrDumps(settings, modules[0], modules[1]) : IrDumps(settings, modules[0]);
  Result result;
  if (settings.link) {
    result = Link(modules[0], modules[1], settings.options);
  } else if (settings.parse_only || translator == nullptr) {
    Pool pool(ExpectedWorkingBytes(modules[0]));
    result = TranslateUntil(settings.parse_only ? Step::kVerify : Step::kWrite, modules[0], settings.options, &pool);
  } else {
    result = translator->Translate(modules[0], settings.options);
  }
  outcome.ok = result.ok;
  outcome.report.diagnostics = std::move(result.diagnostics);
  for (uint32_t i = 0; i < files.size(); ++i) {
    if (settings.verbose) spirv_tools::QuoteInstructions(modules[i], i, outcome.report.diagnostics);
    if (settings.validate) ValidateInput(modules[i], i, outcome);
  }
  if (settings.validate) ValidateOutput(result.words, outcome);
  if (!outcome.ok || settings.parse_only) return outcome;

  TakeOutput(settings.format, result, outcome);
  if (!settings.reflection.empty()) outcome.reflection = ToJson(result.reflection);
  outcome.source_map = std::move(result.source_map);
  if (settings.dump_bindings) outcome.dumps += InspectorBindings(result.reflection);
  return outcome;
}

}  // namespace

Outcome TranslateBytes(const Settings& settings, const std::string& name, std::string bytes) {
  InputFile file = {name, std::move(bytes)};
  return TranslateFiles(settings, {&file, 1}, nullptr);
}

Job MakeJob(const Settings& settings, Job job) {
  if (settings.parse_only || settings.format == OutputFormat::kNone) job.output.clear();
  if (settings.parse_only || settings.reflection.empty()) job.reflection.clear();
  if (settings.parse_only || settings.source_map.empty()) job.source_map.clear();
  return job;
}

Outcome Refuse(const Job& job, Diagnostic error) {
  Outcome outcome;
  outcome.report = {ShownName(job.inputs[0]), {std::move(error)}};
  return outcome;
}

Outcome RunJob(const Settings& settings, const Job& job, Translator* translator) {
  std::vector<InputFile> inputs;
  for (const std::string& path : job.inputs) {
    InputFile& input = inputs.emplace_back();
    input.name = ShownName(path);
    const std::string problem = ReadFile(path, settings.options.limits.max_input_bytes, input.bytes);
    if (!problem.empty()) return Refuse({{path}, {}, {}, {}}, MakeError("file", problem));
  }
  Outcome outcome = TranslateFiles(settings, inputs, translator);
  std::string output = std::move(outcome.output);
  const std::string reflection = std::move(outcome.reflection);
  std::string source_map = std::move(outcome.source_map);
  if (!outcome.ok) return outcome;

  std::vector<OutputFile> files;
  if (!job.output.empty()) {
    if (!job.source_map.empty() && !settings.c_header) output += SourceMapComment(job.output, job.source_map);
    output = Package(settings, job.output, std::move(output));
    files.push_back({job.output, output});
  }
  if (!job.reflection.empty()) files.push_back({job.reflection, reflection});
  if (!job.source_map.empty()) {
    source_map = WithSourcesRelativeTo(job.source_map, std::move(source_map));
    files.push_back({job.source_map, source_map});
  }
  if (const std::string error = WriteFiles(files); !error.empty()) Fail(outcome, MakeError("file", error));
  return outcome;
}

}  // namespace tincture::cli
