// Implements lower/resources/choices.h.
#include "lower/resources/choices.h"

#include <algorithm>
#include <charconv>
#include <string_view>

#include "lower/resources/globals.h"

namespace tincture::lower {
namespace {

// What NameAfterOrigin adds to a variable's name.
struct NameSuffix {
  std::optional<uint32_t> element;
  bool comparison = false;
  bool nearest = false;
  bool sampler = false;

  bool names_sampler() const { return comparison || nearest || sampler; }
};

bool NamesVariable(const ir::Module& module, const ResourceOptions& entry, const ir::Origin& origin) {
  if (entry.slot) return origin.role != ir::Role::kPushConstants && *entry.slot == origin.slot;
  return !entry.name.empty() &&
         (entry.name == module.Text(origin.name) || entry.name == module.Text(origin.block_name));
}

bool Consume(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

std::optional<NameSuffix> ParseSuffix(std::string_view text, const ir::Origin& origin, bool is_array) {
  NameSuffix suffix;
  if (uint32_t element = 0; is_array && text.starts_with('_')) {
    const auto [end, error] = std::from_chars(text.data() + 1, text.data() + text.size(), element);
    if (error == std::errc() && (origin.array_length == 0 || element < origin.array_length)) {
      suffix.element = element;
      text.remove_prefix(end - text.data());
    }
  }
  if (origin.combined || IsSampler(origin.role)) {
    suffix.comparison = Consume(text, "_comparison");
    suffix.nearest = Consume(text, "_nearest");
    suffix.sampler = origin.combined && Consume(text, "_sampler");
  }
  return text.empty() ? std::optional(suffix) : std::nullopt;
}

std::optional<NameSuffix> MatchPartName(const ir::Module& module, const ResourceOptions& entry,
                                        const ir::Origin& origin, ir::ValueId global) {
  std::string_view rest = entry.name;
  if (entry.slot || !origin.name || !Consume(rest, module.Text(origin.name))) return std::nullopt;
  return ParseSuffix(rest, origin, origin.array_length != 0 || module.GlobalOf(global).is_resource_array);
}

ir::TexelFormat FormatNamed(std::string_view name) {
  const auto found = std::ranges::find(ir::kTexelFormats, name, &ir::TexelFormatInfo::name);
  return static_cast<ir::TexelFormat>(found == ir::kTexelFormats.end() ? 0 : found - ir::kTexelFormats.begin());
}

void MergeContents(const ResourceOptions& entry, Choices& choices) {
  if (!entry.format.empty()) choices.format = FormatNamed(entry.format);
  if (entry.texture != TextureHint::kInferred) choices.hint = entry.texture;
  choices.in_buffer |= entry.in_buffer;
}

void MergeMoves(const ResourceOptions& entry, const NameSuffix& suffix, const ir::Origin& origin, Choices& choices) {
  const bool is_sampler = IsSampler(origin.role);
  const bool is_that_twin = suffix.comparison == origin.comparison_copy && suffix.nearest == origin.nearest_copy;
  const auto move_sampler = [&](Slot slot) {
    if (!suffix.element && !suffix.comparison && !suffix.nearest) {
      choices.sampler_to = slot;
    } else if (is_sampler && is_that_twin) {
      choices.part_to = slot;
    }
  };
  if (entry.move_to) {
    const bool is_lone_sampler = is_sampler && !origin.combined;
    // A sampler that is moved by name goes exactly there, even if it shares its binding with a texture.
    if (suffix.names_sampler() || (is_lone_sampler && !entry.slot)) move_sampler(*entry.move_to);
    if (!suffix.names_sampler() && !suffix.element) {
      choices.move_to = entry.move_to;
      choices.moved_by_name = !entry.slot;
    } else if (!suffix.names_sampler() && !is_sampler) {
      choices.part_to = entry.move_to;
    }
  }
  if (entry.sampler_to) move_sampler(*entry.sampler_to);
}

}  // namespace

ResourceChoices::ResourceChoices(const ir::Module& module, const Options& options)
    : module_(module), entries_(options.resources), matches_(entries_.size()) {
  // Each resource is compared with all of them, and a module can give one name to any number of variables.
  constexpr uint32_t kMaxImagesOfOneName = 64;
  for (size_t i = 0; i < entries_.size(); ++i) {
    uint32_t room = options.compat_tint || entries_[i].slot ? 0 : kMaxImagesOfOneName;
    ForEachOrigin(module, [&](const ir::Origin& origin, ir::ValueId global) {
      if (NamesVariable(module, entries_[i], origin)) {
        matches_[i] = Match::kVariable;
        if (!global || room == 0 || origin.array_length != 0) return;
        --room;
        named_images_.push_back({i, global});
      } else if (matches_[i] == Match::kNone && MatchPartName(module, entries_[i], origin, global)) {
        matches_[i] = Match::kPart;
      }
    });
  }
  std::erase_if(named_images_, [&](NamedImage each) { return WithOwn(each.global, {}).moved_by_name; });
}

Choices ResourceChoices::For(ir::ValueId global) const {
  const Choices own = WithOwn(global, {});
  if (own.moved_by_name || named_images_.empty()) return own;
  Choices shared;
  for (const NamedImage named : named_images_) {
    if (AreOneImage(module_, named.global, global)) MergeContents(entries_[named.entry], shared);
  }
  return WithOwn(global, shared);
}

Choices ResourceChoices::WithOwn(ir::ValueId global, Choices choices) const {
  const ir::Origin& origin = module_.GlobalOf(global).origin;
  for (size_t i = 0; i < entries_.size(); ++i) {
    const ResourceOptions& entry = entries_[i];
    std::optional<NameSuffix> suffix;
    if (matches_[i] == Match::kPart) suffix = MatchPartName(module_, entry, origin, global);
    if (matches_[i] == Match::kVariable && NamesVariable(module_, entry, origin)) suffix.emplace();
    if (!suffix) continue;
    if (entry.array_length != 0) choices.array_length = entry.array_length;
    choices.as_layers |= entry.as_layers;
    if (suffix->element && *suffix->element != origin.element && !origin.as_layers) continue;
    MergeMoves(entry, *suffix, origin, choices);
    MergeContents(entry, choices);
    choices.read_write |= entry.read_write;
  }
  return choices;
}

}  // namespace tincture::lower
