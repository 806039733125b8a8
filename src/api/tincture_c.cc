// Implements tincture/tincture_c.h on the C++ API.
#include "tincture/tincture_c.h"

#include <string>
#include <utility>

#include "api/option_table.h"
#include "input/decode.h"
#include "tincture/tincture.h"
#include "tincture/version.h"

struct TinctureOptions {
  tincture::Options options;
  std::string error;
};

struct TinctureResult {
  tincture::Result result;
  std::string reflection;
};

const char* tincture_version() { return TINCTURE_VERSION; }

TinctureOptions* tincture_options_create() { return new TinctureOptions; }
void tincture_options_destroy(TinctureOptions* options) { delete options; }

const char* tincture_options_set(TinctureOptions* options, const char* name, const char* value) {
  if (name == nullptr || value == nullptr) return "an option needs a name and a value";
  options->error = tincture::SetOption(options->options, name, value);
  return options->error.empty() ? nullptr : options->error.c_str();
}

TinctureResult* tincture_translate(const uint32_t* words, size_t word_count, const TinctureOptions* options) {
  const tincture::Options defaults;
  const tincture::Options& chosen = options == nullptr ? defaults : options->options;
  auto* const handle = new TinctureResult{tincture::Translate({words, word_count}, chosen), {}};
  if (chosen.reflect && handle->result.ok) handle->reflection = tincture::ToJson(handle->result.reflection);
  return handle;
}

TinctureResult* tincture_translate_bytes(const void* bytes, size_t size, const TinctureOptions* options) {
  using tincture::input::Form;
  const uint32_t limit = (options == nullptr ? tincture::Limits() : options->options.limits).max_input_bytes;
  tincture::input::Decoded decoded = tincture::input::Decode({static_cast<const char*>(bytes), size}, limit);
  if (decoded.form == Form::kWords) return tincture_translate(decoded.words.data(), decoded.words.size(), options);
  if (decoded.form == Form::kAssembly) {
    decoded.error.code = "invalid";
    decoded.error.message = "this is SPIR-V assembly, which the library does not read";
    decoded.error.help = "assemble it with spirv-as, or give it to the tint command";
  }
  auto* const handle = new TinctureResult;
  handle->result.diagnostics.push_back(std::move(decoded.error));
  return handle;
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

const char* tincture_result_reflection(const TinctureResult* result) { return result->reflection.c_str(); }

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
    default: return 0;
  }
}
