// What it takes to translate any one instruction: its words, the types and values of its operands, somewhere to emit,
// and somewhere to complain. It holds nothing about any feature; a part of the reader that has such state owns it.
// Nearly every line of the reader names it, so it is called `r` everywhere, as its builder is `b`.
#ifndef TINCTURE_SPIRV_READER_CORE_CONTEXT_H_
#define TINCTURE_SPIRV_READER_CORE_CONTEXT_H_

#include "ir/builder.h"
#include "spirv/binary/binary.h"
#include "spirv/reader/core/constant_source.h"
#include "spirv/reader/core/errors.h"
#include "spirv/reader/core/type_map.h"
#include "spirv/reader/core/value_map.h"
#include "tincture/options.h"

namespace tincture::spirv {

using ir::Op;
using ir::TypeId;
using ir::ValueId;

struct Context {
  // `source` need not be constructed yet.
  Context(const Binary& input, const Limits& bounds, ConstantSource& source, ir::Module& output,
          Diagnostics& diagnostics)
      : binary(input),
        limits(bounds),
        constants(source),
        module(output),
        b(output),
        errors(input, bounds, b, diagnostics),
        types(input, output, errors, source),
        values(input, b, errors, source) {}
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  const Binary& binary;
  const Limits& limits;
  ConstantSource& constants;
  ir::Module& module;
  ir::Builder b;
  Errors errors;
  TypeMap types;
  ValueMap values;
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_CORE_CONTEXT_H_
