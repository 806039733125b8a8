// Implements reflect/reflect.h.
#include "reflect/reflect.h"

#include <utility>

namespace tincture::reflect {

Draft Describe(const ir::Module&, const Options&, Diagnostics&) { return {}; }
Reflection Finish(Draft draft, const ir::OutputNames&) { return std::move(draft.reflection); }

}  // namespace tincture::reflect

std::string tincture::ToJson(const Reflection&) { return {}; }
