// Rewrites a module so that the plain SPIR-V for each instruction has the meaning that the IR gives it.
//
// The passes share one sweep. Each Guard is an edit for ir::Rewriter: it may emit instructions and change the
// operands of `value`, and it returns what stands for `value`.
//
// What comes out is for the emitter alone, and need not verify:
// - No instruction is dead.
// - Discard ends the invocation, and only a Return follows it.
// - A value that is an array or matrix is indexed only by a Constant that is in range.
// - Each input and output belongs to one entry point, which lists it. A sample mask is an array of one.
// - Types that hold atomics, and Types::ExchangeResult, may be stored like any other.
#ifndef TINCTURE_SPIRV_WRITER_HARDEN_H_
#define TINCTURE_SPIRV_WRITER_HARDEN_H_

#include <vector>

#include "base/diagnostics.h"
#include "ir/builder.h"
#include "ir/module.h"
#include "tincture/options.h"

namespace tincture::spirv::writer {

void Harden(ir::Module& module, const Options& options, Diagnostics& diagnostics);

// harden_arithmetic.cc
ir::ValueId GuardDivision(ir::Builder& b, ir::ValueId value);
ir::ValueId GuardShift(ir::Builder& b, ir::ValueId value);
ir::ValueId GuardBitField(ir::Builder& b, ir::ValueId value);
ir::ValueId GuardConversion(ir::Builder& b, ir::ValueId value);
ir::ValueId GuardClamp(ir::Builder& b, ir::ValueId value);

// harden_bounds.cc
// A constant index into what has a fixed size is clamped even without `robustness`, for the output to be valid.
void ClampIndex(ir::Builder& b, ir::ValueId value, bool robustness);
// Moves an array or matrix value that has a computed index to memory. `tables` remembers where constants went.
ir::ValueId IndexThroughMemory(ir::Builder& b, ir::ValueId value, NumberMap& tables);
ir::ValueId GuardTextureLoad(ir::Builder& b, ir::ValueId value);
ir::ValueId GuardTextureDimensions(ir::Builder& b, ir::ValueId value);
// Gives the condition on which a TextureStore may run.
ir::ValueId IsTexelInBounds(ir::Builder& b, ir::ValueId store);

// harden_discard.cc. `discarded` is a private bool that stands for having run a Discard.
// For a Store, TextureStore or atomic. `in_bounds` is a further condition, or "none".
ir::ValueId GuardWriteAfterDiscard(ir::Builder& b, ir::ValueId value, ir::ValueId discarded, ir::ValueId in_bounds);
void DiscardAtEnd(ir::Builder& b, ir::EntryPoint& entry, ir::ValueId discarded);

// harden_workgroup.cc. `globals` are those that the entry point uses, and gain any that it comes to use.
void ZeroWorkgroupMemory(ir::Builder& b, ir::EntryPoint& entry, std::vector<ir::ValueId>& globals,
                         const Limits& limits);

// separate_io.cc
// Gives the entry point a new function, whose body is left open, and returns the old one.
ir::FunctionId BeginWrapper(ir::Builder& b, ir::EntryPoint& entry);
void EndWrapper(ir::Builder& b);
// Leaves the entry point only inputs among its `globals`, and only inputs and outputs that are its own.
void SeparateIo(ir::Builder& b, ir::EntryPoint& entry, const std::vector<ir::ValueId>& globals);
void MakeUnlistedIoPrivate(ir::Module& module);

}  // namespace tincture::spirv::writer

#endif  // TINCTURE_SPIRV_WRITER_HARDEN_H_
