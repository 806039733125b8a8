// Runs the golden files. usage: golden_tests [--bless] [FILE_OR_FOLDER...], by default test/golden.
//
// A file is SPIR-V assembly. Leading `; options: FLAGS` lines give flags of the command. Each `; --- KIND` line starts
// an expectation, as comments: wgsl, ir, spvasm, reflection or diagnostics. A file with none gets one from --bless.
// A file whose name starts with fail_ must be refused, and no other may be.
#include <algorithm>
#include <filesystem>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

#include "cli/files.h"
#include "cli/job.h"
#include "cli/settings.h"

namespace tincture::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kOptionsMark = "; options:";
constexpr std::string_view kSectionMark = "; --- ";

std::vector<std::string> Lines(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

struct Golden {
  std::string input;
  std::vector<std::string> flags;
  std::vector<std::string> kinds;
};

Golden Parse(const std::string& text) {
  Golden golden;
  for (const std::string& line : Lines(text)) {
    if (line.starts_with(kSectionMark)) golden.kinds.push_back(line.substr(kSectionMark.size()));
    if (!golden.kinds.empty()) continue;
    golden.input += line + "\n";
    if (!line.starts_with(kOptionsMark)) continue;
    std::istringstream words(line.substr(kOptionsMark.size()));
    for (std::string word; words >> std::quoted(word);) golden.flags.push_back(word);
  }
  return golden;
}

// Appends one expectation to `actual`. Returns what is wrong, or nothing.
std::string AddSection(const Golden& golden, const std::string& kind, bool must_fail, std::string& actual) {
  std::vector<std::string> flags = golden.flags;
  if (kind == "wgsl" || kind == "ir" || kind == "spvasm") {
    flags.insert(flags.end(), {"--format", kind});
  } else if (kind == "reflection") {
    flags.insert(flags.end(), {"--reflect", "unused"});
  } else if (kind != "diagnostics") {
    return "there is no kind of expectation '" + kind + "'\n";
  }
  Settings settings;
  if (const std::string error = ParseSettings(flags, settings); !error.empty()) return error + "\n";

  const Outcome outcome = TranslateBytes(settings, "input", golden.input);
  std::string messages = RenderText(outcome.report, /*color=*/false);
  if (outcome.ok == must_fail) return must_fail ? "it should be refused\n" : "it is refused:\n" + messages;
  if (messages.find("error: invalid SPIR-V assembly") != std::string::npos) return messages;

  const std::string* text = kind == "reflection" ? &outcome.reflection : &outcome.output;
  if (kind == "diagnostics") text = &messages;
  actual += std::string(kSectionMark) + kind + "\n";
  for (const std::string& line : Lines(*text)) actual += line.empty() ? ";\n" : "; " + line + "\n";
  return {};
}

// The lines between the common start and the common end.
std::string Difference(const std::string& expected_text, const std::string& actual_text) {
  const std::vector<std::string> expected = Lines(expected_text);
  const std::vector<std::string> actual = Lines(actual_text);
  const auto [expected_begin, actual_begin] = std::ranges::mismatch(expected, actual);
  auto expected_end = expected.end();
  auto actual_end = actual.end();
  while (expected_end != expected_begin && actual_end != actual_begin && expected_end[-1] == actual_end[-1]) {
    --expected_end;
    --actual_end;
  }
  std::string difference = "it differs from line " + std::to_string(expected_begin - expected.begin() + 1) + ":\n";
  for (auto line = expected_begin; line != expected_end; ++line) difference += "-" + *line + "\n";
  for (auto line = actual_begin; line != actual_end; ++line) difference += "+" + *line + "\n";
  return difference;
}

// Returns what is wrong, or nothing.
std::string RunGolden(const fs::path& path, bool bless) {
  std::string text;
  if (const std::string error = ReadFile(path.string(), size_t{1} << 26, text); !error.empty()) return error + "\n";
  Golden golden = Parse(text);
  const bool must_fail = path.filename().string().starts_with("fail_");
  if (golden.kinds.empty()) golden.kinds.emplace_back(must_fail ? "diagnostics" : "wgsl");

  std::string actual = golden.input;
  for (const std::string& kind : golden.kinds) {
    if (std::string error = AddSection(golden, kind, must_fail, actual); !error.empty()) return error;
  }
  if (actual == text) return {};
  if (!bless) return Difference(text, actual);
  const OutputFile file = {path.string(), actual};
  return WriteFiles({&file, 1});
}

int Main(std::vector<std::string> roots) {
  const bool bless = std::erase(roots, "--bless") != 0;
  if (roots.empty()) roots.emplace_back("test/golden");
  std::vector<fs::path> paths;
  for (const std::string& root : roots) {
    std::error_code error;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root, error)) {
      if (entry.path().extension() == ".spvasm") paths.push_back(entry.path());
    }
    if (error) paths.emplace_back(root);
  }
  std::ranges::sort(paths);

  size_t failed = 0;
  for (const fs::path& path : paths) {
    const std::string error = RunGolden(path, bless);
    if (error.empty()) continue;
    std::cout << "FAIL " << path.string() << ": " << error << std::flush;
    ++failed;
  }
  std::cout << "golden: " << paths.size() - failed << (bless ? " blessed, " : " passed, ") << failed << " failed\n";
  return failed == 0 && !paths.empty() ? 0 : 1;
}

}  // namespace
}  // namespace tincture::cli

int main(int argc, char** argv) { return tincture::cli::Main({argv + 1, argv + argc}); }
