// The part of cli/report.h that is for programs. It is apart because the JSON library is slow to compile.
#include <nlohmann/json.hpp>

#include "cli/report.h"

namespace tincture::cli {

std::string RenderJson(std::span<const Report> reports) {
  nlohmann::json list = nlohmann::json::array();
  for (const Report& report : reports) {
    for (const Diagnostic& diagnostic : report.diagnostics) {
      nlohmann::json& object = list.emplace_back();
      const auto add_text = [&](const char* key, const std::string& text) {
        if (!text.empty()) object[key] = text;
      };
      const auto add_number = [&](const char* key, uint32_t number) {
        if (number != 0) object[key] = number;
      };
      add_text("input", report.InputOf(diagnostic));
      add_text("severity", diagnostic.severity == Severity::kError ? "error" : "warning");
      add_text("code", diagnostic.code);
      add_text("message", diagnostic.message);
      add_text("help", diagnostic.help);
      add_number("wordOffset", diagnostic.word_offset);
      add_text("function", diagnostic.function);
      add_text("instruction", diagnostic.instruction);
      add_text("file", diagnostic.file);
      add_number("line", diagnostic.line);
      add_number("column", diagnostic.column);
      add_text("sourceLine", diagnostic.source_line);
    }
  }
  return list.dump(2, ' ', /*ensure_ascii=*/true, nlohmann::json::error_handler_t::replace) + "\n";
}

}  // namespace tincture::cli
