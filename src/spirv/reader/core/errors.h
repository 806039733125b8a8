// Reports what is wrong with the instruction that is being read. Reporting never unwinds: it gives "none", which the
// builder accepts, and reading goes on, so that one run finds every independent refusal.
#ifndef TINCTURE_SPIRV_READER_CORE_ERRORS_H_
#define TINCTURE_SPIRV_READER_CORE_ERRORS_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "base/diagnostics.h"
#include "ir/builder.h"
#include "spirv/binary/binary.h"
#include "tincture/options.h"

namespace tincture::spirv {

class Errors {
 public:
  // The builder says where reading stands.
  Errors(const Binary& binary, const Limits& limits, const ir::Builder& builder, Diagnostics& diagnostics)
      : binary_(binary), builder_(builder), diagnostics_(diagnostics), max_instructions_(limits.max_instructions) {}

  // The input breaks SPIR-V's rules.
  ir::ValueId Invalid(Pieces message);
  // The input may be valid, but the IR cannot say it. `feature` is a noun: "ray queries".
  ir::ValueId Unsupported(Pieces feature, Pieces help = {});
  ir::ValueId UnsupportedInstruction(uint32_t opcode);
  void OverLimit(std::string_view what, std::string_view limit_name, uint32_t limit);

  // Whether to give up, after a fatal error or too many instructions. Ask in any loop that the input does not bound.
  bool Exhausted() {
    if (builder_.module().insts.size() > max_instructions_) RefuseSize();
    return diagnostics_.stopped();
  }
  bool failed() const { return diagnostics_.failed(); }
  uint32_t source() const { return builder_.source(); }
  Diagnostics& diagnostics() const { return diagnostics_; }

  // Gives `work()`, during which refusals name the variable that needs what is refused.
  template <class Work>
  auto OnBehalfOf(uint32_t variable, Work work) {
    const uint32_t outer = std::exchange(subject_, variable);
    auto result = work();
    subject_ = outer;
    return result;
  }
  uint32_t subject() const { return subject_; }
  // ", which 'name' needs", or nothing.
  std::string NeededBy() const;

 private:
  void RefuseSize();

  const Binary& binary_;
  const ir::Builder& builder_;
  Diagnostics& diagnostics_;
  uint32_t max_instructions_;
  uint32_t subject_ = 0;
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_CORE_ERRORS_H_
