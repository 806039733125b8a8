// Implements lower/resources/globals.h.
#include "lower/resources/globals.h"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "base/text.h"

namespace tincture::lower {

void SetTexture(ir::Module& module, ir::ValueId image, const ir::Texture& texture) {
  const ir::TypeId type = module.types.TextureOf(texture, ComponentOf(module, image));
  module[image].type = type;
}

std::span<const uint32_t> UsersOf(const ir::Origin& origin) {
  static constexpr std::array<uint32_t, 1> kOnlyEntryPoint{};
  return origin.users.empty() ? kOnlyEntryPoint : std::span<const uint32_t>(origin.users);
}

bool AreOneImage(const ir::Module& module, ir::ValueId one, ir::ValueId other) {
  const ir::Origin& first = module.GlobalOf(one).origin;
  const ir::Origin& second = module.GlobalOf(other).origin;
  if (first.slot != second.slot || first.array_length != 0 || second.array_length != 0) return false;
  const auto shape_of = [&](ir::ValueId image) {
    const ir::Type& type = module.types[module.TypeOf(image)];
    const ir::Texture& texture = type.texture;
    return std::tuple(type.kind == ir::TypeKind::kTexture, texture.dim, texture.arrayed, texture.multisampled,
                      texture.is_storage(), type.element == ir::kF32);
  };
  if (!std::get<0>(shape_of(one)) || shape_of(one) != shape_of(other)) return false;
  const auto uses_both = [&](uint32_t user) { return std::ranges::binary_search(UsersOf(second), user); };
  return module.MayHave(ir::Feature::kLinked) || std::ranges::any_of(UsersOf(first), uses_both);
}

ir::ValueId CopyGlobal(ir::Builder& b, ir::ValueId global, ir::TypeId type) {
  ir::Module& module = b.module();
  const ir::ValueId copy = b.AddGlobal(module[global].space, type, module[global].name);
  module[copy].source = module[global].source;
  module.GlobalOf(copy) = module.GlobalOf(global);
  module.GlobalOf(copy).value = copy;
  return copy;
}

void NameAfterOrigin(ir::Module& module, ir::ValueId global) {
  const ir::Origin& origin = module.GlobalOf(global).origin;
  if (!origin.name) return;
  TableStorage<char> name;
  const auto add = [&](std::string_view part) { name.append(part); };
  add(module.Text(origin.name));
  if (origin.array_length != 0 && !origin.as_layers) add(StrCat({"_", origin.element}));
  if (origin.comparison_copy) add("_comparison");
  if (origin.nearest_copy) add("_nearest");
  if (origin.combined && IsSampler(origin.role)) add("_sampler");
  module[global].name = module.AddName({name.data(), name.size()});
}

void Retire(ir::Global& global) {
  global.origin = {};
  global.may_be_used = false;
  global.is_resource_array = false;
}

void GatherParts(ir::Module& module) {
  NumberMap first_part(module.pool);  // By variable.
  absl::InlinedVector<std::pair<uint64_t, uint32_t>, 32> order;
  for (const ir::Global& global : module.globals) {
    uint32_t position = module[global.value].imm;
    if (global.origin.variable != 0) {
      uint32_t& first = first_part[global.origin.variable];
      position = first = first != 0 ? first : position;
    }
    order.emplace_back(PairKey(position, global.origin.element), global.value.index);
  }
  std::ranges::sort(order);
  for (ir::GlobalId wanted{1}; wanted.index < module.globals.size(); ++wanted.index) {
    ir::Global& here = module.globals[wanted];
    ir::Global& there = module.GlobalOf(ir::ValueId{order[wanted.index - 1].second});
    if (&here == &there) continue;
    std::swap(module[here.value].imm, module[there.value].imm);
    std::swap(here, there);
  }
}

std::string OptionKey(const ir::Module& module, ir::ValueId global) {
  const ir::Origin& origin = module.GlobalOf(global).origin;
  return origin.name ? std::string(module.Text(origin.name)) : StrCat({origin.slot.group, ":", origin.slot.binding});
}

}  // namespace tincture::lower
