// Implements reflect/resources.h. Each layout entry is the one that accepts the most and still fits the shader.
#include "reflect/resources.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "base/round_up.h"
#include "ir/image.h"

namespace tincture::reflect {
namespace {

using ir::Space;
using ir::TexelFormat;
using ir::ValueId;

constexpr std::array kRoles = {"",
                               "buffer",
                               "texture",
                               "sampler",
                               "combined-texture",
                               "combined-sampler",
                               "push-constants",
                               "input-attachment",
                               "texel-buffer",
                               "image-buffer",
                               "heap"};
constexpr std::array kAccesses = {"read-only", "write-only", "read-write"};
constexpr std::array kDimensions = {"1d", "2d", "3d", "cube"};

std::vector<Reflection::Member> DescribeMembers(const ir::Module& module, const std::vector<ir::HostMember>& members) {
  std::vector<Reflection::Member> described;
  described.reserve(members.size());
  for (const ir::HostMember& member : members) {
    described.push_back({std::string(module.Text(member.name)), std::string(module.Text(member.type)), member.offset,
                         member.size, member.array_stride, member.matrix_stride, member.row_major,
                         DescribeMembers(module, member.members)});
  }
  return described;
}

// The textures that a sampler may filter, and the samplers that may not filter.
NumberMap FindSpecialHandles(const ir::Module& module, const Usage& usage) {
  NumberMap special;
  for (const SampledPair pair : usage.pairs) {
    special[IsFilterable(module, pair.texture) ? pair.texture.index : pair.sampler.index] = 1;
  }
  return special;
}

Reflection::Layout TextureLayout(const ir::Type& type, bool filtered) {
  const ir::Texture& texture = type.texture;
  Reflection::Layout layout;
  layout.kind = texture.is_storage() ? "storageTexture" : "texture";
  layout.view_dimension = kDimensions[static_cast<size_t>(texture.dim)];
  if (texture.arrayed) layout.view_dimension += "-array";
  layout.format = ir::Info(texture.format).name;
  layout.multisampled = texture.multisampled;
  if (texture.is_storage()) {
    layout.type = kAccesses[static_cast<size_t>(texture.access)];
  } else if (texture.depth) {
    layout.type = "depth";
  } else if (ir::IsInteger(type.element)) {
    layout.type = type.element == ir::kI32 ? "sint" : "uint";
  } else {
    layout.type = filtered ? "float" : "unfilterable-float";
  }
  return layout;
}

Reflection::Layout LayoutOf(const ir::Module& module, ValueId resource, bool special) {
  const ir::Inst& inst = module[resource];
  const ir::Type& type = module.types[inst.type];
  if (type.kind == ir::TypeKind::kTexture) return TextureLayout(type, special);
  Reflection::Layout layout;
  if (type.kind == ir::TypeKind::kSampler) {
    layout.kind = "sampler";
    layout.type = special ? "non-filtering" : "filtering";
    if (inst.type == ir::kComparisonSampler) layout.type = "comparison";
    return layout;
  }
  layout.kind = "buffer";
  layout.type = module.GlobalOf(resource).access == ir::Access::kRead ? "read-only-storage" : "storage";
  if (inst.space == Space::kUniform) layout.type = "uniform";
  layout.min_binding_size = std::max(type.size, RoundUp(module.GlobalOf(resource).least_size, 4U));
  return layout;
}

void RequireForStorageTexture(const ir::Texture& texture, Reflection::EntryPoint& entry_point) {
  const TexelFormat format = texture.format;
  if (format == TexelFormat::bgra8unorm) Require(entry_point.features, "bgra8unorm-storage");
  if (ir::Info(format).tier1) {
    Require(entry_point.features, "texture-formats-tier1");
    Require(entry_point.language_features, "texture_formats_tier1");
  }
  if (texture.access != ir::Access::kWrite) {
    Require(entry_point.language_features, "readonly_and_readwrite_storage_textures");
  }
  const bool is_r32 =
      format == TexelFormat::r32uint || format == TexelFormat::r32sint || format == TexelFormat::r32float;
  if (texture.access == ir::Access::kReadWrite && !is_r32) Require(entry_point.features, "texture-formats-tier2");
}

}  // namespace

void Require(std::vector<std::string>& list, const char* name) {
  if (std::find(list.begin(), list.end(), name) == list.end()) list.emplace_back(name);
}

Reflection::Origin DescribeOrigin(const ir::Module& module, const ir::Origin& origin) {
  return {.role = kRoles[static_cast<size_t>(origin.role)],
          .name = std::string(module.Text(origin.name)),
          .slot = origin.slot,
          .array_length = origin.array_length,
          .element = origin.element,
          .as_layers = origin.as_layers,
          .comparison_copy = origin.comparison_copy,
          .was_1d = origin.was_1d,
          .was_cube = origin.was_cube,
          .texel_format = std::string(ir::Info(origin.texel_format).name),
          .attachment_index = origin.attachment_index,
          .members = DescribeMembers(module, origin.members),
          .nearest_copy = origin.nearest_copy,
          .alias = origin.alias};
}

void DescribeResources(const ir::Module& module, const Usage& usage, Reflection::EntryPoint& entry_point,
                       std::vector<ir::GlobalId>& described) {
  std::vector<std::pair<uint64_t, uint32_t>> by_slot;
  for (const ValueId value : usage.values) {
    const Space space = module[value].space;
    if (HasSlot(space)) {
      const Slot slot = module.GlobalOf(value).slot;
      by_slot.emplace_back(PairKey(slot.group, slot.binding), value.index);
    } else if (space == Space::kImmediate) {
      entry_point.immediate_size = RoundUp(module.types[module.TypeOf(value)].size, 4U);
      entry_point.immediate_members = DescribeMembers(module, module.GlobalOf(value).origin.members);
      Require(entry_point.language_features, "immediate_address_space");
    }
  }
  // A heap sort is a fraction of std::sort's code.
  std::make_heap(by_slot.begin(), by_slot.end());
  std::sort_heap(by_slot.begin(), by_slot.end());

  const NumberMap special = FindSpecialHandles(module, usage);
  for (const auto& [slot, index] : by_slot) {
    const ValueId value{index};
    const ir::Global& global = module.GlobalOf(value);
    entry_point.resources.push_back(
        {{}, global.slot, LayoutOf(module, value, special.Find(index) != 0), DescribeOrigin(module, global.origin)});
    described.push_back({module[value].imm});
    const ir::Texture& texture = module.types[module.TypeOf(value)].texture;
    if (texture.is_storage()) RequireForStorageTexture(texture, entry_point);
  }
}

}  // namespace tincture::reflect
