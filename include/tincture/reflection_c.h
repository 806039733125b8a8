// The reflection for C, as structures. They mirror tincture/reflection.h, and docs/reflection.md explains each field.
//
// Later releases add fields to the end of a structure, and a program keeps working without being compiled again:
// the library owns every structure and gives it only by pointer, so lists are arrays of pointers. No string or list
// is NULL. A flag is 0 or 1.
#ifndef TINCTURE_REFLECTION_C_H_
#define TINCTURE_REFLECTION_C_H_

#include <stddef.h>
#include <stdint.h>

#include "tincture/export.h"
#include "tincture/tincture_c.h"

#ifdef __cplusplus
extern "C" {
#endif

// Whether a structure has a field, for a program that may meet a library older than its headers. No structure ends
// in padding, where a new field could hide.
#define TINCTURE_HAS_FIELD(pointer, type, field) (offsetof(type, field) < (pointer)->struct_size)

// Stands for a location, an id or an index that does not apply.
#define TINCTURE_NONE UINT32_MAX

typedef struct TinctureMember {
  size_t struct_size;
  const char* name;
  const char* type;
  uint32_t offset;
  uint32_t size;
  uint32_t array_stride;
  uint32_t matrix_stride;
  int row_major;
  size_t member_count;
  const struct TinctureMember* const* members;
} TinctureMember;

// What a resource was in the input, and so what to bind to it.
typedef struct TinctureOrigin {
  size_t struct_size;
  const char* role;
  const char* name;
  uint32_t set;
  uint32_t binding;
  uint32_t array_length;
  uint32_t element;
  int as_layers;
  int comparison_copy;
  int was_1d;
  int was_cube;
  const char* texel_format;
  uint32_t attachment_index;
  int nearest_copy;
  uint32_t alias;
  size_t member_count;
  const TinctureMember* const* members;
} TinctureOrigin;

// A GPUBindGroupLayoutEntry.
typedef struct TinctureLayoutEntry {
  size_t struct_size;
  uint32_t binding;
  uint32_t visibility;  // WGPUShaderStage bits.
  const char* kind;     // "buffer", "sampler", "texture" or "storageTexture".
  const char* type;     // A buffer's or sampler's type, a texture's sample type or a storage texture's access.
  const char* view_dimension;
  const char* format;
  int multisampled;
  uint64_t min_binding_size;
} TinctureLayoutEntry;

typedef struct TinctureResource {
  size_t struct_size;
  const char* name;
  uint32_t group;
  uint32_t binding;
  const TinctureLayoutEntry* layout;
  const TinctureOrigin* origin;
} TinctureResource;

// An input or output of a stage.
typedef struct TinctureVariable {
  size_t struct_size;
  const char* original_name;
  const char* builtin;
  uint32_t location;      // Or TINCTURE_NONE.
  uint32_t blend_source;  // Or TINCTURE_NONE.
  uint32_t components;
  const char* type;
  const char* interpolation;
  const char* sampling;
} TinctureVariable;

typedef struct TinctureOverride {
  size_t struct_size;
  const char* key;
  const char* name;
  const char* original_name;
  uint32_t spec_id;  // Or TINCTURE_NONE.
  int derived;
  int required;
  const char* type;
  double default_value;
  const char* stands_for;
} TinctureOverride;

typedef struct TinctureLimit {
  size_t struct_size;
  const char* name;
  uint64_t value;
} TinctureLimit;

typedef struct TinctureEntryPoint {
  size_t struct_size;
  const char* name;
  const char* original_name;
  const char* stage;
  uint32_t workgroup_size[3];
  uint32_t immediate_size;
  const char* workgroup_size_keys[3];
  size_t input_count;
  const TinctureVariable* const* inputs;
  size_t output_count;
  const TinctureVariable* const* outputs;
  size_t override_count;
  const TinctureOverride* const* overrides;
  size_t resource_count;
  const TinctureResource* const* resources;
  size_t immediate_member_count;
  const TinctureMember* const* immediate_members;
  size_t feature_count;
  const char* const* features;
  size_t language_feature_count;
  const char* const* language_features;
  size_t limit_count;
  const TinctureLimit* const* limits;
} TinctureEntryPoint;

typedef struct TinctureFrozenConstant {
  size_t struct_size;
  const char* original_name;
  uint32_t spec_id;
  int given;
  double value;
} TinctureFrozenConstant;

typedef struct TinctureBindGroupLayout {
  size_t struct_size;
  size_t entry_count;
  const TinctureLayoutEntry* const* entries;
} TinctureBindGroupLayout;

typedef struct TinctureAttribute {
  size_t struct_size;
  uint32_t shader_location;
  const char* format;
} TinctureAttribute;

typedef struct TinctureColorTarget {
  size_t struct_size;
  int is_written;      // If not, its write mask must be 0.
  const char* format;  // Empty for an unused slot.
} TinctureColorTarget;

// What goes into WebGPU's calls to make the pipeline of a linked module.
typedef struct TincturePipeline {
  size_t struct_size;
  size_t bind_group_layout_count;
  const TinctureBindGroupLayout* const* bind_group_layouts;
  uint32_t immediate_size;
  int points_as_quads;
  // Each is empty if the pipeline lacks the stage.
  const char* vertex_entry_point;
  const char* fragment_entry_point;
  const char* compute_entry_point;
  size_t attribute_count;
  const TinctureAttribute* const* attributes;
  size_t color_target_count;
  const TinctureColorTarget* const* color_targets;
  const char* depth_format;
  size_t required_feature_count;
  const char* const* required_features;
  size_t required_limit_count;
  const TinctureLimit* const* required_limits;
} TincturePipeline;

typedef struct TinctureReflection {
  size_t struct_size;
  size_t entry_point_count;
  const TinctureEntryPoint* const* entry_points;
  size_t unused_resource_count;
  const TinctureOrigin* const* unused_resources;
  size_t frozen_constant_count;
  const TinctureFrozenConstant* const* frozen_constants;
  const TincturePipeline* pipeline;  // NULL unless the module was linked.
} TinctureReflection;

// NULL unless the option "reflect" was set and there is output. It lasts as long as `result`.
TINCTURE_API const TinctureReflection* tincture_result_reflection_structures(const TinctureResult* result);

#ifdef __cplusplus
}
#endif

#endif  // TINCTURE_REFLECTION_C_H_
