// Implements cli/console.h.
#include "cli/console.h"

#include <cstdlib>
#include <utility>

#include "base/text.h"
#include "cli/files.h"

namespace tincture::cli {
namespace {

std::string_view Environment(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace

Console::Console(const Settings& settings)
    : settings_(settings),
      is_terminal_(IsTerminal(stderr) && Environment("TERM") != "dumb"),
      color_(settings.color.value_or(is_terminal_ && Environment("NO_COLOR").empty())) {}

void Console::Show(Report report) {
  if (settings_.quiet) {
    std::erase_if(report.diagnostics, [](const Diagnostic& each) { return each.severity == Severity::kWarning; });
  }
  if (report.diagnostics.empty()) return;
  if (settings_.json_diagnostics) {
    json_reports_.push_back(std::move(report));
  } else {
    ClearProgress();
    Print(stderr, RenderText(report, color_));
  }
}

void Console::Show(Outcome outcome) {
  if (!outcome.dumps.empty()) {
    ClearProgress();
    // Standard output may already carry the translation.
    const bool is_taken = settings_.output_dir.empty() && settings_.output == "-" && !settings_.parse_only &&
                          settings_.format != OutputFormat::kNone;
    Print(is_taken && !settings_.json_diagnostics ? stderr : stdout, outcome.dumps);
  }
  if (settings_.verbose && outcome.ok) Note(Printable(outcome.report.input) + ": translated");
  Show(std::move(outcome.report));
}

void Console::Note(std::string_view line) {
  if (settings_.quiet || settings_.json_diagnostics) return;
  ClearProgress();
  Print(stderr, StrCat({line, "\n"}));
}

void Console::Progress(size_t done, size_t total) {
  if (!is_terminal_ || settings_.quiet || settings_.json_diagnostics) return;
  if (progress_shown_ && done * 100 / total == (done - 1) * 100 / total) return;
  Print(stderr, StrCat({"\r[", done, "/", total, "] ", done * 100 / total, "%"}));
  progress_shown_ = true;
}

void Console::ClearProgress() {
  if (std::exchange(progress_shown_, false)) Print(stderr, "\r\x1b[K");
}

void Console::Finish() {
  ClearProgress();
  if (settings_.json_diagnostics) Print(stderr, RenderJson(json_reports_));
}

}  // namespace tincture::cli
