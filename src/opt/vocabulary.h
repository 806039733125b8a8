// The names of the IR that the optimiser uses without a prefix.
#ifndef TINCTURE_OPT_VOCABULARY_H_
#define TINCTURE_OPT_VOCABULARY_H_

#include "ir/builder.h"
#include "ir/exits.h"
#include "ir/module.h"

namespace tincture::opt {

using ir::BlockId;
using ir::Builder;
using ir::Effect;
using ir::Exits;
using ir::Function;
using ir::FunctionId;
using ir::Inst;
using ir::kBreaks;
using ir::kCompletes;
using ir::kContinues;
using ir::kReturns;
using ir::Module;
using ir::Op;
using ir::Space;
using ir::TypeId;
using ir::TypeKind;
using ir::ValueId;

}  // namespace tincture::opt

#endif  // TINCTURE_OPT_VOCABULARY_H_
