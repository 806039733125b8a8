// The passes that remove what WGSL, or one of its compilers, cannot take. Each is a file of this folder, which starts
// with its contract.
#ifndef TINCTURE_LOWER_WGSL_PASSES_H_
#define TINCTURE_LOWER_WGSL_PASSES_H_

#include "ir/module.h"

namespace tincture::lower {

void WidenHalfFrexp(ir::Module& module);
void FlattenDeepIfs(ir::Module& module);
void ShapeJumps(ir::Module& module);
void HideConstants(ir::Module& module);

}  // namespace tincture::lower

#endif  // TINCTURE_LOWER_WGSL_PASSES_H_
