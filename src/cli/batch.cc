// Implements cli/batch.h. Outputs keep their inputs' paths below the deepest folder that holds all the operands.
#include "cli/batch.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <filesystem>
#include <mutex>
#include <optional>
#include <thread>
#include <unordered_set>
#include <utility>

#include "base/text.h"
#include "cli/files.h"
#include "cli/overwrite_guard.h"

namespace tincture::cli {
namespace {

namespace fs = std::filesystem;

struct Task {
  Job job;
  std::optional<Diagnostic> obstacle;  // Why the job cannot run.
};

// The length of the extension that outputs replace.
size_t ModuleExtension(std::string_view path) {
  for (const std::string_view extension : {".spv", ".spvasm"}) {
    if (path.ends_with(extension)) return extension.size();
  }
  return 0;
}

// With a slash at its end.
std::string AbsoluteFolder(const std::string& path) {
  const std::string resolved = ResolvedPath(path);
  return resolved.ends_with('/') ? resolved : resolved + "/";
}

// The guard must see the folder as it will be once it is made: "new/.." leads nowhere until then.
std::string FolderToWriteIn(const std::string& path) {
  std::error_code ignored;
  return path.find("..") == std::string::npos || fs::exists(path, ignored) ? path : ResolvedPath(path);
}

// Plans on one thread while the others wait, so it works on strings: paths cost several times as much.
class Planner {
 public:
  explicit Planner(const Settings& settings)
      : settings_(settings),
        output_folder_(FolderToWriteIn(settings.output_dir)),
        reflection_folder_(FolderToWriteIn(settings.reflection)),
        source_map_folder_(FolderToWriteIn(settings.source_map)),
        absolute_output_folder_(AbsoluteFolder(settings.output_dir)) {}

  std::vector<Task> Plan() {
    for (const std::string& operand : settings_.inputs) {
      std::error_code ignored;
      if (fs::is_directory(operand, ignored)) {
        AddFolder(operand.ends_with('/') ? operand : operand + "/");
      } else {
        // The file itself may be a link, whose own name is the one that counts.
        const fs::path path = fs::absolute(operand, ignored);
        const std::string folder = AbsoluteFolder(path.parent_path().string());
        WidenRoot(folder);
        AddFile(operand, folder + path.filename().generic_string());
      }
    }
    OverwriteGuard guard(settings_);
    for (const Task& task : tasks_) guard.AddInputs(task.job);
    for (size_t i = 0; i < tasks_.size(); ++i) {
      Task& task = tasks_[i];
      if (task.obstacle) continue;
      PlaceOutputs(task.job, absolute_inputs_[i]);
      task.obstacle = guard.ClaimOutputs(task.job);
      if (task.obstacle) continue;
      MakeFolderOf(task.job.output);
      MakeFolderOf(task.job.reflection);
      MakeFolderOf(task.job.source_map);
    }
    return std::move(tasks_);
  }

 private:
  void WidenRoot(const std::string& folder) {
    if (root_.empty()) root_ = folder;
    root_.erase(std::ranges::mismatch(root_, folder).in1, root_.end());
    root_.resize(root_.rfind('/') + 1);
  }

  void AddFile(std::string input, std::string absolute, std::string_view obstacle = {}) {
    if (!seen_inputs_.insert(absolute).second) return;
    Task& task = tasks_.emplace_back();
    task.job.inputs = {std::move(input)};
    if (!obstacle.empty()) task.obstacle = MakeError("file", obstacle);
    absolute_inputs_.push_back(std::move(absolute));
  }

  void AddFolder(const std::string& folder) {
    const std::string absolute = AbsoluteFolder(folder);
    WidenRoot(absolute);
    std::vector<std::string> names;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
      const std::string path = entry->path().string();
      std::error_code ignored;
      if (ModuleExtension(path) == 0 || entry->is_directory(ignored)) continue;
      std::string name = path.substr(folder.size());
      // An output folder inside this one holds what earlier runs wrote.
      const bool is_inside = absolute_output_folder_.size() > absolute.size();
      if (is_inside && (absolute + name).starts_with(absolute_output_folder_)) continue;
      names.push_back(std::move(name));
    }
    std::ranges::sort(names);
    for (const std::string& name : names) {
      const bool has_binary =
          name.ends_with("asm") && std::ranges::binary_search(names, name.substr(0, name.size() - 3));
      if (!has_binary) AddFile(folder + name, absolute + name);
    }
    if (error) AddFile(folder, absolute, "cannot list it: " + error.message());
    if (!error && names.empty()) AddFile(folder, absolute, "this folder holds no .spv or .spvasm file");
  }

