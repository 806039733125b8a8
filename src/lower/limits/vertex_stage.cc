// Refuses what Vulkan's vertex stage has and WebGPU's lacks. lower/memory/vertex_storage.cc deals with buffers.
// Before: the module verifies.
// After:  no vertex shader reaches a subgroup operation or an image that can be written.
#include <algorithm>
#include <string>

#include "ir/rewrite.h"
#include "ir/text/print.h"
#include "lower/limits/passes.h"

namespace tincture::lower {
namespace {

bool IsWritableImage(const ir::Module& module, ir::ValueId value) {
  const ir::Inst& inst = module[value];
  if (inst.op != ir::Op::Global || inst.space != ir::Space::kHandle) return false;
  const ir::Texture& texture = module.types[module.ResourceTypeOf(value)].texture;
  return texture.is_storage() && texture.access != ir::Access::kRead;
}

// An image or an operation, and the instruction to point at.
struct VertexOffence {
  ir::ValueId what;
  ir::ValueId where;
};

Table<ir::FunctionId, VertexOffence> FindVertexOffences(const ir::Module& module) {
  Table<ir::FunctionId, VertexOffence> offences(module.functions.size());
  for (const ir::FunctionId function : module.CalleesFirst()) {
    VertexOffence& first = offences[function];
    ForEachInst(module, module.functions[function].body, [&](ir::ValueId value) {
      const ir::Inst& inst = module[value];
      for (const ir::ValueId arg : module.Args(inst)) {
        if (!first.what && IsWritableImage(module, arg)) first = {arg, value};
      }
      if (first.what) return;
      if (Info(inst.op).effect == ir::Effect::Subgroup) first = {value, value};
      if (inst.op == ir::Op::Call) first = offences[ir::FunctionId{inst.imm}];
    });
  }
  return offences;
}

void RefuseInVertexStage(const ir::Module& module, const ir::EntryPoint& entry_point, VertexOffence offence,
                         Diagnostics& diagnostics) {
  const ir::Inst& what = module[offence.what];
  const uint32_t source = module[offence.where].source;
  const std::string subject = StrCat({"the vertex shader ", QuotedName(module, entry_point.name), " uses "});
  if (what.op == ir::Op::Global) {
    diagnostics.Unsupported(source,
                            {subject, QuotedName(module, what.name),
                             ", which is written; WebGPU's vertex stage cannot use writable storage"},
                            {module.entry_points.size() > 1
                                 ? "if only another entry point writes it, translate each alone with --entry-point"
                                 : ""});
  } else {
    const std::string_view name = Info(what.op).wgsl;
    diagnostics.Unsupported(
        source, {subject, name.empty() ? "a subgroup operation" : name, ", which WebGPU does not have in that stage"});
  }
}

}  // namespace

void CheckVertexStage(const ir::Module& module, Diagnostics& diagnostics) {
  const auto is_vertex = [](const ir::EntryPoint& entry_point) { return entry_point.stage == ir::Stage::kVertex; };
  const auto is_writable = [&](const ir::Global& global) { return IsWritableImage(module, global.value); };
  if (std::ranges::none_of(module.entry_points, is_vertex)) return;
  if (!module.MayHave(ir::Effect::Subgroup) && std::ranges::none_of(module.globals, is_writable)) return;
  const auto offences = FindVertexOffences(module);
  for (const ir::EntryPoint& entry_point : module.entry_points) {
    const VertexOffence offence = offences[entry_point.function];
    if (is_vertex(entry_point) && offence.what) RefuseInVertexStage(module, entry_point, offence, diagnostics);
  }
}

}  // namespace tincture::lower
