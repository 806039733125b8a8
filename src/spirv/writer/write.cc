// Implements spirv/writer/write.h: hardens the module, then emits it.
#include "spirv/writer/write.h"

#include <algorithm>

#include "spirv/writer/emitter.h"
#include "spirv/writer/harden.h"

namespace tincture::spirv {
namespace {

// Far above the ids that shaders use, for a host may well set ids that the module never declared.
constexpr uint32_t kFirstAddedSpecId = 65000;

}  // namespace

void AssignSpecIds(ir::Module& module) {
  const auto needs_id = [](const ir::Override& entry) { return !entry.stands_for.empty() && !entry.spec_id; };
  if (std::none_of(module.overrides.begin(), module.overrides.end(), needs_id)) return;

  NumberMap taken;
  for (const ir::Override& entry : module.overrides) taken[entry.spec_id.value_or(0)] = 1;
  for (const ir::FrozenConstant& frozen : module.frozen_constants) taken[frozen.spec_id] = 1;
  uint32_t id = kFirstAddedSpecId;
  for (ir::Override& entry : module.overrides) {
    if (!needs_id(entry)) continue;
    while (taken.Find(id) != 0) ++id;
    entry.spec_id = id++;
  }
}

std::vector<uint32_t> Write(ir::Module module, const Options& options, Diagnostics& diagnostics,
                            ir::OutputNames* names) {
  const uint32_t global_count = module.globals.size();
  AssignSpecIds(module);
  writer::Harden(module, options, diagnostics);
  if (diagnostics.failed()) return {};

  writer::Emitter emitter(module, options, diagnostics);
  std::vector<uint32_t> words = emitter.Run();
  if (names != nullptr) *names = emitter.Names(global_count);
  return words;
}

}  // namespace tincture::spirv
