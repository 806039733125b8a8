// Gives each SPIR-V type the IR type that its values have, on first use, so that a type that no entry point uses is
// neither translated nor refused. How buffers hold values is in spirv/reader/memory.
#ifndef TINCTURE_SPIRV_READER_CORE_TYPE_MAP_H_
#define TINCTURE_SPIRV_READER_CORE_TYPE_MAP_H_

#include <cstdint>

#include "ir/module.h"
#include "spirv/binary/id_table.h"
#include "spirv/reader/core/constant_source.h"
#include "spirv/reader/core/errors.h"

namespace tincture::spirv {

class TypeMap {
 public:
  TypeMap(const Binary& binary, ir::Module& module, Errors& errors, ConstantSource& constants)
      : binary_(binary), module_(module), errors_(errors), constants_(constants), made_(binary) {}

  // "None" for void, and after refusing a type that has no values.
  ir::TypeId Of(uint32_t type) {
    const ir::TypeId known = Known(type);
    return known ? known : Make(type);
  }
  // What Of has given it before, if anything. A type that has values is no pointer or handle.
  ir::TypeId Known(uint32_t type) const { return made_[type].type; }

 private:
  struct Made {
    ir::TypeId type;
    bool has_no_values = false;  // Remembered, so that nested types are not walked again for each use.
  };

  ir::TypeId Make(uint32_t type);
  ir::TypeId Translate(Instruction inst);
  ir::TypeId Scalar(Instruction inst);
  ir::TypeId Vector(Instruction inst);
  ir::TypeId Struct(Instruction inst);

  const Binary& binary_;
  ir::Module& module_;
  Errors& errors_;
  ConstantSource& constants_;
  IdTable<Made> made_;
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_CORE_TYPE_MAP_H_
