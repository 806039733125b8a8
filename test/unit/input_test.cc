// The forms that input comes in, and the files that are mistaken for it.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <string>
#include <vector>

#include "input/decode.h"
#include "input/words.h"

namespace tincture::input {
namespace {

// A frame with an entry point and a function. It has a line feed, a byte over 127, and ends in a zero operand.
std::vector<uint32_t> Module() {
  return {kMagic, 0x10000, 0x8000A, 0x90, 0, 0x2000F, 1, 0x20036, 1, 0x10038, 0x40008, 1, 2, 0};
}

std::string Bytes(const std::vector<uint32_t>& words) {
  return {reinterpret_cast<const char*>(words.data()), words.size() * 4};
}

std::string Hex(uint32_t value) {
  std::array<char, 16> text{};
  (void)std::snprintf(text.data(), text.size(), "0x%08x,", value);
  return text.data();
}

std::string HexWords() {
  std::string text;
  for (const uint32_t word : Module()) text += Hex(word);
  return text;
}

std::string Replaced(const std::string& text, char from, std::string_view to) {
  std::string result;
  for (const char c : text) result += c == from ? std::string(to) : std::string(1, c);
  return result;
}

void ExpectNamed(std::string_view bytes, std::string_view phrase) {
  const Decoded decoded = Decode(bytes);
  EXPECT_EQ(decoded.form, Form::kUnusable) << phrase;
  EXPECT_NE(decoded.error.message.find(phrase), std::string::npos) << decoded.error.message << " lacks " << phrase;
}

TEST(Input, ReadsEitherByteOrder) {
  std::vector<uint32_t> swapped = Module();
  std::ranges::transform(swapped, swapped.begin(), SwapBytes);
  EXPECT_EQ(Decode(Bytes(Module())).words, Module());
  EXPECT_EQ(Decode(Bytes(swapped)).words, Module());
}

TEST(Input, DropsPaddingButNotAZeroOperand) {
  for (const size_t padding : {1, 4, 7, 4096}) {
    EXPECT_EQ(Decode(Bytes(Module()) + std::string(padding, '\0')).words, Module()) << padding;
  }
}

TEST(Input, ReadsHexadecimalArrays) {
  std::string bytes;
  for (const char c : Bytes(Module())) bytes += Hex(static_cast<unsigned char>(c)) + " ";
  for (const std::string& text : {
           "\t// 1112.0.0\n\t" + HexWords() + "\n",
           "\t// 1112.0.0\r\n\t #pragma once\r\nconst uint32_t name[] = {\r\n\t" + HexWords() + "\r\n};\r\n",
           "\xEF\xBB\xBF{" + Replaced(HexWords(), ',', "u, /* 0x1 } */\n") + "}",
           "int other[] = {0x3, 0x2};\nunsigned char name[] = {" + bytes + "};\nunsigned name_len = 56;\n",
       }) {
    EXPECT_EQ(Decode(text).words, Module()) << text;
  }
  ExpectNamed("{" + HexWords() + "\n\noops}", "'oops' on line 3");
  ExpectNamed("a = {" + HexWords() + "}; b = {" + HexWords() + "};", "several SPIR-V modules");
  ExpectNamed(HexWords().substr(0, 88), "truncated");
}

TEST(Input, RecognizesAssembly) {
  EXPECT_EQ(Decode("\xEF\xBB\xBF; SPIR-V\r\n  OpCapability Shader\r\n").assembly,
            "; SPIR-V\r\n  OpCapability Shader\r\n");
  EXPECT_EQ(Decode("%1 = OpExtInstImport \"GLSL.std.450\"").form, Form::kAssembly);
  ExpectNamed("shader.frag\nOpCapability Shader\nOpMemoryModel Logical GLSL450\n", "starts with something else");
}

TEST(Input, NamesOtherFiles) {
  ExpectNamed("", "empty");
  ExpectNamed(" \r\n", "empty");
  ExpectNamed(std::string(64, '\0'), "only zero bytes");
  ExpectNamed("#version 450\n#define float4 vec4\nvoid main() {}", "GLSL source");
  ExpectNamed("float4 main() : SV_Target { return 0; }", "HLSL");
  ExpectNamed("@compute @workgroup_size(1) fn main() {}", "WGSL source");
  ExpectNamed("a.frag\n// Module Version 10000\n// Id's are bound by 6\n  Capability Shader\n", "-H listing");
  ExpectNamed("version https://git-lfs.github.com/spec/v1\noid sha256:0\n", "Git LFS pointer");
  ExpectNamed("<!DOCTYPE html>", "web page");
  ExpectNamed("\x1b[1;30m; SPIR-V\n", "colour codes");
  ExpectNamed("; SPIR-V\rOpCapability Shader\r", "CR alone");
  ExpectNamed(std::string("OpCapability ") + '\0' + "Shader", "zero byte in it, at offset 13");
  ExpectNamed("```\n0x07230203,0x00010000\n```", "something else comes before");
  ExpectNamed("hello", "this is text");
  ExpectNamed("\xFF\xFE;", "UTF-16 text");
  ExpectNamed("DXBC\x01", "Direct3D");
  ExpectNamed("FSH\x0B" + Bytes(Module()), "may start at byte 4");
  ExpectNamed("\x89PNG\x01", "magic number");
}

TEST(Input, NamesDamage) {
  const std::string bytes = Bytes(Module());
  std::string utf16 = "\xFF\xFE";
  for (const char c : bytes) utf16 += {c, '\0'};
  ExpectNamed(utf16, "encoded as UTF-16");
  ExpectNamed(Replaced(bytes, '\n', "\r\n"), "line feeds became CR LF");
  ExpectNamed(Replaced(bytes, '\x90', "\xEF\xBF\xBD"), "encoded as UTF-8");
  ExpectNamed(Replaced(bytes, '\x90', "\xC2\x90"), "encoded as UTF-8");
  ExpectNamed(Replaced(bytes, '\0', " "), "zero bytes were replaced");
  ExpectNamed("\xEF\xBB\xBF" + bytes, "byte-order mark");
  ExpectNamed(bytes + "\n", "line ending was added");
}

TEST(Input, NamesEveryTruncationBeforeTheFunctionEnds) {
  const std::string bytes = Bytes(Module());
  for (size_t size = 1; size < 40; ++size) ExpectNamed(bytes.substr(0, size), "truncated");
}

TEST(Input, KeepsToTheLimit) {
  EXPECT_EQ(Decode(Bytes(Module()), 56).form, Form::kWords);
  EXPECT_EQ(Decode(Bytes(Module()), 55).error.code, "limit");
}

}  // namespace
}  // namespace tincture::input
