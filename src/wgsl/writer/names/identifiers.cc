// Implements wgsl/writer/names/identifiers.h.
#include "wgsl/writer/names/identifiers.h"

#include <algorithm>
#include <array>
#include <utility>

#include "ir/op.h"
#include "ir/types.h"

namespace tincture::wgsl {
namespace {

// Each word is followed by a space.
constexpr std::string_view kKeywords =
    "alias break case const const_assert continue continuing default diagnostic discard else enable false fn for if "
    "let loop override requires return struct switch true var while NULL Self abstract active alignas alignof as asm "
    "asm_fragment async attribute auto await become binding_array cast catch class co_await co_return co_yield "
    "coherent column_major common compile compile_fragment concept const_cast consteval constexpr constinit crate "
    "debugger decltype delete demote demote_to_helper do dynamic_cast enum explicit export extends extern external "
    "fallthrough filter final finally friend from fxgroup get goto groupshared highp impl implements import inline "
    "instanceof interface layout lowp macro macro_rules match mediump meta mod module move mut mutable namespace new "
    "nil noexcept noinline nointerpolation non_coherent noncoherent noperspective null nullptr of operator package "
    "packoffset partition pass patch pixelfragment precise precision premerge priv protected pub public readonly ref "
    "regardless register reinterpret_cast require resource restrict self set shared sizeof smooth snorm static "
    "static_assert static_cast std subroutine super target template this thread_local throw trait try type typedef "
    "typeid typename typeof union unless unorm unsafe unsized use using varying virtual volatile wgsl where with "
    "writeonly yield ";
// Besides the functions of ir/ops.def and the texel formats.
constexpr std::string_view kPredeclared =
    "array atomic bool f16 f32 f64 i32 i64 u32 u64 ptr sampler sampler_comparison function private workgroup uniform "
    "storage immediate push_constant read write read_write bitcast texture_1d texture_2d texture_2d_array texture_3d "
    "texture_cube texture_cube_array texture_multisampled_2d texture_depth_2d texture_depth_2d_array "
    "texture_depth_cube texture_depth_cube_array texture_depth_multisampled_2d texture_external texture_storage_1d "
    "texture_storage_2d texture_storage_2d_array texture_storage_3d countLeadingZeros countTrailingZeros dot4I8Packed "
    "dot4U8Packed pack4xI8 pack4xU8 pack4xI8Clamp pack4xU8Clamp unpack4xI8 unpack4xU8 saturate "
    "textureSampleBaseClampToEdge vec2 vec2f vec2h vec2i vec2u vec3 vec3f vec3h vec3i vec3u vec4 vec4f vec4h vec4i "
    "vec4u mat2x2 mat2x2f mat2x2h mat2x3 mat2x3f mat2x3h mat2x4 mat2x4f mat2x4h mat3x2 mat3x2f mat3x2h mat3x3 mat3x3f "
    "mat3x3h mat3x4 mat3x4f mat3x4h mat4x2 mat4x2f mat4x2h mat4x3 mat4x3f mat4x3h mat4x4 mat4x4f mat4x4h ";
// What Dawn or naga predeclares beyond the specification. naga reads some of these in place of a user's declaration.
constexpr std::string_view kPredeclaredByCompilers =
    "RAY_FLAG_NONE RAY_FLAG_FORCE_OPAQUE RAY_FLAG_FORCE_NO_OPAQUE RAY_FLAG_TERMINATE_ON_FIRST_HIT "
    "RAY_FLAG_SKIP_CLOSEST_HIT_SHADER RAY_FLAG_CULL_BACK_FACING RAY_FLAG_CULL_FRONT_FACING RAY_FLAG_CULL_OPAQUE "
    "RAY_FLAG_CULL_NO_OPAQUE RAY_FLAG_SKIP_TRIANGLES RAY_FLAG_SKIP_AABBS RAY_QUERY_INTERSECTION_NONE "
    "RAY_QUERY_INTERSECTION_TRIANGLE RAY_QUERY_INTERSECTION_GENERATED RAY_QUERY_INTERSECTION_AABB RayDesc "
    "RayIntersection acceleration_structure ray_query vertex_return rayQueryInitialize rayQueryProceed "
    "rayQueryGenerateIntersection rayQueryConfirmIntersection rayQueryTerminate rayQueryGetCommittedIntersection "
    "rayQueryGetCandidateIntersection getCommittedHitVertexPositions getCandidateHitVertexPositions traceRay "
    "ray_payload incoming_ray_payload task_payload pixel_local i8 u8 i16 u16 r64uint coop_mat8x8 coop_mat16x16 "
    "coopLoad coopLoadT coopStore coopStoreT coopMultiplyAdd subgroup_matrix_left subgroup_matrix_right "
    "subgroup_matrix_result subgroupMatrixLoad subgroupMatrixStore subgroupMatrixMultiply "
    "subgroupMatrixMultiplyAccumulate subgroupMatrixScalarAdd subgroupMatrixScalarSubtract "
    "subgroupMatrixScalarMultiply subgroupBarrier textureAtomicAdd textureAtomicMin textureAtomicMax textureAtomicAnd "
    "textureAtomicOr textureAtomicXor atomicStoreMin atomicStoreMax bufferView bufferArrayView bufferLength "
    "getResource hasResource input_attachment inputAttachmentLoad texel_buffer texture_multisampled_2d_array print "
    "debugPrintf ";

// All reserved words in a hash table that is built at compile time.
class WordTable {
 public:
  constexpr WordTable() {
    AddAll(kKeywords);
    keywords_end_ = size_;
    AddAll(kPredeclared);
    AddAll(kPredeclaredByCompilers);
    for (const ir::OpInfo& info : ir::kOps) {
      if (info.form == ir::Form::Call) Add(info.wgsl);
    }
    for (const ir::TexelFormatInfo& info : ir::kTexelFormats) {
      if (!info.name.empty()) Add(info.name);
    }
  }

