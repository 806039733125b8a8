// The `tint` command.
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cli/batch.h"
#include "cli/console.h"
#include "cli/files.h"
#include "cli/job.h"
#include "cli/overwrite_guard.h"
#include "cli/settings.h"
#include "tincture/version.h"

namespace tincture::cli {
namespace {

bool RejectUsage(Console& console, std::string_view message) {
  console.Show(Report{"", {MakeError("option", message, "`tint --help` lists the options")}});
  return false;
}

bool Run(const Settings& settings, Console& console) {
  if (settings.help || settings.version) {
    Print(stdout, settings.help ? HelpText() : "tint (Tincture) " TINCTURE_VERSION "\n");
    return true;
  }
  if (!settings.output_dir.empty()) return RunBatch(settings, console);
  if (settings.inputs.empty() && IsTerminal(stdin)) return RejectUsage(console, "there is no input");
  const Job job = MakeJob(settings, {settings.inputs.empty() ? std::vector<std::string>{"-"} : settings.inputs,
                                     settings.output, settings.reflection, settings.source_map});
  if (settings.format == OutputFormat::kSpirv && !settings.c_header && job.output == "-" && IsTerminal(stdout)) {
    return RejectUsage(console, "a binary is not written to a terminal: give -o FILE or --format spvasm");
  }
  OverwriteGuard guard(settings);
  guard.AddInputs(job);
  const std::optional<Diagnostic> objection = guard.ClaimOutputs(job);
  Outcome outcome = objection ? Refuse(job, *objection) : RunJob(settings, job);
  const bool ok = outcome.ok;
  console.Show(std::move(outcome));
  return ok;
}

int Main(std::span<const std::string> words) {
  Settings settings;
  const std::string error = ParseSettings(words, settings);
  Console console(settings);
  const bool ok = error.empty() ? Run(settings, console) : RejectUsage(console, error);
  console.Finish();
  return ok ? 0 : 1;
}

}  // namespace
}  // namespace tincture::cli

int main(int argc, char** argv) { return tincture::cli::Main(std::vector<std::string>(argv + 1, argv + argc)); }
