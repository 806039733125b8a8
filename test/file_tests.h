// What the runners of file tests share: finding the files, comparing each with what it should be, and --bless.
#ifndef TINCTURE_TEST_FILE_TESTS_H_
#define TINCTURE_TEST_FILE_TESTS_H_

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <initializer_list>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "self_checks.h"

namespace tincture::test {

inline std::vector<std::string> Lines(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

// The lines between the common start and the common end.
inline std::string Difference(const std::string& expected_text, const std::string& actual_text) {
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

// Each root is a file, or a folder to search for these extensions.
inline std::vector<std::filesystem::path> FindFiles(const std::vector<std::string>& roots,
                                                    std::initializer_list<std::string_view> extensions) {
  std::vector<std::filesystem::path> paths;
  for (const std::string& root : roots) {
    std::error_code error;
    for (const std::filesystem::directory_entry& entry : std::filesystem::recursive_directory_iterator(root, error)) {
      if (std::ranges::count(extensions, entry.path().extension().string()) != 0) paths.push_back(entry.path());
    }
    if (error) paths.emplace_back(root);
  }
  std::ranges::sort(paths);
  return paths;
}

struct TestFile {
  std::string text;
  bool must_fail = false;  // Its name starts with fail_.
};

// Returns what is wrong, or nothing. It may change `expected`, which starts as the file's text.
using FileTest = absl::FunctionRef<std::string(const TestFile& file, std::string& expected)>;

inline std::string RunFile(const std::filesystem::path& path, bool bless, FileTest test) {
  std::ifstream stream(path, std::ios::binary);
  if (!stream) return "it cannot be read\n";
  std::ostringstream bytes;
  bytes << stream.rdbuf();
  const TestFile file = {bytes.str(), path.filename().string().starts_with("fail_")};
  std::string expected = file.text;
  if (std::string error = test(file, expected); !error.empty() || expected == file.text) return error;
  if (!bless) return Difference(file.text, expected);
  return std::ofstream(path, std::ios::binary) << expected << std::flush ? "" : "it cannot be written\n";
}

// Whether there are files and all pass.
inline bool RunFiles(std::string_view title, const std::vector<std::filesystem::path>& paths, bool bless,
                     FileTest test) {
  size_t failed = 0;
  for (const std::filesystem::path& path : paths) {
    const std::string error = RunFile(path, bless, test);
    if (error.empty()) continue;
    std::cout << "FAIL " << path.string() << ": " << error << std::flush;
    ++failed;
  }
  std::cout << title << ": " << paths.size() - failed << (bless ? " blessed, " : " passed, ") << failed << " failed\n";
  return failed == 0 && !paths.empty();
}

}  // namespace tincture::test

#endif  // TINCTURE_TEST_FILE_TESTS_H_