  constexpr Reserved Find(std::string_view word) const {
    for (size_t slot = Hash(word); slots_[slot] != 0; slot = (slot + 1) % slots_.size()) {
      const size_t at = slots_[slot];
      if (static_cast<size_t>(text_[at]) == word.size() && word == std::string_view(&text_[at + 1], word.size())) {
        return at < keywords_end_ ? Reserved::kKeyword : Reserved::kPredeclared;
      }
    }
    return Reserved::kNo;
  }

 private:
  static constexpr size_t Hash(std::string_view word) {
    const auto byte = [&](size_t at) { return uint32_t{static_cast<uint8_t>(word[at])}; };
    const uint32_t hash = (static_cast<uint32_t>(word.size()) << 24) | (byte(0) << 16) | (byte(word.size() / 2) << 8) |
                          byte(word.size() - 1);
    return (hash * 0x9E3779B1U) >> (32 - kSlotBits);
  }

  constexpr void Add(std::string_view word) {
    size_t slot = Hash(word);
    while (slots_[slot] != 0) slot = (slot + 1) % slots_.size();
    slots_[slot] = size_;
    text_[size_++] = static_cast<char>(word.size());
    for (const char c : word) text_[size_++] = c;
  }

  constexpr void AddAll(std::string_view words) {
    for (size_t start = 0, end = 0; end < words.size(); ++end) {
      if (words[end] != ' ') continue;
      Add(words.substr(start, end - start));
      start = end + 1;
    }
  }

