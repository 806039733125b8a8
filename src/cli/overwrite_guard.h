// Decides which files a run may write. No output may replace an input, another output, or a file that could be a
// source. Files are compared by identity, so links and other spellings of a path make no difference.
#ifndef TINCTURE_CLI_OVERWRITE_GUARD_H_
#define TINCTURE_CLI_OVERWRITE_GUARD_H_

#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "cli/job.h"
#include "cli/settings.h"
#include "tincture/diagnostic.h"

namespace tincture::cli {

// Add every job's inputs, then claim every job's outputs, and only then write.
class OverwriteGuard {
 public:
  explicit OverwriteGuard(const Settings& settings);

  void AddInputs(const Job& job);
  // Why the job must not run, or nothing.
  std::optional<Diagnostic> ClaimOutputs(const Job& job);

 private:
  struct Owner {
    const Job* job;
    std::string path;
  };

  void AddInput(const std::string& path);
  std::optional<Diagnostic> Claim(const Job& job, const std::string& path);
  const std::string& ResolvedFolder(const std::string& file);

  const Settings& settings_;
  // By a file's identity, or by its resolved name if it does not exist yet.
  std::unordered_map<std::string, std::string> inputs_;
  std::unordered_map<std::string, Owner> outputs_;
  std::unordered_set<std::string> input_folders_;
  std::unordered_map<std::string, std::string> resolved_folders_;
};

}  // namespace tincture::cli

#endif  // TINCTURE_CLI_OVERWRITE_GUARD_H_
