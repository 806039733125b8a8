// What a host needs to know to run a translated module. docs/reflection.md explains each field and gives the JSON.
// Strings that name a kind use WebGPU's spelling. Later releases may add fields and kinds.
#ifndef TINCTURE_REFLECTION_H_
#define TINCTURE_REFLECTION_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tincture/export.h"
#include "tincture/options.h"

namespace tincture {

// An original name holds whatever bytes the input had, so treat it as untrusted text.
struct Reflection {
  // A member of a buffer, where the input has it.
  struct Member {
    std::string name;
    std::string type;
    uint32_t offset = 0;  // From the start of the enclosing struct.
    uint32_t size = 0;
    uint32_t array_stride = 0;
    uint32_t matrix_stride = 0;
    bool row_major = false;
    std::vector<Member> members;  // Of a struct, or of an array's struct elements.
  };

  // What a resource was in the input, and so what to bind to it.
  struct Origin {
    // "buffer", "texture", "sampler", "combined-texture", "combined-sampler", "push-constants", "input-attachment",
    // "texel-buffer", "image-buffer" or "heap".
    std::string role;
    std::string name;
    Slot slot;                     // The descriptor set and binding. Not for push constants.
    uint32_t array_length = 0;     // Nonzero for an array of resources.
    uint32_t element = 0;          // Which of them this is.
    bool as_layers = false;        // All of them are layers of this texture.
    bool comparison_copy = false;  // The comparing twin of a sampler that is used both ways.
    bool was_1d = false;           // Now 2D, one texel high.
    bool was_cube = false;         // Now a 2D array, with faces as layers.
    std::string texel_format;      // Of a texel buffer, or an image in a buffer.
    uint32_t attachment_index = 0;
    std::vector<Member> members;
    bool nearest_copy = false;  // The twin of a sampler, for the textures that it may not filter.
    uint32_t alias = 0;         // Nonzero if it left its binding to that many other kinds of resource.
  };

  // The contents of a GPUBindGroupLayoutEntry.
  struct Layout {
    std::string kind;  // "buffer", "sampler", "texture" or "storageTexture".
    std::string type;  // A buffer's or sampler's type, a texture's sample type or a storage texture's access.
    std::string view_dimension;
    std::string format;
    bool multisampled = false;
    uint32_t min_binding_size = 0;
  };

  struct Resource {
    std::string name;
    Slot slot;
    Layout layout;
    Origin origin;
  };

  // An input or output of a stage.
  struct Variable {
    std::string original_name;
    std::string builtin;  // Empty for one at a location.
    uint32_t location = 0;
    std::string type;  // Of a component: "f32", "f16", "i32", "u32" or "bool".
    uint32_t components = 1;
    std::string interpolation;  // These two are given for a location between stages, as in Varying.
    std::string sampling;
    std::optional<uint32_t> blend_source;
  };

  struct Override {
    std::string key;  // For the pipeline's `constants`.
    std::string name;
    std::string original_name;
    std::optional<uint32_t> spec_id;
    std::string type;
    double default_value = 0;
    std::string stands_for;  // "base-vertex", "base-instance", "draw-index", "view-index" or empty.
    bool derived = false;    // It follows from other overrides. Do not set it.
    bool required = false;   // It has no default. WebGPU makes no pipeline until it is set.
  };

  struct Limit {
    std::string name;
    uint32_t value = 0;
  };

  // It lists only what it uses.
  struct EntryPoint {
    std::string name;
    std::string original_name;
    std::string stage;                               // "vertex", "fragment" or "compute".
    std::array<uint32_t, 3> workgroup_size = {};     // With every override at its default.
    std::array<std::string, 3> workgroup_size_keys;  // The override that gives each, if any.
    std::vector<Variable> inputs;
    std::vector<Variable> outputs;
    std::vector<Override> overrides;
    std::vector<Resource> resources;  // In order of group and binding.
    uint32_t immediate_size = 0;      // Of push constants that are immediate data, and so no resource.
    std::vector<Member> immediate_members;
    std::vector<std::string> features;
    std::vector<std::string> language_features;
    std::vector<Limit> limits;
  };

  // A specialization constant that is a constant in the output.
  struct FrozenConstant {
    std::string original_name;
    uint32_t spec_id = 0;
    double value = 0;
    bool given = false;  // By Options::overrides.
  };

  // What goes into WebGPU's calls to make the pipeline of a linked module.
  struct Pipeline {
    // A GPUBindGroupLayoutEntry.
    struct Binding {
      uint32_t binding = 0;
      uint32_t visibility = 0;  // GPUShaderStage bits: 1 vertex, 2 fragment, 4 compute.
      Layout layout;
    };
    struct Attribute {
      uint32_t shader_location = 0;
      std::string format;  // A GPUVertexFormat that has the input's type. A buffer may hold any that converts to it.
    };
    struct ColorTarget {
      std::string format;      // A GPUTextureFormat. Empty for an unused slot.
      bool is_written = true;  // If not, the shader has no output for it, and its writeMask must be 0.
    };

    std::vector<std::vector<Binding>> bind_group_layouts;  // By group.
    uint32_t immediate_size = 0;
    // Names in the output. Each is empty if the pipeline lacks the stage.
    std::string vertex_entry_point;
    std::string fragment_entry_point;
    std::string compute_entry_point;
    std::vector<Attribute> attributes;
    std::vector<ColorTarget> color_targets;
    std::string depth_format;  // Empty unless the shader writes depth or a format was given.
    // Use the topology "triangle-strip" with no culling, step vertex buffers by instance, and draw 4 vertices of one
    // instance for each point.
    bool points_as_quads = false;
    std::vector<std::string> required_features;
    std::vector<Limit> required_limits;  // Those above the defaults of the target's feature level.
  };

  std::vector<EntryPoint> entry_points;
  std::vector<Origin> unused_resources;
  std::vector<FrozenConstant> frozen_constants;
  std::optional<Pipeline> pipeline;  // From Link() alone.
};

// Valid UTF-8, whatever the names hold.
TINCTURE_API std::string ToJson(const Reflection& reflection);

}  // namespace tincture

#endif  // TINCTURE_REFLECTION_H_
