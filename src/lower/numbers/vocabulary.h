// The names of the IR that the passes on numbers use without a prefix.
#ifndef TINCTURE_LOWER_NUMBERS_VOCABULARY_H_
#define TINCTURE_LOWER_NUMBERS_VOCABULARY_H_

#include "ir/builder.h"

namespace tincture::lower {

using ir::Builder;
using ir::FunctionId;
using ir::Inst;
using ir::kBool;
using ir::kF16;
using ir::kF32;
using ir::kF64;
using ir::kI32;
using ir::kU32;
using ir::kU64;
using ir::Module;
using ir::Op;
using ir::TypeId;
using ir::Types;
using ir::ValueId;
using ir::Values;

}  // namespace tincture::lower

#endif  // TINCTURE_LOWER_NUMBERS_VOCABULARY_H_
