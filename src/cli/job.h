// Takes one input to its outputs. Jobs share nothing, so any number may run at once.
#ifndef TINCTURE_CLI_JOB_H_
#define TINCTURE_CLI_JOB_H_

#include <string>

#include "cli/report.h"
#include "cli/settings.h"

namespace tincture::cli {

struct Outcome {
  bool ok = false;
  Report report;
  std::string output;
  std::string reflection;
  std::string dumps;  // For standard output.
};

// Touches no file: `name` is for messages.
Outcome TranslateBytes(const Settings& settings, const std::string& name, std::string bytes);

struct Job {
  std::string input;
  std::string output;
  std::string reflection;  // Empty for none.
};

// Writes no file unless all went well. The outcome keeps only what is left to print.
Outcome RunJob(const Settings& settings, const Job& job);

}  // namespace tincture::cli

#endif  // TINCTURE_CLI_JOB_H_
