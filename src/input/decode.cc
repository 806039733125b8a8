// Implements input/decode.h.
#include "input/decode.h"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <initializer_list>
#include <span>
#include <utility>

#include "base/diagnostics.h"
#include "base/text.h"
#include "input/words.h"

namespace tincture::input {
namespace {

constexpr std::string_view kLittleEndianMagic = "\x03\x02\x23\x07";
constexpr std::string_view kBigEndianMagic = "\x07\x23\x02\x03";
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr std::string_view kSpaces = " \t\r\n";
constexpr size_t kNotFound = std::string_view::npos;

Decoded Unusable(Pieces message, std::string_view help = {}) {
  Decoded decoded;
  decoded.error.code = "invalid";
  decoded.error.message = StrCat(message);
  decoded.error.help = help;
  return decoded;
}

Decoded Damaged(std::string_view how) {
  return Unusable({"this is a SPIR-V binary damaged by text conversion: ", how},
                  "make it again, and write and copy it as binary (with Git, put `*.spv binary` in .gitattributes)");
}

bool ContainsAny(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return text.find(part) != kNotFound; });
}

// Binaries.

enum class Frame : uint8_t { kWhole, kCutShort, kBroken };

Frame CheckFrame(std::span<const uint32_t> words) {
  constexpr uint32_t kOpEntryPoint = 15;
  constexpr uint32_t kOpFunction = 54;
  constexpr uint32_t kOpFunctionEnd = 56;
  bool awaits_function_end = false;
  size_t at = kHeaderWords;
  for (; at < words.size(); at += words[at] >> 16) {
    if ((words[at] >> 16) == 0) return Frame::kBroken;
    const uint32_t opcode = words[at] & 0xFFFF;
    if (opcode == kOpEntryPoint || opcode == kOpFunction) awaits_function_end = true;
    if (opcode == kOpFunctionEnd) awaits_function_end = false;
  }
  return at > words.size() || awaits_function_end || at == kHeaderWords ? Frame::kCutShort : Frame::kWhole;
}

// Every module has a lone line feed where a word or an opcode is 10, unless something put a return before each.
bool HasOnlyCrLf(std::string_view bytes) {
  size_t at = bytes.find('\n');
  if (at == kNotFound) return false;
  while (at != kNotFound && at > 0 && bytes[at - 1] == '\r') at = bytes.find('\n', at + 1);
  return at == kNotFound;
}

// Whether the bytes over 127 were taken for characters of some code page, or for errors, and written as UTF-8.
bool WasEncodedAsUtf8(std::string_view bytes) {
  int owed = 0;
  bool any = false;
  for (const char c : bytes) {
    const auto byte = static_cast<unsigned char>(c);
    if (((byte & 0xC0) == 0x80) != (owed > 0)) return false;
    if (owed > 0) {
      --owed;
    } else if (byte >= 0xC0) {
      owed = byte >= 0xE0 ? 2 : 1;
      any = true;
    }
  }
  return any;
}

Decoded FromWords(std::vector<uint32_t> words) {
  if (words[0] != kMagic) std::ranges::transform(words, words.begin(), SwapBytes);
  words.resize(WithoutPadding(words).size());
  Decoded decoded;
  decoded.form = Form::kWords;
  decoded.words = std::move(words);
  return decoded;
}

Decoded Truncated(size_t bytes) {
  return Unusable({"this is a truncated SPIR-V module: it ends after ", bytes, " bytes"},
                  "check that it was written or copied in full");
}

Decoded DecodeBinary(std::string_view bytes) {
  std::vector<uint32_t> words(bytes.size() / 4);
  std::memcpy(words.data(), bytes.data(), words.size() * 4);
  const bool has_stray_bytes = bytes.find_first_not_of('\0', words.size() * 4) != kNotFound;
  Decoded decoded = FromWords(std::move(words));
  const Frame frame = CheckFrame(decoded.words);
  if (frame == Frame::kWhole && !has_stray_bytes) return decoded;

  if (bytes.find('\0') == kNotFound && bytes.size() > kHeaderWords * 4) return Damaged("its zero bytes were replaced");
  if (frame == Frame::kWhole && bytes.ends_with('\n')) return Damaged("a line ending was added");
  if (HasOnlyCrLf(bytes)) return Damaged("its line feeds became CR LF");
  if (WasEncodedAsUtf8(bytes)) return Damaged("it was encoded as UTF-8");
  if (frame == Frame::kCutShort) return Truncated(bytes.size());
  if (has_stray_bytes) {
    return Unusable({"this is a damaged SPIR-V binary: its ", bytes.size(), " bytes are not a whole number of words"});
  }
  return decoded;  // The reader says where the chain breaks.
}

