// What the command says, in the form that the settings ask for. Not for several threads at once.
#ifndef TINCTURE_CLI_CONSOLE_H_
#define TINCTURE_CLI_CONSOLE_H_

#include <cstddef>
#include <string_view>
#include <vector>

#include "cli/job.h"
#include "cli/report.h"
#include "cli/settings.h"

namespace tincture::cli {

class Console {
 public:
  explicit Console(const Settings& settings);

  void Show(Report report);
  void Show(Outcome outcome);
  // A line for people, left out where standard error is JSON or should be quiet.
  void Note(std::string_view line);
  void Progress(size_t done, size_t total);
  // JSON is one document, so it waits until here.
  void Finish();

 private:
  void ClearProgress();

  const Settings& settings_;
  std::vector<Report> json_reports_;
  bool is_terminal_;
  bool color_;
  bool progress_shown_ = false;
};

}  // namespace tincture::cli

#endif  // TINCTURE_CLI_CONSOLE_H_
