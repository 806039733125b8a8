// Plans each function, as wgsl/writer/plan/plan.h describes, and prints it at once.
#include "wgsl/writer/write.h"

#include "wgsl/writer/plan/plan.h"
#include "wgsl/writer/plan/schedule.h"
#include "wgsl/writer/print/printer.h"

namespace tincture::wgsl {

std::string Write(const ir::Module& module, const Options& options, Diagnostics& diagnostics, ir::OutputNames* names,
                  Marks* marks) {
  Plan plan(module);
  Printer printer(module, plan, options, diagnostics, marks);
  if (names != nullptr) *names = printer.HostNames();
  Scheduler scheduler(module, plan, !options.minify);
  for (const FunctionId function : plan.uses.functions()) {
    if (diagnostics.stopped()) break;
    scheduler.Run(function);
    if (plan.functions[function].too_deep) {
      diagnostics.Unsupported(module.functions[function].source,
                              {"loops and switches are nested more deeply than WGSL compilers accept"});
      return {};
    }
    ShapeLoops(module, function, plan);
    printer.Function(function);
  }
  return printer.Finish();
}

}  // namespace tincture::wgsl
