// Runs the tests of single passes. usage: pass_tests [--bless] [FILE_OR_FOLDER...], by default test/passes.
//
// A file is IR text. Its `// passes: NAME...` line names passes from src/api/passes.cc, which run in that order
// whatever the options are. `// options: FLAGS` lines set options by the command's names for them. From the line
// `// --- after` on, --bless writes the IR and the diagnostics that result. The IR must verify before and after each
// pass. A file whose name starts with fail_ must be refused, and no other may be. With no path, it also fails if a pass
// has no test. With a line `// output: wgsl`, the result is shown as the WGSL writer spells it, and needs no pass.
#include <iomanip>
#include <set>

#include "api/check_options.h"
#include "api/option_table.h"
#include "api/passes.h"
#include "file_tests.h"
#include "ir/text/parse.h"
#include "ir/text/print.h"
#include "ir/verify/verify.h"
#include "wgsl/writer/write.h"

namespace tincture::test {
namespace {

constexpr std::string_view kAfterMark = "// --- after\n";

std::vector<std::string> WordsAfter(std::string_view mark, const std::string& text) {
  std::vector<std::string> all;
  for (const std::string& line : Lines(text)) {
    std::istringstream words(line.starts_with(mark) ? line.substr(mark.size()) : "");
    for (std::string word; words >> std::quoted(word);) all.push_back(word);
  }
  return all;
}

std::string SetOptions(const std::vector<std::string>& words, Options& options) {
  for (size_t i = 0; i < words.size(); ++i) {
    if (!words[i].starts_with("--")) return "'" + words[i] + "' is not a flag";
    const size_t equals = words[i].find('=');
    const std::string name = words[i].substr(0, equals).substr(2);
    std::string value = equals == std::string::npos ? "true" : words[i].substr(equals + 1);
    if (equals == std::string::npos && i + 1 < words.size() && !words[i + 1].starts_with("--")) value = words[++i];
    if (std::string error = SetOption(options, name, value); !error.empty()) return error;
  }
  return {};
}

std::string Render(Diagnostics diagnostics, std::string_view prefix) {
  std::string text;
  for (const Diagnostic& each : diagnostics.Take()) {
    text += StrCat({prefix, each.severity == Severity::kError ? "error" : "warning", " (", each.code, ")",
                    each.word_offset == 0 ? "" : StrCat({", line ", each.word_offset}), ": ", each.message, "\n"});
    if (!each.help.empty()) text += StrCat({prefix, "  help: ", each.help, "\n"});
  }
  return text;
}

std::string Objections(const ir::Module& module) {
  if (module.fault) return StrCat({module.Text(module.fault), "\n"});
  Diagnostics diagnostics;
  ir::Verify(module, diagnostics);
  return Render(diagnostics, "");
}

std::string RunPassTest(const TestFile& file, std::string& expected, std::set<std::string_view>& tested) {
  std::string before = file.text.substr(0, file.text.find(kAfterMark));
  if (!before.ends_with('\n')) before += '\n';
  Options options;
  if (const std::string error = SetOptions(WordsAfter("// options:", before), options); !error.empty())
    return error + "\n";
  ir::Module module;
  if (const std::string error = ir::Parse(before, module); !error.empty()) return error + "\n";
  if (module.entry_points.empty()) return "it has no entry point, so no pass would see its code\n";
  if (const std::string error = Objections(module); !error.empty()) return "the input does not verify: " + error;

  const std::vector<std::string> names = WordsAfter("// passes:", before);
  const bool writes_wgsl = WordsAfter("// output:", before) == std::vector<std::string>{"wgsl"};
  if (names.empty() && !writes_wgsl) return "it has no line '// passes: NAME...'\n";
  Diagnostics diagnostics;
  CheckOptions(options, diagnostics);
  for (const std::string& name : names) {
    const auto pass = std::ranges::find(Passes(), name, &Pass::name);
    if (pass == Passes().end()) return "there is no pass '" + name + "'\n";
    tested.insert(pass->name);
    pass->run(module, options, diagnostics);
    if (diagnostics.stopped()) break;
    const std::string error = Objections(module);
    if (!error.empty()) return StrCat({"it does not verify after ", name, ": ", error, ir::Print(module)});
  }
  const std::string wgsl = writes_wgsl ? wgsl::Write(module, options, diagnostics, nullptr) : "";
  if (diagnostics.failed() != file.must_fail) {
    return file.must_fail ? "it should be refused\n" : "it is refused:\n" + Render(diagnostics, "");
  }

  const std::string after = file.must_fail || writes_wgsl ? "" : ir::Print(module);
  expected = StrCat({before, kAfterMark, Render(diagnostics, "// "), after, wgsl});
  ir::Module again;
  if (const std::string error = ir::Parse(after, again); !error.empty())
    return "the result does not parse: " + error + "\n" + after;
  return ir::Print(again) == after ? "" : "when the result is parsed, " + Difference(after, ir::Print(again));
}

int Main(std::vector<std::string> roots) {
  const bool bless = std::erase(roots, "--bless") != 0;
  const bool runs_all = roots.empty();
  if (runs_all) roots.emplace_back("test/passes");
  std::set<std::string_view> tested;
  bool passed = RunFiles("passes", FindFiles(roots, {".ir"}), bless, [&](const TestFile& file, std::string& expected) {
    return RunPassTest(file, expected, tested);
  });
  for (const Pass& pass : Passes()) {
    if (!runs_all || tested.contains(pass.name)) continue;
    std::cout << "FAIL the pass " << pass.name << " has no test\n";
    passed = false;
  }
  return passed ? 0 : 1;
}

}  // namespace
}  // namespace tincture::test

int main(int argc, char** argv) { return tincture::test::Main({argv + 1, argv + argc}); }
