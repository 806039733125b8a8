// Implements spirv/cfg/print.h.
#include "spirv/cfg/print.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

#include "absl/strings/ascii.h"

namespace tincture::spirv {
namespace {

constexpr std::array<std::string_view, 7> kEdgeKindNames = {"forward",  "if-break",   "fallthrough", "back",
                                                            "continue", "loop-break", "switch-break"};
constexpr std::array<std::string_view, 6> kConstructKindNames = {"function", "selection", "switch",
                                                                 "case",     "loop",      "continuing"};

// The id's name where that is a short, plain word, else its number.
std::string IdText(const Binary& binary, uint32_t id) {
  constexpr size_t kLongestName = 64;
  const std::string_view name = binary.Name(id);
  const bool is_plain = !name.empty() && name.size() <= kLongestName &&
                        std::ranges::all_of(name, [](char c) { return absl::ascii_isalnum(c) || c == '_'; });
  return is_plain ? StrCat({"%", name}) : StrCat({"%", id});
}

class CfgPrinter {
 public:
  CfgPrinter(const Cfg& cfg, const Binary& binary) : cfg_(cfg), binary_(binary), is_begun_(cfg.construct_count()) {}

  std::string Run() {
    for (const NodeId node : cfg_.order()) {
      Headings(cfg_[node].construct);
      Indent(cfg_[cfg_[node].construct].depth);
      text_ += Label(node);
      std::string_view separator = " -> ";
      for (const Edge edge : cfg_.Edges(node)) {
        text_ += StrCat({separator, Label(edge.to), " ", kEdgeKindNames[static_cast<size_t>(edge.kind)]});
        separator = ", ";
      }
      text_ += '\n';
    }
    return std::move(text_);
  }

 private:
  // Those of the constructs that start at this block, the outermost first.
  void Headings(ConstructId innermost) {
    std::vector<ConstructId> starting;
    for (ConstructId id = innermost; cfg_[id].parent && !is_begun_[id.index]; id = cfg_[id].parent) {
      is_begun_[id.index] = true;
      starting.insert(starting.begin(), id);
    }
    for (const ConstructId id : starting) {
      const Construct& construct = cfg_[id];
      Indent(construct.depth - 1);
      text_ += StrCat({kConstructKindNames[construct.kind], " ", Label(construct.header)});
      if (construct.exit.to) text_ += StrCat({", merge ", Label(construct.exit.to)});
      if (construct.continue_target) text_ += StrCat({", continue ", Label(construct.continue_target)});
      text_ += '\n';
    }
  }

  // Capped, so that the text grows no faster than the input.
  void Indent(uint32_t depth) {
    constexpr uint32_t kDeepest = 32;
    text_.append(2 * std::min(depth, kDeepest), ' ');
  }

  std::string Label(NodeId node) const { return IdText(binary_, cfg_.Block(node).label); }

  const Cfg& cfg_;
  const Binary& binary_;
  std::vector<bool> is_begun_;
  std::string text_;
};

}  // namespace

std::string Print(const Cfg& cfg, const Binary& binary) { return CfgPrinter(cfg, binary).Run(); }

std::string PrintCfgs(const Binary& binary, const Limits& limits, Diagnostics& diagnostics) {
  std::string text;
  Cfg cfg;
  for (const FunctionDef& function : binary.functions) {
    if (function.block_count == 0) continue;
    if (!cfg.Build(binary, function, limits, diagnostics)) break;
    text += StrCat({"function ", IdText(binary, function.id), "\n", Print(cfg, binary)});
  }
  return text;
}

}  // namespace tincture::spirv
