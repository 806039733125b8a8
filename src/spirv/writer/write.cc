// Implements spirv/writer/write.h.
#include "spirv/writer/write.h"

#include <algorithm>

#include "spirv/writer/code/functions.h"
#include "spirv/writer/entry_points.h"

namespace tincture::spirv {
namespace {

// Far above the ids that shaders use, for a host may well set ids that the module never declared.
constexpr uint32_t kFirstAddedSpecId = 65000;

ir::OutputNames NamesIn(const ir::Module& module, const writer::Declarations& declarations) {
  const auto name_of = [&](ir::ValueId value) -> std::string {
    const uint32_t id = declarations.KnownId(value);
    if (id == 0) return {};
    return module[value].name ? std::string(module.Text(module[value].name)) : StrCat({"%", id});
  };
  ir::OutputNames names;
  for (const ir::EntryPoint& entry : module.entry_points) names.entry_points.emplace_back(module.Text(entry.name));
  for (const ir::Global& global : module.globals) names.globals.Add(name_of(global.value));
  for (const ir::Override& entry : module.overrides) names.overrides.Add(name_of(entry.value));
  return names;
}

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

std::vector<uint32_t> Write(const ir::Module& module, const Options& options, Diagnostics& diagnostics,
                            ir::OutputNames* names) {
  writer::Output out(options, module.insts.size());
  writer::Declarations declarations(module, out, diagnostics);
  writer::Code code(module, declarations, out);
  WriteEntryPoints(module, WriteFunctions(code, diagnostics), options.limits, declarations, out, diagnostics);
  if (names != nullptr) *names = NamesIn(module, declarations);
  return out.Assemble(diagnostics);
}

}  // namespace tincture::spirv
