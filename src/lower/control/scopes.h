// For passes that cut a block into pieces under guards, and so leave values in use outside the block that has them.
//
// Before: these functions would verify but for that. Each such value is defined earlier in the text than its uses.
// After:  they verify. Such a value goes through a variable, and such a pointer is made anew from its indices.
#ifndef TINCTURE_LOWER_CONTROL_SCOPES_H_
#define TINCTURE_LOWER_CONTROL_SCOPES_H_

#include <span>

#include "ir/builder.h"

namespace tincture::lower {

void RestoreScopes(ir::Builder& builder, std::span<const ir::FunctionId> functions);

}  // namespace tincture::lower

#endif  // TINCTURE_LOWER_CONTROL_SCOPES_H_
