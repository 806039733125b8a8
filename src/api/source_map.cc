// Implements api/source_map.h.
#include "api/source_map.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/hash_map.h"
#include "base/text.h"
#include "base/utf8.h"
#include "spirv/binary/debug_scanner.h"
#include "spirv/binary/source_lines.h"

namespace tincture {
namespace {

// The format holds signed 32-bit numbers.
constexpr uint32_t kLastPosition = INT32_MAX;
// Columns are converted by counting from the start of the line, so this bounds the time for each.
constexpr uint32_t kLastConvertedColumn = 1024;

// In the map's terms, but that `file` counts from 1, and is zero for no place at all.
struct OriginalPlace {
  uint32_t file = 0;
  uint32_t line = 0;
  uint32_t column = 0;
  bool operator==(const OriginalPlace&) const = default;
};

// Five bits to a digit of base 64, the lowest first, after the sign.
void AppendVlq(std::string& out, uint32_t value, uint32_t& previous) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  uint32_t rest = value < previous ? ((previous - value) << 1) | 1 : (value - previous) << 1;
  previous = value;
  for (; rest >= 32; rest >>= 5) out += kDigits[32 | (rest & 31)];
  out += kDigits[rest];
}

// The members "sources" and "sourcesContent".
class SourceList {
 public:
  explicit SourceList(size_t max_bytes) : max_bytes_(max_bytes) {}

  bool is_full() const { return bytes_ > max_bytes_; }

  std::string Json() const {
    std::string json = names_ + R"(],"sourcesContent":[)";
    for (const File& file : files_) {
      if (&file != files_.data()) json += ',';
      if (file.lacks_a_line) {
        json += "null";
      } else {
        AppendJsonString(json, file.text);
      }
    }
    return json + ']';
  }

  OriginalPlace Find(const spirv::DebugScanner& scanner, uint32_t input) {
    const auto [file, line, column] = scanner.Position();
    if (file == 0 || line == 0 || line > kLastPosition || is_full()) return {};
    uint32_t& number = by_instruction_[PairKey(input, file)];
    if (number == 0) number = Add(scanner.FileName(file, max_bytes_), scanner.FileText(file, max_bytes_));
    OriginalPlace place = {number, line - 1, std::clamp(column, 1U, kLastPosition) - 1};
    File& known = files_[number - 1];
    if (line > known.lines.size() || known.lines[line - 1].size == 0) {
      known.lacks_a_line = true;
    } else if (column <= kLastConvertedColumn) {
      // Compilers count bytes.
      const auto [start, size] = known.lines[line - 1];
      const uint32_t bytes = std::min(place.column, size);
      place.column -= bytes - Utf16Length(std::string_view(known.text).substr(start, bytes));
    }
    return place;
  }

 private:
  struct Line {
    uint32_t start;
    uint32_t size;  // Zero for one that only pads the text.
  };
  struct File {
    std::string text;
    std::vector<Line> lines;
    bool lacks_a_line = false;  // That a position names. The text is then absent, or not what the compiler counted.
  };

  // The text with each line at the number that positions give it.
  static File Renumber(std::string_view name, std::string_view embedded) {
    const std::vector<std::string_view> lines = spirv::NumberSourceLines(embedded, name);
    File file;
    for (const std::string_view& line : lines) {
      file.lines.push_back({static_cast<uint32_t>(file.text.size()), static_cast<uint32_t>(line.size())});
      file.text += line;
      if (!line.ends_with('\n') && &line != &lines.back()) file.text += '\n';
    }
    return file;
  }

  // Both kinds of debug information, and both inputs, may name one file.
  uint32_t Add(const std::string& name, const std::string& embedded) {
    bytes_ += name.size() + embedded.size();
    uint32_t& first_of_name = by_name_[name];
    if (first_of_name != 0 && embedded.empty()) return first_of_name;
    File file = Renumber(name, embedded);
    bytes_ += file.text.size() - std::min(embedded.size(), file.text.size());
    if (first_of_name != 0 && files_[first_of_name - 1].text == file.text) return first_of_name;
    if (!files_.empty()) names_ += ',';
    AppendJsonString(names_, name);
    files_.push_back(std::move(file));
    if (first_of_name == 0) first_of_name = static_cast<uint32_t>(files_.size());
    return static_cast<uint32_t>(files_.size());
  }

