// The order in which functions can be dealt with so that each comes after all that it calls.
#ifndef TINCTURE_IR_ANALYSIS_CALL_ORDER_H_
#define TINCTURE_IR_ANALYSIS_CALL_ORDER_H_

#include <span>

#include "ir/module.h"

namespace tincture::ir {

// Module::CalleesFirst, for some of the entry points.
FunctionList CalleesFirst(const Module& module, std::span<const EntryPoint> entry_points);

}  // namespace tincture::ir

#endif  // TINCTURE_IR_ANALYSIS_CALL_ORDER_H_