// Text.

size_t SkipPast(std::string_view text, size_t from, std::string_view end) {
  const size_t at = text.find(end, from);
  return at == kNotFound ? text.size() : at + end.size();
}

// Takes the next word or punctuation mark of C source. Empty at the end.
std::string_view TakeToken(std::string_view& text) {
  for (;;) {
    text.remove_prefix(std::min(text.find_first_not_of(kSpaces), text.size()));
    if (text.starts_with("/*")) {
      text.remove_prefix(SkipPast(text, 2, "*/"));
    } else if (text.starts_with("//") || text.starts_with('#')) {
      text.remove_prefix(SkipPast(text, 1, "\n"));
    } else {
      break;
    }
  }
  const auto is_word = [](char c) {
    return (c >= '0' && c <= '9') || ((c | 32) >= 'a' && (c | 32) <= 'z') || c == '_';
  };
  const auto length = static_cast<size_t>(std::ranges::find_if_not(text, is_word) - text.begin());
  const std::string_view token = text.substr(0, std::max<size_t>(length, 1));
  text.remove_prefix(token.size());
  return token;
}

bool ParseHex(std::string_view token, uint32_t& value) {
  if (!token.starts_with("0x") && !token.starts_with("0X")) return false;
  if (token.ends_with('u') || token.ends_with('U')) token.remove_suffix(1);
  const char* const end = token.data() + token.size();
  const auto [stop, error] = std::from_chars(&token[0] + 2, end, value, 16);
  return error == std::errc() && stop == end;
}

// Moves to the next list that starts with the magic number, as a word or as four bytes. False if there is none.
bool FindArray(std::string_view& text) {
  for (std::string_view before = "{"; !text.empty(); before = TakeToken(text)) {
    if (before != "{") continue;
    std::string_view rest = text;
    uint32_t value = 0;
    if (!ParseHex(TakeToken(rest), value)) continue;
    if (value <= 0xFF) {
      uint32_t byte = 0;
      for (int i = 1; i < 4 && TakeToken(rest) == "," && ParseHex(TakeToken(rest), byte); ++i)
        value = value << 8 | byte;
    }
    if (value == kMagic || value == SwapBytes(kMagic)) return true;
  }
  return false;
}

// `array` is the part of `text` from the first element on.
Decoded DecodeArray(std::string_view text, std::string_view array) {
  std::vector<uint32_t> values;
  for (std::string_view token = TakeToken(array); !token.empty() && token != "}"; token = TakeToken(array)) {
    if (token == ",") continue;
    uint32_t value = 0;
    if (!ParseHex(token, value) || (!values.empty() && values[0] <= 0xFF && value > 0xFF)) {
      const auto line = std::ranges::count(text.substr(0, text.size() - array.size()), '\n') + 1;
      return Unusable({"this is a C array of SPIR-V, but '", token.substr(0, 32), "' on line ", line,
                       " is not a hexadecimal element"});
    }
    values.push_back(value);
  }
  if (FindArray(array)) return Unusable({"this C source holds several SPIR-V modules"}, "give each a file of its own");

  if (values[0] <= 0xFF) {
    const std::string bytes(values.begin(), values.end());
    return DecodeBinary(bytes);
  }
  Decoded decoded = FromWords(std::move(values));
  return CheckFrame(decoded.words) == Frame::kCutShort ? Truncated(decoded.words.size() * 4) : std::move(decoded);
}

// Whether the first line that is not a comment is an instruction.
bool IsAssembly(std::string_view text) {
  for (;;) {
    text.remove_prefix(std::min(text.find_first_not_of(kSpaces), text.size()));
    if (!text.starts_with(';')) break;
    text.remove_prefix(SkipPast(text, 0, "\n"));
  }
  const auto is_opcode = [](std::string_view rest) {
    return rest.size() > 2 && rest.starts_with("Op") && rest[2] >= 'A' && rest[2] <= 'Z';
  };
  if (!text.starts_with('%')) return is_opcode(text);
  text.remove_prefix(SkipPast(text, 0, "="));
  return is_opcode(TakeToken(text));
}