  size_t max_bytes_;
  size_t bytes_ = 0;  // Read so far, which many files that share one text could make far more than the input has.
  std::vector<File> files_;
  NumberMap by_instruction_;
  StringMap by_name_;
  std::string names_;
};

// For each mark.
std::vector<OriginalPlace> FindPlaces(std::span<const wgsl::Mark> marks, const Inputs& inputs, SourceList& sources,
                                      Diagnostics& diagnostics) {
  std::vector<uint64_t> order;
  order.reserve(marks.size());
  for (uint32_t i = 0; i < marks.size(); ++i) order.push_back(PairKey(marks[i].source, i));
  std::ranges::sort(order);
  std::vector<OriginalPlace> places(marks.size());
  auto next = order.begin();
  uint32_t first_source = 0;
  for (uint32_t input = 0; input < inputs.size() && !inputs[input].empty(); ++input) {
    spirv::DebugScanner scanner(inputs[input]);
    scanner.LearnDeclarations();
    bool has_lines = false;
    for (; next != order.end() && (*next >> 32) < first_source + inputs[input].size(); ++next) {
      const auto index = static_cast<uint32_t>(*next);
      if (scanner.Seek(marks[index].source - first_source)) places[index] = sources.Find(scanner, input);
      has_lines |= places[index].file != 0;
    }
    first_source += static_cast<uint32_t>(inputs[input].size());
    if (has_lines) continue;
    const std::string_view subject = input == 0 ? "the first input" : "the second input";
    diagnostics.HostDuty(
        0,
        {inputs[1].empty() ? "the module" : subject,
         " has no line information, so the source map leads nowhere from its code"},
        {"compile with `glslang -g`, `glslc -g`, `dxc -fspv-debug=line` or `slangc -g`, and do not strip it"});
  }
  return places;
}

// What the translator adds has no place of its own, so it shares that of its neighbour in the statement.
void FillGaps(std::span<const wgsl::Mark> marks, std::span<OriginalPlace> places) {
  for (size_t i = 1; i < marks.size(); ++i) {
    if (places[i].file == 0 && !marks[i].starts_line) places[i] = places[i - 1];
  }
  for (size_t i = marks.size(); i-- > 1;) {
    if (places[i - 1].file == 0 && !marks[i].starts_line) places[i - 1] = places[i];
  }
}

std::string Mappings(std::string_view text, std::span<const wgsl::Mark> marks, std::span<const OriginalPlace> places) {
  std::string out;
  uint32_t offset = 0;
  uint32_t column = 0;
  OriginalPlace current;
  // Each number is written as its distance from the last of its kind.
  uint32_t last_column = 0;
  OriginalPlace last = {1, 0, 0};
  for (size_t i = 0; i < marks.size(); ++i) {
    if (i + 1 < marks.size() && marks[i + 1].offset == marks[i].offset) continue;
    std::string_view passed = text.substr(offset, marks[i].offset - offset);
    offset = marks[i].offset;
    for (size_t end = passed.find('\n'); end != std::string_view::npos; end = passed.find('\n')) {
      passed.remove_prefix(end + 1);
      out += ';';
      column = last_column = 0;
      current = {};
    }
    column += Utf16Length(passed);
    if (places[i] == current) continue;
    current = places[i];
    if (!out.empty() && out.back() != ';') out += ',';
    AppendVlq(out, column, last_column);
    if (current.file == 0) continue;
    AppendVlq(out, current.file, last.file);
    AppendVlq(out, current.line, last.line);
    AppendVlq(out, current.column, last.column);
  }
  return out;
}

}  // namespace

std::string WriteSourceMap(std::string_view text, std::span<const wgsl::Mark> marks, const Inputs& inputs,
                           const Limits& limits, Diagnostics& diagnostics) {
  SourceList sources(limits.max_output_bytes);
  std::vector<OriginalPlace> places = FindPlaces(marks, inputs, sources, diagnostics);
  FillGaps(marks, places);
  std::string json =
      StrCat({kSourceMapStart, sources.Json(), R"(,"mappings":")", Mappings(text, marks, places), "\"}\n"});
  if (sources.is_full() || json.size() > limits.max_output_bytes) {
    diagnostics.OverLimit(0, "the size of the source map", "max_output_bytes", limits.max_output_bytes);
  }
  return json;
}

}  // namespace tincture
