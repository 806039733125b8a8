// What memory asks of the parts of the reader that know the shader's interface.
#ifndef TINCTURE_SPIRV_READER_MEMORY_SOURCES_H_
#define TINCTURE_SPIRV_READER_MEMORY_SOURCES_H_

#include <cstdint>
#include <span>

#include "ir/interface.h"
#include "spirv/reader/memory/shapes.h"

namespace tincture::spirv {

class BufferSource {
 public:
  // Adds the global for one element of a variable, or for all of it if it is no array. "None" after an error.
  virtual ir::ValueId AddBuffer(uint32_t variable, uint32_t element, ir::Space space, ir::TypeId type) = 0;
  // How many buffers an array of them holds, with all dimensions flattened.
  virtual uint32_t BufferCount(uint32_t variable) = 0;
  // The buffers that an entry point uses on this one's binding, itself included. Empty if it is alone there.
  virtual std::span<const uint32_t> AliasesOf(uint32_t variable) const = 0;

 protected:
  ~BufferSource() = default;
};

class BuiltinSource {
 public:
  // What a kBuiltin shape stands for.
  virtual Root Touch(const Shape& builtin) = 0;

 protected:
  ~BuiltinSource() = default;
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_MEMORY_SOURCES_H_
