// Helper functions that are written in IR text (docs/ir.md). A function enters a module when it is first asked for,
// with the functions, structs and constants that it mentions, once each. A library that is not used costs nothing.
//
//   constexpr polyfill::Library kAverages("averages", R"(
//   fn @tint_average<T>(%a: T, %b: T) -> T {
//     return (%a & %b) + ((%a ^ %b) >> 1)
//   })");
//   ...
//   return kAverages.Call(builder, "tint_average", {a, b});
//
// A mistake in the text is our bug: it sets Module::fault, which ends the translation with an internal error.
#ifndef TINCTURE_POLYFILL_LIBRARY_H_
#define TINCTURE_POLYFILL_LIBRARY_H_

#include <string_view>

#include "ir/builder.h"

namespace tincture::polyfill {

class Library {
 public:
  // No two libraries have the same name.
  constexpr Library(std::string_view name, std::string_view text) : name_(name), text_(text) {}

  // It may be called amid another function. `type` is T, if the function is generic.
  ir::FunctionId Function(ir::Builder& builder, std::string_view name, ir::TypeId type = {}) const;
  // T is the type of the first argument.
  ir::ValueId Call(ir::Builder& builder, std::string_view name, ir::Values args) const;

 private:
  std::string_view name_;
  std::string_view text_;
};

}  // namespace tincture::polyfill

#endif  // TINCTURE_POLYFILL_LIBRARY_H_
