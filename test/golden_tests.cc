// Runs the golden files. usage: golden_tests [--bless] [FILE_OR_FOLDER...], by default test/golden.
//
// A file is SPIR-V assembly. Leading `; options: FLAGS` lines give flags of the command. Each `; --- KIND` line starts
// an expectation, as comments: wgsl, ir, spvasm, reflection or diagnostics. A file with none gets one from --bless.
// A file whose name starts with fail_ must be refused, and no other may be.
#include <iomanip>
#include <sstream>
#include <string>
#include <vector>

#include "cli/job.h"
#include "cli/settings.h"
#include "file_tests.h"

namespace tincture::cli {
namespace {

using test::Lines;

constexpr std::string_view kOptionsMark = "; options:";
constexpr std::string_view kSectionMark = "; --- ";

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

std::string RunGolden(const test::TestFile& file, std::string& expected) {
  Golden golden = Parse(file.text);
  if (golden.kinds.empty()) golden.kinds.emplace_back(file.must_fail ? "diagnostics" : "wgsl");
  expected = golden.input;
  for (const std::string& kind : golden.kinds) {
    if (std::string error = AddSection(golden, kind, file.must_fail, expected); !error.empty()) return error;
  }
  return {};
}

int Main(std::vector<std::string> roots) {
  const bool bless = std::erase(roots, "--bless") != 0;
  if (roots.empty()) roots.emplace_back("test/golden");
  return test::RunFiles("golden", test::FindFiles(roots, {".spvasm"}), bless, RunGolden) ? 0 : 1;
}

}  // namespace
}  // namespace tincture::cli

int main(int argc, char** argv) { return tincture::cli::Main({argv + 1, argv + argc}); }
