// Gives module-scope constants their IR values, on first use, and arrays their lengths.
#ifndef TINCTURE_SPIRV_READER_CONSTANTS_CONSTANTS_H_
#define TINCTURE_SPIRV_READER_CONSTANTS_CONSTANTS_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "spirv/reader/constants/specialization.h"
#include "spirv/reader/core/context.h"

namespace tincture::spirv {

class Constants final : public ConstantSource {
 public:
  // `given` are the values that the caller has for specialization constants. Keys that name none are ignored.
  Constants(Context& context, std::span<const OverrideValue> given);

  ValueId MakeValue(uint32_t id) override;
  TypeId MakeArray(uint32_t array_type, TypeId element) override;
  uint32_t ArrayLength(uint32_t array_type) override;
  uint64_t DefaultLength(uint32_t array_type) const override;
  std::optional<uint32_t> KnownInteger(uint32_t id) const override;
  std::optional<uint32_t> RequireInteger(uint32_t id, std::string_view purpose) override;

  // A lane of a scalar or vector that sizes a workgroup, as a Constant or an Override.
  ValueId WorkgroupSize(uint32_t id, uint32_t lane);

 private:
  ValueId Translate(Instruction inst);
  ValueId Scalar(uint32_t type, uint64_t bits);
  ValueId Specialized(Instruction inst);
  ValueId Compute(Instruction inst);
  TermId TermOf(uint32_t id, uint32_t lane = 0) const { return spec_ ? spec_->graph().Lane(id, lane) : TermId{}; }
  // The value of a scalar integer at translation.
  std::optional<uint64_t> IntegerBits(uint32_t id) const;

  Context& r;
  std::optional<Specialization> spec_;  // If the module has specialization constants.
  uint32_t depth_ = 0;                  // Of the constants that are being made.
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_CONSTANTS_CONSTANTS_H_
