// Implements tincture/tincture_c.h on the C++ API.
#include "tincture/tincture_c.h"

#include <string>
#include <utility>
#include <vector>

#include "api/c_handles.h"
#include "api/option_table.h"
#include "input/decode.h"
#include "spirv/binary/entry_point_list.h"
#include "tincture/tincture.h"
#include "tincture/version.h"

namespace tincture {
namespace {

TinctureResult* HandleFor(Result result, const TinctureOptions* options) {
  auto* const handle = new TinctureResult;
  handle->result = std::move(result);
  if (options != nullptr && options->options.reflect && handle->result.ok)
    handle->json = ToJson(handle->result.reflection);
  return handle;
}

// Adds an error to `refusal` if the bytes hold no words.
std::vector<uint32_t> WordsOfFile(const void* bytes, size_t size, uint32_t which_input, const TinctureOptions* options,
                                  Result& refusal) {
  const uint32_t limit = (options == nullptr ? Limits() : options->options.limits).max_input_bytes;
  input::Decoded decoded = input::Decode({static_cast<const char*>(bytes), size}, limit);
  if (decoded.form == input::Form::kWords) return std::move(decoded.words);
  if (decoded.form == input::Form::kAssembly) {
    decoded.error.code = "invalid";
    decoded.error.message = "this is SPIR-V assembly, which the library does not read";
    decoded.error.help = "assemble it with spirv-as, or give it to the tint command";
  }
  decoded.error.input = which_input;
  refusal.diagnostics.push_back(std::move(decoded.error));
  return {};
}

}  // namespace
}  // namespace tincture

const char* tincture_version() { return TINCTURE_VERSION; }

TinctureOptions* tincture_options_create() { return new TinctureOptions; }
TinctureOptions* tincture_options_copy(const TinctureOptions* options) {
  return new TinctureOptions{options == nullptr ? tincture::Options() : options->options, {}};
}
void tincture_options_destroy(TinctureOptions* options) { delete options; }

size_t tincture_option_count() { return tincture::OptionSpecs().size(); }

// The table's strings are literals, so each ends with a zero.
const char* tincture_option_name(size_t index) {
  return index < tincture_option_count() ? std::data(tincture::OptionSpecs()[index].name) : "";
}

const char* tincture_option_syntax(size_t index) {
  return index < tincture_option_count() ? std::data(tincture::OptionSpecs()[index].syntax) : "";
}

const char* tincture_options_set(TinctureOptions* options, const char* name, const char* value) {
  if (name == nullptr || value == nullptr) return "an option needs a name and a value";
  options->error = tincture::SetOption(options->options, name, value);
  return options->error.empty() ? nullptr : options->error.c_str();
}

TinctureTranslator* tincture_translator_create() { return new TinctureTranslator; }
void tincture_translator_destroy(TinctureTranslator* translator) { delete translator; }

size_t tincture_translator_held_bytes(const TinctureTranslator* translator) {
  return translator == nullptr ? 0 : translator->HeldBytes();
}

void tincture_translator_release(TinctureTranslator* translator) {
  if (translator != nullptr) translator->Release();
}

TinctureResult* tincture_translator_translate(TinctureTranslator* translator, const uint32_t* words, size_t word_count,
                                              const TinctureOptions* options) {
  const tincture::Options defaults;
  const tincture::Options& chosen = options == nullptr ? defaults : options->options;
  const std::span spirv(words, word_count);
  return tincture::HandleFor(
      translator == nullptr ? tincture::Translate(spirv, chosen) : translator->Translate(spirv, chosen), options);
}

TinctureResult* tincture_translator_translate_bytes(TinctureTranslator* translator, const void* bytes, size_t size,
                                                    const TinctureOptions* options) {
  tincture::Result refusal;
  const std::vector<uint32_t> words = tincture::WordsOfFile(bytes, size, 0, options, refusal);
  if (!refusal.diagnostics.empty()) return tincture::HandleFor(std::move(refusal), options);
  return tincture_translator_translate(translator, words.data(), words.size(), options);
}

TinctureResult* tincture_translator_link(TinctureTranslator* translator, const uint32_t* first, size_t first_count,
                                         const uint32_t* second, size_t second_count, const TinctureOptions* options) {
  const tincture::Options defaults;
  const tincture::Options& chosen = options == nullptr ? defaults : options->options;
  const std::span one(first, first_count);
  const std::span other(second, second_count);
  return tincture::HandleFor(
      translator == nullptr ? tincture::Link(one, other, chosen) : translator->Link(one, other, chosen), options);
}

