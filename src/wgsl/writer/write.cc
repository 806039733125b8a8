// Runs the steps of wgsl/writer/plan.h, and prints each function as soon as it is planned.
#include "wgsl/writer/write.h"

#include <algorithm>
#include <iterator>
#include <vector>

#include "lower/uniformity/make_uniform.h"
#include "wgsl/writer/plan.h"
#include "wgsl/writer/printer.h"
#include "wgsl/writer/schedule.h"

namespace tincture::wgsl {

std::string Write(ir::Module&& module, const Options& options, Diagnostics& diagnostics, ir::OutputNames* names) {
  ir::FunctionList order = module.CalleesFirst();
  Plan plan(module);
  FindLive(module, order, plan);

  const auto is_too_deep = [&](FunctionId function) { return plan.functions[function].too_deep; };
  if (std::ranges::any_of(order, is_too_deep)) {
    std::vector<FunctionId> deep;
    std::ranges::copy_if(order, std::back_inserter(deep), is_too_deep);
    FlattenIfs(module, deep);
    // One arm now follows the other, so what diverges in the first can reach a barrier in the second.
    if (module.MayHave(ir::Effect::Barrier)) ir::MakeUniform(module, options, diagnostics);
    if (diagnostics.failed()) return {};
    order = module.CalleesFirst();
    plan = Plan(module);
    FindLive(module, order, plan);
    if (const auto left = std::ranges::find_if(order, is_too_deep); left != order.end()) {
      diagnostics.Unsupported(module.functions[*left].source,
                              {"loops and switches are nested more deeply than WGSL compilers accept"});
      return {};
    }
  }

  Printer printer(module, plan, options, diagnostics);
  if (names != nullptr) *names = printer.HostNames();
  Scheduler scheduler(module, plan, !options.minify);
  for (const FunctionId function : order) {
    if (!plan.functions[function].live || diagnostics.stopped()) continue;
    scheduler.Run(function);
    ShapeLoops(module, function, plan);
    printer.Function(function);
  }
  return printer.Finish();
}

}  // namespace tincture::wgsl
