// Shows diagnostics to people and to programs. Text from a module or a path cannot steer the terminal or break the
// JSON.
#ifndef TINCTURE_CLI_REPORT_H_
#define TINCTURE_CLI_REPORT_H_

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tincture/diagnostic.h"

namespace tincture::cli {

// The diagnostics of one job, or of the command line if `input` is empty.
struct Report {
  std::string input;
  std::vector<Diagnostic> diagnostics;
  std::string second_input = {};  // Of a link.

  const std::string& InputOf(const Diagnostic& diagnostic) const {
    return diagnostic.input == 0 ? input : second_input;
  }
};

Diagnostic MakeError(std::string_view code, std::string_view message, std::string_view help = {});

// Escapes control characters, marks that reorder text, and bytes that are not UTF-8.
std::string Printable(std::string_view text);

std::string RenderText(const Report& report, bool color);

// One array, with an object for each diagnostic.
std::string RenderJson(std::span<const Report> reports);

}  // namespace tincture::cli

#endif  // TINCTURE_CLI_REPORT_H_
