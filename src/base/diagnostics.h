// Collects a translation's errors and warnings. Reporting never unwinds: the caller carries on with a placeholder,
// so that one run finds every independent refusal. A source is a word offset in the input, or zero for none.
#ifndef TINCTURE_BASE_DIAGNOSTICS_H_
#define TINCTURE_BASE_DIAGNOSTICS_H_

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "tincture/diagnostic.h"

namespace tincture {

enum class Approximation : uint8_t {
#define APPROXIMATION(id, name, effect) id,
#include "base/approximations.def"
#undef APPROXIMATION
};

class Diagnostics {
 public:
  // Takes an approximation's name or "all". False if there is no such name.
  bool Allow(std::string_view name);

  // The input breaks SPIR-V's rules. Nothing is reported after it, nor is it reported after another error,
  // whose placeholder is the likelier cause.
  void Invalid(uint32_t source, Pieces message);
  // A field of Limits was passed. Nothing is reported after it.
  void OverLimit(uint32_t source, std::string_view what, std::string_view limit_name, uint32_t limit);
  // Our own bug.
  void Internal(uint32_t source, Pieces message);
  // WebGPU has nothing like it.
  void Unsupported(uint32_t source, Pieces message, Pieces help = {});
  // The target lacks a feature, or its limit is too low.
  void BeyondTarget(uint32_t source, Pieces message, Pieces help = {});
  // The stages of a pipeline do not fit each other, or its attachments.
  void Mismatch(uint32_t source, Pieces message, Pieces help = {});
  // An option is wrong, or one is needed.
  void BadOption(uint32_t source, Pieces message, Pieces help = {});
  // An error that names the --allow, or a warning where that was given. Returns whether it was.
  bool Approximate(Approximation approximation, uint32_t source, Pieces message, Pieces help = {});
  // Warnings: the host has a duty; WGSL cannot promise a hint.
  void HostDuty(uint32_t source, Pieces message, Pieces help = {});
  void LostHint(uint32_t source, Pieces message);

  bool Allows(Approximation approximation) const { return ((allowed_ >> static_cast<int>(approximation)) & 1) != 0; }
  // In tests and fuzzers the translator also looks for its own bugs, as by verifying the IR after each pass.
  void CheckItself() { checks_itself_ = true; }
  bool checks_itself() const { return checks_itself_; }

  bool failed() const { return failed_; }
  // Whether there is no point in reading on.
  bool stopped() const { return stopped_; }
  std::vector<Diagnostic> Take() { return std::move(list_); }

 private:
  void Add(Severity severity, std::string_view code, uint32_t source, Pieces message, Pieces help);

  std::vector<Diagnostic> list_;
  uint64_t allowed_ = 0;
  bool failed_ = false;
  bool stopped_ = false;
  bool checks_itself_ = false;
};

}  // namespace tincture

#endif  // TINCTURE_BASE_DIAGNOSTICS_H_
