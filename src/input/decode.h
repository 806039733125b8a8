// Tells what a file is from its bytes alone, and gets the words out of the forms that hold them: a binary in either
// byte order, or the hexadecimal C arrays that glslang and glslc write. Safe on any bytes, in linear time.
#ifndef TINCTURE_INPUT_DECODE_H_
#define TINCTURE_INPUT_DECODE_H_

#include <cstdint>
#include <string_view>
#include <vector>

#include "tincture/diagnostic.h"
#include "tincture/options.h"

namespace tincture::input {

enum class Form : uint8_t {
  kWords,
  kAssembly,  // For an assembler, which the core library does not have.
  kUnusable,
};

struct Decoded {
  Form form = Form::kUnusable;
  std::vector<uint32_t> words;  // kWords: in the host's byte order.
  std::string_view assembly;    // kAssembly: part of the given bytes, without a byte-order mark.
  Diagnostic error;             // kUnusable: what the file is, and what to do about it.
};

Decoded Decode(std::string_view bytes, uint32_t max_bytes = Limits().max_input_bytes);

}  // namespace tincture::input

#endif  // TINCTURE_INPUT_DECODE_H_
