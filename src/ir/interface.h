// What a module shares with its host and with other stages: variables, overrides and entry points.
#ifndef TINCTURE_IR_INTERFACE_H_
#define TINCTURE_IR_INTERFACE_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "ir/types.h"
#include "tincture/options.h"

namespace tincture::ir {

using FunctionId = Id<struct FunctionTag>;
using GlobalId = Id<struct GlobalTag>;
using OverrideId = Id<struct OverrideTag>;

enum class Space : uint8_t {
  kValue,   // Not a pointer.
  kHandle,  // A texture or sampler. It is used as it is, never loaded.
  kFunction,
  kPrivate,
  kWorkgroup,
  kUniform,
  kStorage,
  kImmediate,
  // Any function may load an input, and load or store an output, which starts as zero. For an entry point that does
  // not list it, such a variable is merely private.
  kInput,
  kOutput,
};
constexpr bool IsPointer(Space space) { return space > Space::kHandle; }
// Whether a variable there has a group and a binding.
constexpr bool HasSlot(Space space) {
  return space == Space::kHandle || space == Space::kUniform || space == Space::kStorage;
}
// Whether the host fills it, and so knows its layout.
constexpr bool IsBuffer(Space space) {
  return space == Space::kUniform || space == Space::kStorage || space == Space::kImmediate;
}

enum class Stage : uint8_t { kVertex, kFragment, kCompute };

// See ir/io.h.
enum class Builtin : uint8_t {
  kNone,
#define BUILTIN(enumerator, ...) enumerator,
#include "ir/builtins.def"
#undef BUILTIN
};
std::string_view BuiltinName(Builtin builtin);

enum class Interpolation : uint8_t { kPerspective, kLinear, kFlat };
enum class Sampling : uint8_t { kCenter, kCentroid, kSample };

// A built-in, or else a numeric scalar or vector at a location.
struct Io {
  Builtin builtin = Builtin::kNone;
  bool invariant = false;
  // These two matter only to vertex outputs and fragment inputs. Integers are flat.
  Interpolation interpolation = Interpolation::kPerspective;
  Sampling sampling = Sampling::kCenter;
  bool any_vertex = false;  // A flat value may come from the first vertex or the last.
  bool per_vertex = false;  // A fragment input that is an array, with each vertex's value.
  uint8_t component = 0;    // Its first lane in the location, which other variables may share.
  uint32_t location = 0;
  std::optional<uint8_t> blend_source;
};

// What a binding was in the input, and so what the host must bind there.
enum class Role : uint8_t {
  kNone,  // Not a resource.
  kBuffer,
  kTexture,
  kSampler,
  kCombinedTexture,
  kCombinedSampler,
  kPushConstants,
  kInputAttachment,
  kTexelBuffer,
  kImageBuffer,  // A storage image that is kept in a buffer.
  kHeap,         // Memory that buffer addresses point into.
};

// What the input does with a resource anywhere, in code that is not translated too.
enum ResourceUse : uint8_t {
  kUseSample = 1,  // A texture or sampler, in a lookup that is no comparison.
  kUseCompare = 2,
  kUseAtomic = 4,      // An image.
  kUseAsBuffer = 8,    // An image that the host asks to bind as a buffer.
  kUseWithAlias = 16,  // A sampler that its entry point also knows by another name.
};

// A member of a buffer as the host lays it out, whatever type the output gives the buffer.
struct HostMember {
  NameId name;
  NameId type;          // As text: "vec3f", "array<Light, 6>", "u16".
  uint32_t offset = 0;  // From the start of the enclosing struct.
  uint32_t size = 0;
  uint32_t array_stride = 0;  // Of the outermost array.
  uint32_t matrix_stride = 0;
  bool row_major = false;
  std::vector<HostMember> members;  // Of a struct, or of an array's struct elements.
};

// At every depth.
inline size_t CountMembers(const std::vector<HostMember>& members) {
  size_t count = members.size();
  for (const HostMember& member : members) count += CountMembers(member.members);
  return count;
}

struct Origin {
  // Sets the variables of a linked module's second stage apart from those of the first.
  static constexpr uint32_t kOfSecondStage = 1U << 31;

