// The values that overrides have when the host sets none.
#ifndef TINCTURE_REFLECT_DEFAULTS_H_
#define TINCTURE_REFLECT_DEFAULTS_H_

#include <cstdint>

#include "base/hash_map.h"
#include "ir/module.h"

namespace tincture::reflect {

class Defaults {
 public:
  explicit Defaults(const ir::Module& module);

  // Of a scalar Constant or an Override. Zero for "none".
  uint32_t Bits(ir::ValueId value) const;
  double Number(ir::ValueId value) const;

 private:
  uint32_t Evaluate(ir::ValueId value, uint32_t depth);

  const ir::Module& module_;
  NumberMap derived_;  // By value: its bits. It stays empty unless an override follows from others.
  NumberMap evaluated_;
};

}  // namespace tincture::reflect

#endif  // TINCTURE_REFLECT_DEFAULTS_H_
