// What a caller can ask of a translation. Every field has a default, and later releases only add fields, so
// set them by name. docs/options.md gives each one's command-line spelling.
#ifndef TINCTURE_OPTIONS_H_
#define TINCTURE_OPTIONS_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tincture/target.h"

namespace tincture {

enum class Format : uint8_t {
  kWgsl,
  kSpirv,  // Hardened: it has WebGPU's guarantees.
  kIr,     // For debugging. The text may change in any release.
};

enum class SpirvVersion : uint8_t { k1_3, k1_4 };

// What SPIR-V output asks of its host.
enum class SpirvInterface : uint8_t {
  kWebGpu,  // The bindings and features of the WGSL.
  kNative,  // The pipeline layout and the device features of the input.
};

// A descriptor set and binding in SPIR-V, or a group and binding in WGSL.
struct Slot {
  uint32_t group = 0;
  uint32_t binding = 0;
  bool operator==(const Slot&) const = default;
};

// Where the two halves of a combined image sampler at binding n go.
enum class SamplerScheme : uint8_t {
  kOffset,        // Texture at n, sampler at n + sampler_offset.
  kTextureFirst,  // Texture at 2n, sampler at 2n + 1. Every other resource moves to 2n.
  kSamplerFirst,  // Sampler at 2n, texture at 2n + 1. Every other resource moves to 2n.
};

enum class PushConstants : uint8_t { kUniform, kStorage, kImmediate };

// What the host will bind to a float texture.
enum class TextureHint : uint8_t { kInferred, kUnfilterable, kDepth };

// Choices for one resource of the input. Where several entries match, the later one's fields win.
struct ResourceOptions {
  // The resource: by its set and binding if `slot` is given, else by the name of its variable or block.
  std::optional<Slot> slot;
  std::string name;

  std::optional<Slot> move_to;
  std::optional<Slot> sampler_to;  // For the sampler half of a combined image sampler.
  std::string format;              // A WGSL texel format, for a storage image or a texel buffer.
  uint32_t array_length = 0;       // For an unsized array of resources.
  bool as_layers = false;          // An array of textures becomes the layers of one array texture.
  TextureHint texture = TextureHint::kInferred;
  bool read_write = false;  // A storage buffer is `read_write` even if the shader only reads it.
  bool in_buffer = false;   // A storage image is kept in a storage buffer.
};

// A value for a specialization constant, fixed at translation.
struct OverrideValue {
  std::string key;  // Its name, or its specialization id in decimal.
  double value = 0;
};

// How the fragment stage declares a location. WebGPU wants the vertex stage to agree, and Vulkan does not.
struct Varying {
  uint32_t location = 0;
  std::string interpolation;  // "perspective", "linear" or "flat"; empty keeps the shader's.
  std::string sampling;       // "center", "centroid" or "sample"; empty keeps the shader's.
  uint32_t components = 0;    // The width of the vector; zero keeps the shader's.
};

// For Link() alone: what the pipeline draws, and into what.
struct LinkOptions {
  // A GPUTextureFormat for each colour attachment, or "" for an unused slot. If it is not given, each output gets a
  // format that suits it.
  std::optional<std::vector<std::string>> color_targets;
  // A GPUTextureFormat or "none". If it is empty, a shader that writes depth gets "depth32float".
  std::string depth_format;
  // Each point is drawn as an instance of four vertices, so that its size and gl_PointCoord are exact.
  bool points_as_quads = false;
  // For inputs with several entry points of one stage. Options::entry_point serves for a pipeline of one stage.
  std::string vertex_entry_point;
  std::string fragment_entry_point;
  // The pipeline's `multisample.count`, 1 or 4, for a shader that uses the position of its sample. Zero if unknown.
  uint32_t sample_count = 0;
};

// Bounds on the work that one input can cause. Past one, the translation is refused.
struct Limits {
  uint32_t max_input_bytes = 64U << 20;
  uint32_t max_id_bound = 1U << 22;
  uint32_t max_nesting_depth = 256;  // Of control flow. Stack use grows with it.
  uint32_t max_type_depth = 64;
  uint32_t max_instructions = 1U << 22;  // After polyfills, element-wise copies and specialization of calls.
  uint32_t max_output_bytes = 64U << 20;
};

struct Options {
  Format format = Format::kWgsl;
  std::string entry_point;  // Empty translates all of them.
  bool reflect = false;     // Fill in Result::reflection.

  // Approximations that may be made, by name, or "all". See Approximations().
  std::vector<std::string> allow;
  std::vector<OverrideValue> overrides;
  bool flip_y = false;  // Negate clip-space y.
  std::vector<Varying> varyings;

  std::vector<ResourceOptions> resources;
  SamplerScheme sampler_scheme = SamplerScheme::kOffset;
  uint32_t sampler_offset = 500;
  uint32_t array_binding_stride = 30;  // The distance between the bindings of an array's elements.
  PushConstants push_constants = PushConstants::kUniform;
  Slot push_constant_slot = {0, 999};
  // The storage buffers that buffer addresses point into. An address's high word counts down from the first's binding.
  Slot heap_slot = {0, 998};
  uint32_t heaps = 0;        // Zero means one, but the native interface then refuses addresses.
  bool compat_tint = false;  // Bindings, push constants and entry point names as Google's Tint gives them.

  // WGSL only.
  bool allow_non_uniform_derivatives = true;  // If false, a derivative or subgroup call in divergent code is an error.
  bool minify = false;
  bool rename_all = false;

  // SPIR-V only.
  SpirvVersion spirv_version = SpirvVersion::k1_3;
  bool robustness = true;
  bool workgroup_init = true;

  Limits limits;

  // With a target, success also means that the pipeline can be created on that device.
  std::optional<Target> target;
  LinkOptions link;

  // SPIR-V only. See docs/hardening.md.
  SpirvInterface spirv_interface = SpirvInterface::kWebGpu;
  // The byte offset in the push constants of two floats, between which a fragment's depth is clamped.
  std::optional<uint32_t> depth_range_offset;
  std::vector<std::string> workarounds;  // For bugs in drivers, by name, or "all".
  bool trust_addresses = false;          // The native interface keeps buffer addresses, which nothing checks.

  bool source_map = false;  // WGSL only. Fill in Result::source_map; see docs/source-maps.md.
};

}  // namespace tincture

#endif  // TINCTURE_OPTIONS_H_
