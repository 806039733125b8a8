// The verifier's rules for the operations of ir/image.h.
#ifndef TINCTURE_IR_VERIFY_IMAGE_SIGNATURE_H_
#define TINCTURE_IR_VERIFY_IMAGE_SIGNATURE_H_

#include "ir/module.h"

namespace tincture::ir {

// Whether the operands and the result suit the operation and its image. The operands have been verified.
bool FitsImageSignature(const Module& module, const Inst& inst);

}  // namespace tincture::ir

#endif  // TINCTURE_IR_VERIFY_IMAGE_SIGNATURE_H_