Decoded NameText(std::string_view text) {
  if (text.starts_with("version https://git-lfs")) {
    return Unusable({"this is a Git LFS pointer, not the file that it stands for"}, "run `git lfs pull`");
  }
  if (ContainsAny(text, {"// Id's are bound by"})) {
    return Unusable({"this is glslang's -H listing, which cannot be assembled"},
                    "give the binary that `glslang -V -o FILE` writes, or the output of spirv-dis");
  }
  if (ContainsAny(text, {"\x1b["})) {
    return Unusable({"this is text with a terminal's colour codes"}, "write it again with `spirv-dis --no-color`");
  }
  if (ContainsAny(text, {"\r"}) && !ContainsAny(text, {"\n"})) {
    return Unusable({"this is text whose lines end in CR alone"}, "save it with LF or CR LF");
  }
  if (ContainsAny(text, {"OpMemoryModel "})) {
    return Unusable({"this holds SPIR-V assembly, but starts with something else"},
                    "remove the text before the first instruction, or make it a comment with `;`");
  }
  if (ContainsAny(text, {"<!DOCTYPE", "<!doctype", "<html"})) {
    return Unusable({"this is a web page, not SPIR-V"}, "download the raw file");
  }
  if (!ContainsAny(text, {"#version"})) {
    if (ContainsAny(text, {"@vertex", "@fragment", "@compute", "@group(", "var<"})) {
      return Unusable({"this is WGSL source, and only SPIR-V is read"}, "Google's Tint and naga read WGSL");
    }
    if (ContainsAny(text, {"SV_", "cbuffer", "numthreads", "float4", "float3", "register(", "[[vk::"})) {
      return Unusable({"this is HLSL or Slang source, not SPIR-V"},
                      "compile it first, with `dxc -spirv` or `slangc -target spirv`");
    }
  }
  if (ContainsAny(text, {"#version", "gl_", "layout(", "layout (", "void main"})) {
    return Unusable({"this is GLSL source, not SPIR-V"}, "compile it first, with `glslang -V` or `glslc`");
  }
  if (ContainsAny(text, {"0x07230203", "0x03, 0x02, 0x23, 0x07"})) {
    return Unusable({"this holds SPIR-V in hexadecimal, but something else comes before or among its first elements"},
                    "remove it, or put the elements in braces with commas between them");
  }
  return Unusable({"this is text, but neither SPIR-V assembly nor a hexadecimal array of SPIR-V"});
}

Decoded NameUtf16(std::string_view bytes) {
  if (ContainsAny(bytes.substr(0, 10), {std::string_view("\x03\0\x02\0\x23", 5)})) {
    return Damaged("it was encoded as UTF-16, as PowerShell's > does");
  }
  return Unusable({"this is UTF-16 text"}, "save it as UTF-8");
}

Decoded NameBinary(std::string_view bytes) {
  if (kLittleEndianMagic.starts_with(bytes) || kBigEndianMagic.starts_with(bytes)) return Truncated(bytes.size());
  if (bytes.starts_with("DXBC")) {
    return Unusable({"this is Direct3D bytecode, not SPIR-V"}, "compile the source with `dxc -spirv`");
  }
  if (const size_t at = bytes.find('\0'); at != kNotFound && IsAssembly(bytes)) {
    return Unusable({"this is SPIR-V assembly with a zero byte in it, at offset ", at});
  }
  if (const size_t at = bytes.find(kLittleEndianMagic); at != kNotFound) {
    return Unusable({"this is not SPIR-V, though a module may start at byte ", at}, "take it out of its container");
  }
  return Unusable({"this is not SPIR-V: it does not start with the magic number 0x07230203"});
}

}  // namespace

Decoded Decode(std::string_view bytes, uint32_t max_bytes) {
  if (bytes.size() > max_bytes) {
    Diagnostics diagnostics;
    diagnostics.OverLimit(0, "the size of the input", "max_input_bytes", max_bytes);
    Decoded decoded;
    decoded.error = diagnostics.Take().front();
    return decoded;
  }
  if (bytes.starts_with(kLittleEndianMagic) || bytes.starts_with(kBigEndianMagic)) return DecodeBinary(bytes);
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return NameUtf16(bytes);

  std::string_view text = bytes;
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  if (text.starts_with(kLittleEndianMagic)) return Damaged("a byte-order mark was added");
  text = text.substr(0, text.find_last_not_of('\0') + 1);
  if (text.find_first_not_of(kSpaces) == kNotFound) {
    return Unusable({bytes.find('\0') == kNotFound ? "the input is empty" : "the input holds only zero bytes"},
                    "check the step that should have written it");
  }
  if (std::ranges::any_of(text, [](char c) { return static_cast<unsigned char>(c) < '\t'; })) return NameBinary(bytes);

  if (IsAssembly(text)) {
    Decoded decoded;
    decoded.form = Form::kAssembly;
    decoded.assembly = text;
    return decoded;
  }
  std::string_view array = text;
  return FindArray(array) ? DecodeArray(text, array) : NameText(text);
}

}  // namespace tincture::input
