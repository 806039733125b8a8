// Implements base/diagnostics.h. A message is kept once, and only so many are kept.
#include "base/diagnostics.h"

#include <array>
#include <string>

namespace tincture {
namespace {

constexpr size_t kMaxWarnings = 64;
constexpr size_t kMaxDiagnostics = 128;

struct ApproximationText {
  std::string_view name;
  std::string_view effect;
};
constexpr std::array kApproximations = {
#define APPROXIMATION(id, name, effect) ApproximationText{name, effect},
#include "base/approximations.def"
#undef APPROXIMATION
};

}  // namespace

bool Diagnostics::Allow(std::string_view name) {
  uint64_t matches = 0;
  for (size_t i = 0; i < kApproximations.size(); ++i) {
    const bool lifts_refusal = static_cast<Approximation>(i) != Approximation::kDoubles;
    if ((name == "all" && lifts_refusal) || name == kApproximations[i].name) matches |= uint64_t{1} << i;
  }
  allowed_ |= matches;
  return matches != 0;
}

void Diagnostics::Add(Severity severity, std::string_view code, uint32_t source, Pieces message, Pieces help) {
  if (stopped_ || (severity == Severity::kWarning && list_.size() >= kMaxWarnings)) return;
  failed_ |= severity == Severity::kError;
  std::string text = StrCat(message);
  for (const Diagnostic& earlier : list_) {
    if (earlier.message == text && earlier.severity == severity) return;
  }
  Diagnostic& diagnostic = list_.emplace_back();
  diagnostic.severity = severity;
  diagnostic.code = code;
  diagnostic.message = std::move(text);
  diagnostic.help = StrCat(help);
  diagnostic.word_offset = source;
  stopped_ = list_.size() >= kMaxDiagnostics;
}

void Diagnostics::Invalid(uint32_t source, Pieces message) {
  if (failed_) return;
  Add(Severity::kError, "invalid", source, {"invalid SPIR-V: ", StrCat(message)}, {});
  stopped_ = true;
}

void Diagnostics::OverLimit(uint32_t source, std::string_view what, std::string_view limit_name, uint32_t limit) {
  Add(Severity::kError, "limit", source, {what, " is over the limit of ", limit}, {"raise the limit ", limit_name});
  stopped_ = true;
}

void Diagnostics::Internal(uint32_t source, Pieces message) {
  Add(Severity::kError, "internal", source, {"internal error: ", StrCat(message)},
      {"please report it with the module"});
  stopped_ = true;
}

void Diagnostics::Unsupported(uint32_t source, Pieces message, Pieces help) {
  Add(Severity::kError, "unsupported", source, message, help);
}

void Diagnostics::BeyondTarget(uint32_t source, Pieces message, Pieces help) {
  Add(Severity::kError, "target", source, message, help);
}

void Diagnostics::Mismatch(uint32_t source, Pieces message, Pieces help) {
  Add(Severity::kError, "link", source, message, help);
}

void Diagnostics::BadOption(uint32_t source, Pieces message, Pieces help) {
  Add(Severity::kError, "option", source, message, help);
}

bool Diagnostics::Approximate(Approximation approximation, uint32_t source, Pieces message, Pieces help) {
  const auto index = static_cast<size_t>(approximation);
  const auto [name, effect] = kApproximations[index];
  const bool allowed = ((allowed_ >> index) & 1) != 0;
  const std::string other_way = StrCat(help);
  Add(allowed ? Severity::kWarning : Severity::kError, name, source, message,
      {other_way, other_way.empty() ? "" : "; ", "--allow=", name, " ", effect});
  return allowed;
}

void Diagnostics::HostDuty(uint32_t source, Pieces message, Pieces help) {
  Add(Severity::kWarning, "host", source, message, help);
}

void Diagnostics::LostHint(uint32_t source, Pieces message) { Add(Severity::kWarning, "hint", source, message, {}); }

}  // namespace tincture
