// Makes the images that will be one WGSL variable agree, since what is done through one name holds for the descriptor.
// Before: each image has its final type but for its access, and stands alone.
// After:  those of one type that one entry point uses on one binding share their uses and their access. An image that
//         --image-buffer names has that among its uses. It is refused if a vertex stage would so gain a writable image.
#include <numeric>
#include <vector>

#include "ir/analysis/likeness.h"
#include "ir/analysis/reach.h"
#include "ir/rewrite.h"
#include "ir/text/print.h"
#include "lower/resources/choices.h"
#include "lower/resources/globals.h"
#include "lower/resources/passes.h"

namespace tincture::lower {
namespace {

using ir::ValueId;

ir::TypeId WithBothAccesses(ir::Module& module, ValueId image) {
  ir::Texture texture = TextureOf(module, image);
  if (texture.is_storage()) texture.access = ir::Access::kReadWrite;
  return module.types.TextureOf(texture, ComponentOf(module, image));
}

// For each image, the position of the one that stands for all that it agrees with. A variable that two entry points use
// joins their groups.
std::vector<uint32_t> FindLeaders(ir::Module& module, const ResourceChoices& choices, const ir::ValueList& images) {
  std::vector<uint32_t> leaders(images.size());
  std::iota(leaders.begin(), leaders.end(), 0);
  const auto leader_of = [&](uint32_t at) {
    while (leaders[at] != at) at = leaders[at] = leaders[leaders[at]];
    return at;
  };
  StringMap seen;
  Table<ValueId, uint32_t> positions(module.insts.size());
  for (uint32_t at = 0; at < images.size(); ++at) {
    positions[images[at]] = at;
    const ir::TypeId type = WithBothAccesses(module, images[at]);
    const Slot slot = choices.BindingOf(images[at]);
    for (const uint32_t user : UsersOf(module.GlobalOf(images[at]).origin)) {
      ir::Likeness descriptor(module);
      descriptor.Add(slot.group, slot.binding, type.index, user);
      const ValueId first = descriptor.FirstOf(seen, images[at]);
      const uint32_t leader = leader_of(positions[first]);
      leaders[leader_of(at)] = leader;
    }
  }
  for (uint32_t at = 0; at < images.size(); ++at) leaders[at] = leader_of(at);
  return leaders;
}

Table<ValueId, bool> FindNamedInVertexStages(const ir::Module& module) {
  Table<ValueId, bool> is_named(module.insts.size());
  const Table<ir::FunctionId, ir::Stages> stages = FindStages(module);
  for (const ir::FunctionId function : module.CalleesFirst()) {
    if ((stages[function] & StageBit(ir::Stage::kVertex)) == 0) continue;
    ForEachInst(module, module.functions[function].body, [&](ValueId value) {
      for (const ValueId arg : module.Args(module[value])) is_named[arg] = true;
    });
  }
  return is_named;
}

// What the images of a group have between them.
struct Agreement {
  uint8_t uses = 0;
  bool has_two_variables = false;
  bool has_two_accesses = false;
};

}  // namespace

void RelateSharedImages(ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  if (options.resources.empty() && !module.MayHave(ir::Feature::kSharedBindings)) return;
  const ir::ValueList images = FindImages(module, [](const ir::Texture& /*texture*/) { return true; });
  const auto origin_of = [&](size_t at) -> ir::Origin& { return module.GlobalOf(images[at]).origin; };
  const ResourceChoices choices(module, options);
  for (size_t at = 0; at < images.size(); ++at) {
    if (choices.For(images[at]).in_buffer) origin_of(at).uses |= ir::kUseAsBuffer;
  }
  if (!module.MayHave(ir::Feature::kSharedBindings)) return;

  const std::vector<uint32_t> leaders = FindLeaders(module, choices, images);
  std::vector<Agreement> agreements(images.size());
  for (size_t at = 0; at < images.size(); ++at) {
    Agreement& agreement = agreements[leaders[at]];
    agreement.uses |= origin_of(at).uses;
    agreement.has_two_variables |= origin_of(at).variable != origin_of(leaders[at]).variable;
    // A texel buffer's access is no part of the type that it gets.
    agreement.has_two_accesses |= module.TypeOf(images[at]) != module.TypeOf(images[leaders[at]]) &&
                                  TextureOf(module, images[at]).dim != ir::Dim::kBuffer;
  }
  const Table<ValueId, bool> is_in_vertex_stage = FindNamedInVertexStages(module);
  for (size_t at = 0; at < images.size(); ++at) {
    const Agreement agreement = agreements[leaders[at]];
    if (!agreement.has_two_variables) continue;
    if (agreement.has_two_accesses && is_in_vertex_stage[images[at]]) {
      diagnostics.Unsupported(
          module[images[at]].source,
          {"a vertex shader uses ", QuotedVariable(module, images[at]),
           ", which is written under another name; WebGPU's vertex stage cannot use writable storage"},
          {"translate each entry point alone with --entry-point"});
      continue;
    }
    origin_of(at).uses |= agreement.uses;
    if (agreement.has_two_accesses) module[images[at]].type = WithBothAccesses(module, images[at]);
  }
}

}  // namespace tincture::lower
