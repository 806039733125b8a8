// The rules of docs/bindings.md that place a resource. They look only at its origin and at the options, so that stages
// which are translated apart agree.
#ifndef TINCTURE_LOWER_RESOURCES_BINDINGS_RULES_H_
#define TINCTURE_LOWER_RESOURCES_BINDINGS_RULES_H_

#include <cstdint>

#include "base/hash_map.h"
#include "ir/module.h"
#include "lower/resources/choices.h"
#include "tincture/options.h"

namespace tincture::lower {

// A slot that may be out of range.
struct WideSlot {
  uint32_t group = 0;
  int64_t binding = 0;
};

// `position` is the element's in its array. For an alias, it counts the elements of those before it too.
WideSlot PlaceResource(const ir::Origin& origin, uint32_t position, const Choices& choices, const Options& options);

// The exception to the rules, for Options::compat_tint: Google's Tint lists what each entry point uses by set and
// binding, samplers last, and pushes each resource past the one before it.
class TintBindings {
 public:
  explicit TintBindings(const ir::Module& module);

  WideSlot Place(const ir::Origin& origin, const Options& options) const;

 private:
  NumberMap bindings_;  // By variable, and whether it is for the sampler.
};

}  // namespace tincture::lower

#endif  // TINCTURE_LOWER_RESOURCES_BINDINGS_RULES_H_
