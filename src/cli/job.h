// Takes one input, or the stages of one pipeline, to its outputs. Jobs share nothing, so any number may run at once.
#ifndef TINCTURE_CLI_JOB_H_
#define TINCTURE_CLI_JOB_H_

#include <string>
#include <vector>

#include "cli/report.h"
#include "cli/settings.h"
#include "tincture/tincture.h"

namespace tincture::cli {

struct Outcome {
  bool ok = false;
  Report report;
  std::string output;
  std::string reflection;
  std::string source_map;
  std::string dumps;  // For standard output.
};

// Touches no file: `name` is for messages.
Outcome TranslateBytes(const Settings& settings, const std::string& name, std::string bytes);

struct Job {
  std::vector<std::string> inputs;
  // The files to write. Each is empty for none.
  std::string output;
  std::string reflection;
  std::string source_map;
};

// Leaves out the files that the settings do not ask for.
Job MakeJob(const Settings& settings, Job job);

// The outcome of a job that cannot run.
Outcome Refuse(const Job& job, Diagnostic error);

// An OverwriteGuard must have passed the job. Writes no file unless all went well. The outcome keeps only what is left
// to print. A thread with many jobs gives its `translator`.
Outcome RunJob(const Settings& settings, const Job& job, Translator* translator = nullptr);

}  // namespace tincture::cli

#endif  // TINCTURE_CLI_JOB_H_
