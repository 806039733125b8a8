// Implements polyfill/library.h.
#include "polyfill/library.h"

#include <string>

#include "base/text.h"
#include "ir/text/parse.h"

namespace tincture::polyfill {

ir::FunctionId Library::Function(ir::Builder& builder, std::string_view name, ir::TypeId type) const {
  ir::Module& module = builder.module();
  std::string error;
  const ir::FunctionId function = ir::ParseFunction({name_, text_, name, type, builder.source()}, module, error);
  if (!error.empty() && !module.fault) module.fault = module.AddName(StrCat({"the library '", name_, "', ", error}));
  return function;
}

ir::ValueId Library::Call(ir::Builder& builder, std::string_view name, ir::Values args) const {
  return builder.Call(Function(builder, name, args.empty() ? ir::TypeId{} : builder.TypeOf(args[0])), args);
}

}  // namespace tincture::polyfill
