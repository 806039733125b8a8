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
    const ir::TypeId made = made_[type];
    return made && made != kNoValues ? made : Make(type);
  }
  // Whether Of has given it a type before, which is a quick way to know that it is no pointer or handle.
  bool HasValues(uint32_t type) const { return made_[type] && made_[type] != kNoValues; }

 private:
  // Remembered, so that nested types are not walked again for each use.
  static constexpr ir::TypeId kNoValues{UINT32_MAX};

  ir::TypeId Make(uint32_t type);
  ir::TypeId Translate(Instruction inst);
  ir::TypeId Scalar(Instruction inst);
  ir::TypeId Vector(Instruction inst);
  ir::TypeId Struct(Instruction inst);

  const Binary& binary_;
  ir::Module& module_;
  Errors& errors_;
  ConstantSource& constants_;
  IdTable<ir::TypeId> made_;
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_CORE_TYPE_MAP_H_
