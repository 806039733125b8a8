// An error or a warning about a module.
#ifndef TINCTURE_DIAGNOSTIC_H_
#define TINCTURE_DIAGNOSTIC_H_

#include <cstdint>
#include <string>

namespace tincture {

enum class Severity : uint8_t { kWarning, kError };

// Strings may quote the module, so treat them as untrusted text. Fields that are unknown are empty or zero.
struct Diagnostic {
  Severity severity = Severity::kError;
  // The kind, for programs: "invalid", "unsupported", "limit", "option", "target", "link", "host", "hint",
  // "internal", or the name of an approximation. Later releases may add kinds.
  std::string code;
  std::string message;
  std::string help;  // What gets past it, such as an option.

  uint32_t word_offset = 0;
  std::string function;
  std::string instruction;

  // From the module's debug information.
  std::string file;
  uint32_t line = 0;
  uint32_t column = 0;
  std::string source_line;

  uint32_t input = 0;  // Which of Link()'s two modules `word_offset` is in: 0 or 1.
};

}  // namespace tincture

#endif  // TINCTURE_DIAGNOSTIC_H_