  void PlaceOutputs(Job& job, const std::string& absolute) const {
    constexpr std::array<std::string_view, 5> kExtensions = {".wgsl", ".spv", ".spvasm", ".ir", ""};
    std::string_view stem = std::string_view(absolute).substr(root_.size());
    stem.remove_suffix(ModuleExtension(stem));
    const std::string_view extension = kExtensions[static_cast<size_t>(settings_.format)];
    job = MakeJob(
        settings_,
        {std::move(job.inputs), StrCat({output_folder_, "/", stem, extension, settings_.c_header ? ".h" : ""}),
         StrCat({reflection_folder_, "/", stem, ".json"}), StrCat({source_map_folder_, "/", stem, ".wgsl.map"})});
  }

  // A failure shows when the file is written.
  void MakeFolderOf(const std::string& file) {
    if (file.empty()) return;
    const auto [folder, is_new] = made_folders_.insert(file.substr(0, file.rfind('/')));
    std::error_code ignored;
    if (is_new) fs::create_directories(*folder, ignored);
  }

  const Settings& settings_;
  std::string output_folder_;
  std::string reflection_folder_;
  std::string source_map_folder_;
  std::string absolute_output_folder_;
  std::string root_;
  std::vector<Task> tasks_;
  std::vector<std::string> absolute_inputs_;  // Of each task.
  std::unordered_set<std::string> seen_inputs_;
  std::unordered_set<std::string> made_folders_;
};

// Shows outcomes in the order of the tasks, whichever thread ends first.
class Tally {
 public:
  Tally(Console& console, size_t total) : console_(console), outcomes_(total) {}

  void Add(size_t index, Outcome outcome) {
    const std::scoped_lock lock(mutex_);
    failed_ += outcome.ok ? 0 : 1;
    warned_ += outcome.ok && !outcome.report.diagnostics.empty() ? 1 : 0;
    outcomes_[index] = std::move(outcome);
    for (; shown_ < outcomes_.size(); ++shown_) {
      std::optional<Outcome>& next = outcomes_[shown_];
      if (!next) break;
      console_.Show(std::move(*next));
    }
    console_.Progress(++done_, outcomes_.size());
  }

  bool Summarize() {
    console_.Note(
        StrCat({"tint: ", done_ - failed_, " translated (", warned_, " with warnings), ", failed_, " failed"}));
    return failed_ == 0;
  }

 private:
  Console& console_;
  std::mutex mutex_;
  std::vector<std::optional<Outcome>> outcomes_;
  size_t shown_ = 0;
  size_t done_ = 0;
  size_t failed_ = 0;
  size_t warned_ = 0;
};

Outcome RunTask(const Settings& settings, const Task& task, Translator& translator) {
  return task.obstacle ? Refuse(task.job, *task.obstacle) : RunJob(settings, task.job, &translator);
}

}  // namespace

bool RunBatch(const Settings& settings, Console& console) {
  constexpr size_t kMaxThreads = 256;
  const std::vector<Task> tasks = Planner(settings).Plan();
  const size_t wanted = settings.jobs != 0 ? settings.jobs : std::thread::hardware_concurrency();
  const size_t thread_count = std::max<size_t>(1, std::min({wanted, tasks.size(), kMaxThreads}));
  // Threads take runs of neighbours, and so mostly write to different folders, each of which has one lock.
  const size_t run_length = std::clamp<size_t>(tasks.size() / (thread_count * 16), 1, 512);

  Tally tally(console, tasks.size());
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    Translator translator;
    for (size_t begin = next.fetch_add(run_length); begin < tasks.size(); begin = next.fetch_add(run_length)) {
      for (size_t i = begin; i < std::min(begin + run_length, tasks.size()); ++i) {
        tally.Add(i, RunTask(settings, tasks[i], translator));
      }
    }
  };
  std::vector<std::thread> threads;
  while (threads.size() + 1 < thread_count) threads.emplace_back(work);
  work();
  for (std::thread& thread : threads) thread.join();
  return tally.Summarize();
}

}  // namespace tincture::cli