  static constexpr int kSlotBits = 11;
  std::array<uint16_t, 1U << kSlotBits> slots_{};  // Offsets in text_.
  std::array<char, 7168> text_{};                  // Each word after its length.
  uint16_t size_ = 1;
  uint16_t keywords_end_ = 0;
};
constexpr WordTable kReservedWords;

constexpr std::array<bool, 256> kIsWordByte = [] {
  std::array<bool, 256> table{};
  for (int c = 0; c < 128; ++c)
    table[c] = (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_';
  return table;
}();

bool IsWordByte(char c) { return kIsWordByte[static_cast<uint8_t>(c)]; }

std::string_view WordAtStart(std::string_view text) {
  return {text.begin(), std::find_if_not(text.begin(), text.end(), [](char c) { return IsWordByte(c); })};
}

// The length of the UTF-8 letter that starts `text`, or zero. These are the large, long-settled ranges of XID_Start:
// Latin, Greek, Cyrillic, kana, Han and Hangul.
size_t ForeignLetterLength(std::string_view text) {
  static constexpr std::array<std::pair<uint16_t, uint16_t>, 11> kLetters = {{{0xC0, 0xD6},
                                                                              {0xD8, 0xF6},
                                                                              {0xF8, 0x24F},
                                                                              {0x391, 0x3A1},
                                                                              {0x3A3, 0x3CE},
                                                                              {0x400, 0x481},
                                                                              {0x48A, 0x4FF},
                                                                              {0x3041, 0x3096},
                                                                              {0x30A1, 0x30FA},
                                                                              {0x4E00, 0x9FA5},
                                                                              {0xAC00, 0xD7A3}}};
  const auto lead = static_cast<uint8_t>(text[0]);
  const size_t length = lead < 0xE0 ? 2 : 3;
  if (lead < 0xC2 || lead > 0xEF || text.size() < length) return 0;
  uint32_t code = lead & (length == 2 ? 0x1FU : 0x0FU);
  for (const char c : text.substr(1, length - 1)) {
    if ((c & 0xC0) != 0x80) return 0;
    code = (code << 6) | (c & 0x3FU);
  }
  if (length == 3 && code < 0x800) return 0;
  return std::ranges::any_of(kLetters, [=](auto range) { return code >= range.first && code <= range.second; }) ? length
                                                                                                                : 0;
}

// `<a::B as c::D>::e::<F>::{closure#0}` gives `e`.
std::string_view LastPathSegment(std::string_view path) {
  std::string_view last;
  int depth = 0;
  size_t start = 0;
  for (size_t i = 0; i <= path.size(); ++i) {
    const char c = i < path.size() ? path[i] : ':';
    if (c != ':' && c != '<' && c != '>' && c != '{' && c != '}') continue;
    if (depth == 0 && i > start) last = path.substr(start, i - start);
    if (c == '<' || c == '{') ++depth;
    if ((c == '>' || c == '}') && depth > 0) --depth;
    start = i + 1;
  }
  return last;
}

std::string_view Demangle(std::string_view name) {
  if (name.find("::") != std::string_view::npos) return LastPathSegment(name);
  name = name.substr(0, name.find('('));
  if (name.starts_with("temp.var.")) return {};
  if (name == "@entryPointOutput") return "out";
  static constexpr std::array<std::string_view, 10> kPrefixes = {
      "in.var.",       "out.var.", "param.var.",         "type.",  "ConstantBuffer.",
      "PushConstant.", "src.",     "@entryPointOutput.", "input.", "output."};
  for (const std::string_view prefix : kPrefixes) {
    if (name.starts_with(prefix[0]) && name.starts_with(prefix)) name.remove_prefix(prefix.size());
  }
  if (name.starts_with("entryPointParam_") && name.find('.') != std::string_view::npos) {
    name.remove_prefix(name.find('.') + 1);
  }
  return name;
}

bool StartsWell(std::string_view name) {
  return name.empty() || (name[0] == '_' ? name.size() > 1 && name[1] != '_' : name[0] < '0' || name[0] > '9');
}

std::string_view Repair(std::string_view raw, std::string& scratch) {
  scratch.clear();
  bool gap = false;
  for (std::string_view rest = Demangle(raw); !rest.empty();) {
    const size_t length = IsWordByte(rest[0]) ? WordAtStart(rest).size() : ForeignLetterLength(rest);
    if (length != 0) {
      if (gap && !scratch.empty() && scratch.back() != '_') scratch.push_back('_');
      scratch.append(rest.substr(0, length));
    }
    gap = length == 0;
    rest.remove_prefix(gap ? 1 : length);
  }
  if (!StartsWell(scratch)) {
    scratch.erase(0, scratch.find_first_not_of('_'));
    if (!StartsWell(scratch)) scratch.insert(0, 1, '_');
  }
  return scratch;
}

}  // namespace

Reserved HowReserved(std::string_view word) { return kReservedWords.Find(word); }

bool IsIdentifier(std::string_view name) {
  std::string scratch;
  return !name.empty() && CleanName(name, scratch) == name && HowReserved(name) == Reserved::kNo;
}

std::string_view CleanName(std::string_view raw, std::string& scratch) {
  const std::string_view word = WordAtStart(raw);
  // glslang follows a function's name with its parameters.
  const bool is_whole =
      word.size() == raw.size() || (raw[word.size()] == '(' && raw.find("::") == std::string_view::npos);
  return is_whole && StartsWell(word) ? word : Repair(raw, scratch);
}

}  // namespace tincture::wgsl
