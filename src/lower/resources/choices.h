// Finds the entries of Options::resources that are meant for a resource. An entry names a variable by its slot, its
// name or its block's name; failing those, it names a part of one: "albedo_sampler", "albedo_2". What it
// says of an image's contents also holds for the other names of that image, unless an entry moves one of the two.
#ifndef TINCTURE_LOWER_RESOURCES_CHOICES_H_
#define TINCTURE_LOWER_RESOURCES_CHOICES_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "ir/module.h"
#include "tincture/options.h"

namespace tincture::lower {

// The entries that match, merged.
struct Choices {
  std::optional<Slot> move_to;     // Of the whole variable.
  std::optional<Slot> sampler_to;  // Of its first sampler.
  std::optional<Slot> part_to;     // Of this element or sampler alone.
  bool moved_by_name = false;      // So it parts from the others on its binding.
  ir::TexelFormat format = ir::TexelFormat::none;
  uint32_t array_length = 0;
  bool as_layers = false;
  bool in_buffer = false;
  bool read_write = false;
  TextureHint hint = TextureHint::kInferred;
};

class ResourceChoices {
 public:
  ResourceChoices(const ir::Module& module, const Options& options);

  Choices For(ir::ValueId global) const;
  // Where its variable is to be, before the rules for parts.
  Slot BindingOf(ir::ValueId global) const {
    return For(global).move_to.value_or(module_.GlobalOf(global).origin.slot);
  }
  // By position in Options::resources.
  bool MatchesAnything(size_t entry) const { return matches_[entry] != Match::kNone; }

 private:
  enum class Match : uint8_t { kNone, kPart, kVariable };
  // One that an entry names, and that stays on its binding.
  struct NamedImage {
    size_t entry;
    ir::ValueId global;
  };

  // Adds what the entries that match it say.
  Choices WithOwn(ir::ValueId global, Choices choices) const;

  const ir::Module& module_;
  const std::vector<ResourceOptions>& entries_;
  std::vector<Match> matches_;  // The best that each entry has. It counts for no resource that it matches less well.
  std::vector<NamedImage> named_images_;
};

}  // namespace tincture::lower

#endif  // TINCTURE_LOWER_RESOURCES_CHOICES_H_
