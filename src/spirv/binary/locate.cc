// Implements spirv/binary/locate.h.
#include "spirv/binary/locate.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "base/hash_map.h"
#include "spirv/binary/debug_scanner.h"
#include "spirv/binary/opcodes.h"

namespace tincture::spirv {
namespace {

// Each diagnostic quotes names and searches the source, so these bound what a hostile module can cost.
constexpr size_t kMaxQuotedBytes = 512;
constexpr size_t kMaxSourceBytes = size_t{1} << 20;

void DescribePlace(DebugScanner& scanner, Diagnostic& diagnostic) {
  diagnostic.instruction = OpcodeName(scanner.opcode());
  diagnostic.function = scanner.FunctionName(kMaxQuotedBytes);
  const SourcePosition position = scanner.Position();
  if (position.file == 0 && position.line == 0) return;
  diagnostic.file = scanner.FileName(position.file, kMaxQuotedBytes);
  diagnostic.line = position.line;
  diagnostic.column = position.column;
  const std::string text = scanner.FileText(position.file, kMaxSourceBytes);
  if (text.size() >= kMaxSourceBytes) return;  // The rest could give its numbers again.
  const std::vector<std::string_view> lines = NumberSourceLines(text, diagnostic.file);
  if (position.line == 0 || position.line > lines.size()) return;
  const std::string_view line = lines[position.line - 1];
  diagnostic.source_line = line.substr(0, std::min(line.find_last_not_of("\r\n") + 1, kMaxQuotedBytes));
}

}  // namespace

void Locate(std::span<const uint32_t> words, std::span<Diagnostic> diagnostics) {
  std::vector<uint64_t> order;
  for (uint32_t i = 0; i < diagnostics.size(); ++i) {
    if (diagnostics[i].word_offset >= 5) order.push_back(PairKey(diagnostics[i].word_offset, i));
  }
  std::ranges::sort(order);
  DebugScanner scanner(words);
  for (const uint64_t key : order) {
    Diagnostic& diagnostic = diagnostics[static_cast<uint32_t>(key)];
    if (scanner.Seek(diagnostic.word_offset)) DescribePlace(scanner, diagnostic);
  }
}

}  // namespace tincture::spirv
