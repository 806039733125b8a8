// Implements cli/c_header.h.
#include "cli/c_header.h"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <filesystem>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "base/text.h"
#include "cli/provenance.h"

namespace tincture::cli {
namespace {

// The keywords of C and C++, and `main`.
constexpr std::string_view kTakenInC =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class"
    " co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue decltype"
    " default delete do double dynamic_cast else enum explicit export extern false float for friend goto if inline int"
    " long main mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public register"
    " reinterpret_cast requires restrict return short signed sizeof static static_assert static_cast struct switch"
    " template this thread_local throw true try typedef typeid typename typeof union unsigned using virtual void"
    " volatile wchar_t while xor xor_eq ";

bool IsIdentifierCharacter(char c) { return absl::ascii_isalnum(static_cast<unsigned char>(c)) || c == '_'; }

std::string HeaderAround(std::string_view includes, std::string_view type, std::string_view name,
                         std::string_view elements) {
  // Not an include guard, which would hide a second header with an array of the same name.
  return StrCat({kHeaderSignature, "\n#pragma once\n", includes, "\nstatic const ", type, " ", name, "[] = {", elements,
                 "\n};\n"});
}

}  // namespace

bool IsCIdentifier(std::string_view name) {
  return !name.empty() && !absl::ascii_isdigit(static_cast<unsigned char>(name[0])) &&
         std::ranges::all_of(name, IsIdentifierCharacter) && kTakenInC.find(StrCat({" ", name, " "})) == name.npos;
}

std::string CIdentifierFor(const std::string& path) {
  std::string name = path == "-" ? "shader" : std::filesystem::path(path).filename().string();
  if (name.ends_with(".h")) name.resize(name.size() - 2);
  std::ranges::replace_if(name, [](char c) { return !IsIdentifierCharacter(c); }, '_');
  return IsCIdentifier(name) ? name : "shader_" + name;
}

// Not a string literal, whose length compilers may limit to 4,095 characters.
std::string TextAsCHeader(std::string_view name, std::string_view text) {
  std::string elements;
  for (size_t i = 0; i <= text.size(); ++i) {
    const unsigned byte = i < text.size() ? static_cast<unsigned char>(text[i]) : 0;
    if (i % 24 == 0) elements += "\n  ";
    // A number above 127 does not fit a signed char.
    elements += byte < 128 ? StrCat({byte, ","}) : absl::StrCat("'\\x", absl::Hex(byte), "',");
  }
  return HeaderAround("", "char", name, elements);
}

std::string WordsAsCHeader(std::string_view name, std::string_view bytes) {
  std::string elements;
  for (size_t at = 0; at < bytes.size(); at += 4) {
    uint32_t word = 0;
    std::memcpy(&word, &bytes[at], 4);
    elements += absl::StrCat(at % 32 == 0 ? "\n  0x" : " 0x", absl::Hex(word, absl::kZeroPad8), ",");
  }
  return HeaderAround("#include <stdint.h>\n", "uint32_t", name, elements);
}

}  // namespace tincture::cli
