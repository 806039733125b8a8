// Tells the variables that an author wrote from those that a compiler made.
#ifndef TINCTURE_OPT_TEMPORARIES_H_
#define TINCTURE_OPT_TEMPORARIES_H_

#include <string_view>

#include "ir/module.h"

namespace tincture::opt {

// Whether it has no name, or one that glslang, DXC or Slang gives to a variable that the source does not have.
inline bool IsTemporary(const ir::Module& module, ir::ValueId variable) {
  if (!module[variable].name) return true;
  const std::string_view name = module.Text(module[variable].name);
  switch (name[0]) {
    case 'a': return name == "arg";
    case 'f': return name == "flattenTemp";
    case 'i': return name == "indexable";
    case 'p': return name == "param" || name.starts_with("param.var.");
    case 't': return name == "temp" || name == "tempArg" || name.starts_with("temp.var.");
    default: return false;
  }
}

}  // namespace tincture::opt

#endif  // TINCTURE_OPT_TEMPORARIES_H_
