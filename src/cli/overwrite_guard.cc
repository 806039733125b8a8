// Implements cli/overwrite_guard.h.
#include "cli/overwrite_guard.h"

#include <cstdio>
#include <filesystem>

#include "base/text.h"
#include "cli/files.h"
#include "cli/provenance.h"

namespace tincture::cli {

OverwriteGuard::OverwriteGuard(const Settings& settings) : settings_(settings) {
  for (const std::string& path : settings.option_files) AddInput(path);
}

void OverwriteGuard::AddInputs(const Job& job) {
  for (const std::string& path : job.inputs) AddInput(path);
}

void OverwriteGuard::AddInput(const std::string& path) {
  const FileFacts facts = Inspect(path, stdin);
  // A terminal or a socket may be both read and written. An input that is missing now must not come to be.
  if (facts.is_regular) inputs_.emplace(facts.identity, path == "-" ? "on standard input" : path);
  if (path == "-") return;
  if (facts.identity.empty()) inputs_.emplace(ResolvedPath(path), path);
  input_folders_.insert(ResolvedFolder(path));
  if (facts.is_link) input_folders_.insert(ResolvedFolder(ResolvedPath(path)));
}

std::optional<Diagnostic> OverwriteGuard::ClaimOutputs(const Job& job) {
  std::optional<Diagnostic> objection;
  for (const std::string* path : {&job.output, &job.reflection, &job.source_map}) {
    if (!objection && !path->empty()) objection = Claim(job, *path);
  }
  const bool dumps =
      settings_.dump_ir || settings_.dump_cfg || !settings_.dump_ir_after.empty() || settings_.dump_bindings;
  if (!objection && dumps && settings_.output_dir.empty() && job.output != "-" && job.reflection != "-" &&
      job.source_map != "-") {
    objection = Claim(job, "-");
  }
  return objection;
}

std::optional<Diagnostic> OverwriteGuard::Claim(const Job& job, const std::string& path) {
  const FileFacts facts = Inspect(path, stdout);
  if (facts.is_device && path != "-") return std::nullopt;
  const bool is_stream = IsStream(path);
  const std::string shown = path == "-" ? "standard output" : path;
  std::string key = facts.identity;
  if (key.empty() && facts.is_link) key = ResolvedPath(path);
  if (key.empty()) key = ResolvedFolder(path) + std::filesystem::path(path).filename().string();

  if (const auto input = inputs_.find(key); input != inputs_.end()) {
    return MakeError("file", StrCat({"writing ", shown, " would replace an input, ", input->second}),
                     "give the output another name or folder");
  }
  if (const auto [owner, is_first] = outputs_.emplace(key, Owner{&job, shown}); !is_first) {
    const auto& [other_job, other_path] = owner->second;
    if (other_job != &job) {
      return MakeError("file", StrCat({"its output ", shown, " is also that of ", other_job->inputs[0]}));
    }
    return MakeError("file", StrCat({"two outputs cannot go to the same place: ", other_path, " and ", shown}));
  }
  if (!facts.is_regular || is_stream) return std::nullopt;

  const bool is_beside_input = input_folders_.contains(ResolvedFolder(facts.is_link ? ResolvedPath(path) : path));
  const std::string_view source = SourceKindOf(path, {is_beside_input, !settings_.output_dir.empty()});
  if (source.empty()) return std::nullopt;
  return MakeError("file", StrCat({shown, " is in the way, and was left as it is: it holds ", source}),
                   "remove it if it is no source, or give the output another name or folder");
}

// A batch has many files and few folders.
const std::string& OverwriteGuard::ResolvedFolder(const std::string& file) {
  const size_t length = file.size() - std::filesystem::path(file).filename().string().size();
  const auto [entry, is_new] = resolved_folders_.try_emplace(file.substr(0, length));
  if (is_new) {
    entry->second = ResolvedPath(entry->first + ".");
    if (!entry->second.ends_with('/')) entry->second += '/';
  }
  return entry->second;
}

}  // namespace tincture::cli