  Role role = Role::kNone;
  NameId name;
  NameId block_name;             // Of a buffer's type. Options may name it.
  uint32_t variable = 0;         // Its id in the input, perhaps with kOfSecondStage. All that it becomes share it.
  Slot slot;                     // Not for push constants.
  uint8_t uses = 0;              // ResourceUse bits.
  bool combined = false;         // The variable holds an image with its sampler.
  bool storage = false;          // The variable holds a storage image.
  bool is_mentioned = false;     // It has no global, but the code names it.
  bool is_view = false;          // A buffer that has no global, because another on its binding stands for it.
  uint32_t array_length = 0;     // Nonzero if the input has an array of resources here.
  uint32_t element = 0;          // Which of them this is.
  bool as_layers = false;        // All of them are layers of this texture.
  bool comparison_copy = false;  // The comparing twin of a sampler that is used both ways.
  bool nearest_copy = false;     // The twin of a sampler, for the textures that it may not filter.
  bool was_1d = false;           // Now 2D, one texel high.
  bool was_cube = false;         // Now a 2D array, with faces as layers.
  TextureHint hint = TextureHint::kInferred;
  TexelFormat texel_format = TexelFormat::none;  // Of a texel buffer, or an image in a buffer.
  uint32_t attachment_index = 0;
  uint32_t alias = 0;  // Nonzero if it left its binding to that many other kinds of resource.
  // If the input has several entry points and shared bindings, the positions of those that use it, translated or not.
  std::vector<uint32_t> users;
  std::vector<HostMember> members;  // Only when reflection is asked for.
};

// A module-scope variable. Its name, type and address space are those of its `value`.
struct Global {
  ValueId value;
  ValueId initializer;  // A constant, for a private variable; otherwise it starts as zero.
  // Of a storage buffer. For a storage image, kReadWrite says that its memory may change though it is only read.
  Access access = Access::kRead;
  bool coherent = false;     // The input marks the buffer or image Coherent or Volatile.
  bool is_volatile = false;  // Of an image. For a buffer, each access says so.
  bool aliased = false;      // With Feature::kNativeInterface: the input marks the buffer or image Aliased.
  bool may_be_used = true;   // Removing dead code clears it if no instruction names the variable.
  // A resource whose type is an array, sized or not, of buffers, images or samplers. Its only users are Indexes.
  bool is_resource_array = false;
  uint32_t least_size = 0;  // The bytes that the host must bind, where the type does not show them.
  Io io;
  Slot slot;
  Origin origin;
};

// A scalar that the host may set when it makes a pipeline. Its name and type are those of its `value`.
struct Override {
  // Whether WGSL knows it by its id.
  bool keeps_id() const { return spec_id && *spec_id <= UINT16_MAX && !is_id_disputed; }

  ValueId value;
  // A constant, or "none" if the host must set it. Or, where this override only names a value that follows from other
  // ones, a small tree of pure scalar instructions, in no block, over constants and earlier overrides.
  ValueId initializer;
  std::optional<uint32_t> spec_id;  // Overrides may share one.
  std::string_view stands_for;      // For an override that stands for the state of a draw: one of kStandIns.
  ValueId set_by{};                 // An earlier override whose value this one takes, once the host sets that.
  bool is_fixed = false;            // The code relies on its default, so it must become a constant.
  bool is_id_disputed = false;      // The other stage of a linked module gives its id to another constant.
};
inline constexpr auto kStandIns = std::to_array<std::string_view>(
    {"base-vertex", "base-instance", "draw-index", "view-index", "sample-count", "viewport-width", "viewport-height"});

// A specialization constant that is a constant in the output.
struct FrozenConstant {
  NameId name;
  uint32_t spec_id = 0;
  double value = 0;
  bool given = false;  // The caller gave the value.
  TypeId type{};
};

enum class ModeKind : uint8_t {
#define MODE(enumerator, ...) enumerator,
#include "ir/modes.def"
#undef MODE
};

constexpr bool IsDerivativeGroup(ModeKind kind) {
  return kind == ModeKind::kDerivativeGroupQuads || kind == ModeKind::kDerivativeGroupLinear;
}

struct Mode {
  ModeKind kind = ModeKind::kEarlyFragmentTests;
  uint32_t bits = 0;       // For a float control: the width of the floats.
  uint32_t fast_math = 0;  // For kFastMathDefault: SPIR-V's FPFastMathMode bits.
  uint32_t source = 0;
  bool is_nvidias = false;  // For a derivative group: the device may have only NVIDIA's extension for it.
};

struct EntryPoint {
  const Mode* Find(ModeKind kind) const {
    for (const Mode& mode : modes) {
      if (mode.kind == kind) return &mode;
    }
    return nullptr;
  }
  bool HasDerivativeGroup() const {
    return Find(ModeKind::kDerivativeGroupQuads) != nullptr || Find(ModeKind::kDerivativeGroupLinear) != nullptr;
  }

  NameId name;  // As in the input.
  Stage stage = Stage::kCompute;
  FunctionId function;                    // Its own. It has no parameters or result, and nothing calls it.
  std::array<ValueId, 3> workgroup_size;  // Integer Constants or Overrides, for compute.
  PoolVector<ValueId> inputs;             // Globals. One that is never loaded need not be declared.
  PoolVector<ValueId> outputs;            // Globals. All are declared.
  std::vector<Mode> modes{};
  // For reflection alone: the input's workgroup size, if each invocation now does the work of several. Else zeros.
  std::array<uint32_t, 3> dispatched_size{};
};

}  // namespace tincture::ir

#endif  // TINCTURE_IR_INTERFACE_H_
