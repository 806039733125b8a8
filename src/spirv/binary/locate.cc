// Implements spirv/binary/locate.h.
#include "spirv/binary/locate.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/hash_map.h"
#include "spirv/binary/debug_scanner.h"
#include "spirv/binary/opcodes.h"
#include "spirv/binary/source_lines.h"

namespace tincture::spirv {
namespace {

// Each diagnostic quotes names and searches the source, so these bound what a hostile module can cost.
constexpr size_t kMaxQuotedBytes = 512;
constexpr size_t kMaxSourceBytes = size_t{1} << 20;

// Keeps the lines of the last file, which is nearly always that of the next diagnostic too.
class LineQuoter {
 public:
  std::string_view Quote(const DebugScanner& scanner, SourcePosition position, std::string_view file_name) {
    if (std::exchange(file_, position.file) != position.file) {
      text_ = scanner.FileText(file_, kMaxSourceBytes);
      if (text_.size() >= kMaxSourceBytes) text_.clear();  // The rest could give its numbers again.
      lines_ = NumberSourceLines(text_, file_name);
    }
    if (position.line == 0 || position.line > lines_.size()) return {};
    const std::string_view line = lines_[position.line - 1];
    return line.substr(0, std::min(line.find_last_not_of("\r\n") + 1, kMaxQuotedBytes));
  }

 private:
  uint32_t file_ = 0;
  std::string text_;
  std::vector<std::string_view> lines_;
};

void DescribePlace(DebugScanner& scanner, LineQuoter& quoter, Diagnostic& diagnostic) {
  diagnostic.instruction = OpcodeName(scanner.opcode());
  diagnostic.function = scanner.FunctionName(kMaxQuotedBytes);
  const SourcePosition position = scanner.Position();
  if (position.file == 0 && position.line == 0) return;
  diagnostic.file = scanner.FileName(position.file, kMaxQuotedBytes);
  diagnostic.line = position.line;
  diagnostic.column = position.column;
  diagnostic.source_line = quoter.Quote(scanner, position, diagnostic.file);
}

}  // namespace

void Locate(std::span<const uint32_t> words, std::span<Diagnostic> diagnostics) {
  std::vector<uint64_t> order;
  for (uint32_t i = 0; i < diagnostics.size(); ++i) {
    if (diagnostics[i].word_offset >= 5) order.push_back(PairKey(diagnostics[i].word_offset, i));
  }
  std::ranges::sort(order);
  DebugScanner scanner(words);
  LineQuoter quoter;
  for (const uint64_t key : order) {
    Diagnostic& diagnostic = diagnostics[static_cast<uint32_t>(key)];
    if (scanner.Seek(diagnostic.word_offset)) DescribePlace(scanner, quoter, diagnostic);
  }
}

}  // namespace tincture::spirv
