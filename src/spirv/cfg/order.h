// Puts the blocks of a function in structured order.
#ifndef TINCTURE_SPIRV_CFG_ORDER_H_
#define TINCTURE_SPIRV_CFG_ORDER_H_

#include "spirv/cfg/branches.h"

namespace tincture::spirv {

// Fills `order` with a reverse postorder in which the blocks of a construct come before its merge block, and the body
// of a loop before its continue target. It has the merge blocks and continue targets that no branch reaches too.
void FindStructuredOrder(const Branches& branches, TableStorage<NodeId>& order);

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_CFG_ORDER_H_
