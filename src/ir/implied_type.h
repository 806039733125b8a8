// The result type that an operation's signature implies, for the builder and for IR text.
#ifndef TINCTURE_IR_IMPLIED_TYPE_H_
#define TINCTURE_IR_IMPLIED_TYPE_H_

#include <span>

#include "ir/module.h"

namespace tincture::ir {

// Where the signature does not say, it is the type of the first operand.
inline TypeId ImpliedType(const Module& module, Op op, std::span<const ValueId> args) {
  TypeId type = args.empty() ? TypeId{} : module.TypeOf(args[0]);
  switch (Info(op).signature) {
    case Signature::Equality:
    case Signature::FloatTest:
    case Signature::Ordering: type = WithScalar(type, kBool); break;
    case Signature::BoolReduce:
    case Signature::FloatReduce: type = ScalarOf(type); break;
    case Signature::Pack2:
    case Signature::Pack4: type = kU32; break;
    case Signature::Unpack2: type = VectorOf(kF32, 2); break;
    case Signature::Unpack4: type = VectorOf(kF32, 4); break;
    case Signature::Atomic:
      if (module.types[type].kind == TypeKind::kAtomic) type = module.types[type].element;
      if (op != Op::AtomicLoad && args.size() > 1) type = module.TypeOf(args[1]);
      if (op == Op::AtomicStore || op == Op::AtomicStoreMin || op == Op::AtomicStoreMax) type = {};
      if (op == Op::AtomicCompareExchangeWeak) type = Types::ExchangeResult(type);
      break;
    default:
      if (op == Op::Dot) type = ScalarOf(type);
  }
  return type;
}

}  // namespace tincture::ir

#endif  // TINCTURE_IR_IMPLIED_TYPE_H_
