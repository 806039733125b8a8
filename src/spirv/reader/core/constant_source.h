// What the core of the reader asks about constants. They are made of types and values, and array types and values are
// made of them; this interface lets the includes run one way all the same.
#ifndef TINCTURE_SPIRV_READER_CORE_CONSTANT_SOURCE_H_
#define TINCTURE_SPIRV_READER_CORE_CONSTANT_SOURCE_H_

#include <cstdint>
#include <optional>
#include <string_view>

#include "ir/types.h"

namespace tincture::spirv {

class ConstantSource {
 public:
  // The value of an id that is defined at module scope, for use in the open block.
  virtual ir::ValueId MakeValue(uint32_t id) = 0;
  // An array of `element` with the length of this OpTypeArray. "None" after an error.
  virtual ir::TypeId MakeArray(uint32_t array_type, ir::TypeId element) = 0;
  // The length of an OpTypeArray, as RequireInteger gives it. Zero after an error.
  virtual uint32_t ArrayLength(uint32_t array_type) = 0;
  // The length that an OpTypeArray has if the host sets nothing. It fixes no constant.
  virtual uint64_t DefaultLength(uint32_t array_type) const = 0;
  // The low word of an id that is an integer constant at translation. It emits nothing.
  virtual std::optional<uint32_t> KnownInteger(uint32_t id) const = 0;
  // The same where nothing else will do: the specialization constants that it follows from are fixed, with a warning.
  virtual std::optional<uint32_t> RequireInteger(uint32_t id, std::string_view purpose) = 0;

 protected:
  ~ConstantSource() = default;
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_CORE_CONSTANT_SOURCE_H_
