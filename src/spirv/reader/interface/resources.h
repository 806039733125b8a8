// Declares buffers, push constants, images and samplers on first use, each as one global with the input's set and
// binding. An array of them is one global too, with all its dimensions flattened.
#ifndef TINCTURE_SPIRV_READER_INTERFACE_RESOURCES_H_
#define TINCTURE_SPIRV_READER_INTERFACE_RESOURCES_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "absl/container/inlined_vector.h"
#include "spirv/reader/core/context.h"
#include "spirv/reader/interface/buffer_aliases.h"
#include "spirv/reader/interface/entry_uses.h"
#include "spirv/reader/memory/places.h"
#include "spirv/reader/memory/raw/layout.h"
#include "spirv/reader/memory/sources.h"
#include "spirv/reader/memory/survey/uses.h"

namespace tincture::spirv {

class Resources final : public BufferSource {
 public:
  // `entry_point` is the name of those that are read, or empty for all.
  Resources(Context& context, const VariableUses& uses, std::string_view entry_point);

  ValueId AddBuffer(uint32_t variable, ir::Space space, TypeId type) override;
  std::span<const uint32_t> AliasesOf(uint32_t variable) const override { return aliases_.Of(variable); }
  bool MayBeUsedBy(uint32_t variable, uint32_t entry_point) override {
    return entry_uses_.MayBeUsedBy(variable, entry_point);
  }

  // The global of an image or sampler. `is_signed` is what this access says of integer texels. "None" after an error.
  ValueId Handle(uint32_t variable, std::optional<bool> is_signed = {});

  // Last of all: lists the variables that got no global in Module::unused_resources.
  void ListUnused(const Places& places);
  // For the reflection: gives each buffer's origin its members.
  void DescribeBuffers(RawLayouts& layouts);

 private:
  ir::Origin OriginOf(uint32_t variable);
  std::optional<uint32_t> LengthOf(uint32_t variable);
  TypeId WholeType(uint32_t variable, TypeId element);
  ValueId Add(uint32_t variable, ir::Origin origin, ir::Space space, TypeId element);

  Context& r;
  const VariableUses& uses_;
  EntryUses entry_uses_;
  BufferAliases aliases_;
  bool lists_users_;  // Finding them takes a walk from each entry point, and they matter only on shared bindings.
  absl::InlinedVector<ValueId, 32> globals_;  // By Def::ordinal.
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_INTERFACE_RESOURCES_H_