TinctureResult* tincture_translator_link_bytes(TinctureTranslator* translator, const void* first, size_t first_size,
                                               const void* second, size_t second_size, const TinctureOptions* options) {
  tincture::Result refusal;
  const std::vector<uint32_t> first_words = tincture::WordsOfFile(first, first_size, 0, options, refusal);
  std::vector<uint32_t> second_words;
  if (second != nullptr) second_words = tincture::WordsOfFile(second, second_size, 1, options, refusal);
  if (!refusal.diagnostics.empty()) return tincture::HandleFor(std::move(refusal), options);
  return tincture_translator_link(translator, first_words.data(), first_words.size(), second_words.data(),
                                  second_words.size(), options);
}

TinctureResult* tincture_translate(const uint32_t* words, size_t word_count, const TinctureOptions* options) {
  return tincture_translator_translate(nullptr, words, word_count, options);
}

TinctureResult* tincture_translate_bytes(const void* bytes, size_t size, const TinctureOptions* options) {
  return tincture_translator_translate_bytes(nullptr, bytes, size, options);
}

TinctureResult* tincture_link(const uint32_t* first, size_t first_count, const uint32_t* second, size_t second_count,
                              const TinctureOptions* options) {
  return tincture_translator_link(nullptr, first, first_count, second, second_count, options);
}

TinctureResult* tincture_link_bytes(const void* first, size_t first_size, const void* second, size_t second_size,
                                    const TinctureOptions* options) {
  return tincture_translator_link_bytes(nullptr, first, first_size, second, second_size, options);
}

TinctureResult* tincture_list_entry_points(const void* bytes, size_t size) {
  TinctureOptions options;
  options.options.reflect = true;
  tincture::Result result;
  const std::vector<uint32_t> words = tincture::WordsOfFile(bytes, size, 0, &options, result);
  result.ok = result.diagnostics.empty();
  for (const auto [model, name] : tincture::spirv::ListEntryPoints(words)) {
    const char* stage = nullptr;
    if (model == SpvExecutionModelVertex) stage = "vertex";
    if (model == SpvExecutionModelFragment) stage = "fragment";
    if (model == SpvExecutionModelGLCompute) stage = "compute";
    if (stage == nullptr) continue;
    tincture::Reflection::EntryPoint& entry_point = result.reflection.entry_points.emplace_back();
    entry_point.original_name = name;
    entry_point.stage = stage;
  }
  return tincture::HandleFor(std::move(result), &options);
}

void tincture_result_destroy(TinctureResult* result) { delete result; }

int tincture_result_ok(const TinctureResult* result) { return result->result.ok ? 1 : 0; }

const char* tincture_result_text(const TinctureResult* result, size_t* size) {
  if (size != nullptr) *size = result->result.text.size();
  return result->result.text.c_str();
}

const uint32_t* tincture_result_words(const TinctureResult* result, size_t* word_count) {
  if (word_count != nullptr) *word_count = result->result.words.size();
  return result->result.words.data();
}

const char* tincture_result_reflection(const TinctureResult* result) { return result->json.c_str(); }

const char* tincture_result_source_map(const TinctureResult* result) { return result->result.source_map.c_str(); }

size_t tincture_result_diagnostic_count(const TinctureResult* result) { return result->result.diagnostics.size(); }

const char* tincture_result_diagnostic_text(const TinctureResult* result, size_t index, int field) {
  if (index >= result->result.diagnostics.size()) return "";
  const tincture::Diagnostic& diagnostic = result->result.diagnostics[index];
  switch (field) {
    case TINCTURE_DIAGNOSTIC_SEVERITY: return diagnostic.severity == tincture::Severity::kError ? "error" : "warning";
    case TINCTURE_DIAGNOSTIC_CODE: return diagnostic.code.c_str();
    case TINCTURE_DIAGNOSTIC_MESSAGE: return diagnostic.message.c_str();
    case TINCTURE_DIAGNOSTIC_HELP: return diagnostic.help.c_str();
    case TINCTURE_DIAGNOSTIC_FUNCTION: return diagnostic.function.c_str();
    case TINCTURE_DIAGNOSTIC_INSTRUCTION: return diagnostic.instruction.c_str();
    case TINCTURE_DIAGNOSTIC_FILE: return diagnostic.file.c_str();
    case TINCTURE_DIAGNOSTIC_SOURCE_LINE: return diagnostic.source_line.c_str();
    default: return "";
  }
}

uint32_t tincture_result_diagnostic_number(const TinctureResult* result, size_t index, int field) {
  if (index >= result->result.diagnostics.size()) return 0;
  const tincture::Diagnostic& diagnostic = result->result.diagnostics[index];
  switch (field) {
    case TINCTURE_DIAGNOSTIC_WORD_OFFSET: return diagnostic.word_offset;
    case TINCTURE_DIAGNOSTIC_LINE: return diagnostic.line;
    case TINCTURE_DIAGNOSTIC_COLUMN: return diagnostic.column;
    case TINCTURE_DIAGNOSTIC_INPUT: return diagnostic.input;
    default: return 0;
  }
}
