// Implements spirv/reader/reader.h.
#include "spirv/reader/reader.h"

#include "spirv/reader/images/images.h"
#include "spirv/reader/interface/resources.h"

namespace tincture::spirv {
namespace {

bool HoldsArray(const ir::Types& types, TypeId type, uint32_t& budget) {
  if (budget == 0 || types[type].kind == ir::TypeKind::kArray) return true;
  --budget;
  return std::ranges::any_of(types.Members(type),
                             [&](const ir::Member& member) { return HoldsArray(types, member.type, budget); });
}

}  // namespace

Reader::Reader(const Binary& decoded, const Options& chosen, Diagnostics& sink, ir::Module& target)
    : Context(decoded, chosen.limits, constant_values, target, sink),
      options(chosen),
      diagnostics(sink),
      constant_values(*this, chosen.overrides),
      builtins(*this),
      usage(decoded),
      memory(*this, usage, *this, builtins),
      handle_of(decoded) {
  module.functions.reserve(decoded.functions.size() + decoded.entry_points.size() + 2);
  b.Reserve(decoded.words.size() / 4);
}

ValueId Reader::AddBuffer(uint32_t variable, uint32_t element, ir::Space space, TypeId type) {
  const bool is_pushed = space == ir::Space::kImmediate;
  if (is_pushed && !options.compat_tint && options.push_constants != PushConstants::kImmediate) {
    space = options.push_constants == PushConstants::kStorage ? ir::Space::kStorage : ir::Space::kUniform;
  }
  if (uint32_t budget = 1024; space == ir::Space::kImmediate && HoldsArray(module.types, type, budget)) {
    diagnostics.BadOption(b.source(),
                          {"push constants ", binary.Quote(variable), " need an array, and immediate data holds none"},
                          {"use --push-constants uniform or storage"});
  }
  const ValueId global =
      AddResource(*this, variable, element, is_pushed ? ir::Role::kPushConstants : ir::Role::kBuffer, space, type);
  if (global && options.reflect) {
    std::vector<ir::HostMember> members = memory.raw_layouts.DescribeMembers(InnermostType(binary, variable));
    module.GlobalOf(global).origin.members = std::move(members);
  }
  return global;
}

uint32_t Reader::BufferCount(uint32_t variable) { return ResourceCount(*this, variable); }

std::span<const uint32_t> Reader::AliasesOf(uint32_t variable) const {
  if ((usage[variable] & kAliased) == 0) return {};
  const auto first = aliased_buffers.begin() + alias_group.Find(variable);
  return {first, std::find(first, aliased_buffers.end(), 0)};
}

ValueId EmitAtomic(Reader& r, Instruction inst) {
  return EmitAtomic(r, r.memory, inst, [&](Instruction texel, TypeId result, absl::FunctionRef<ValueId(ValueId)> use) {
    return WithTexelAtomic(r, texel, result, use);
  });
}

}  // namespace tincture::spirv
