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
  // Adds the global for a variable whose blocks have this type. It is an array of them if the variable or one of its
  // aliases is.
  virtual ir::ValueId AddBuffer(uint32_t variable, ir::Space space, ir::TypeId type) = 0;
  // The buffers that an entry point uses on this one's binding, itself included, an array first. Empty if it is alone
  // there.
  virtual std::span<const uint32_t> AliasesOf(uint32_t variable) const = 0;
  // False for a buffer or a workgroup variable that the entry point at this position never names.
  virtual bool MayBeUsedBy(uint32_t variable, uint32_t entry_point) = 0;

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
