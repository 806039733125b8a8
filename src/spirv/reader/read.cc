// Puts the parts of the reader together. Each owns its data, and is handed the others that it needs.
#include "spirv/reader/read.h"

#include "ir/packing.h"
#include "spirv/reader/constants/constants.h"
#include "spirv/reader/function/function_emitter.h"
#include "spirv/reader/interface/entry_points.h"
#include "spirv/reader/interface/resources.h"

namespace tincture::spirv {
namespace {

// These two refer to each other.
struct ContextWithConstants {
  ContextWithConstants(const Binary& binary, const ReadOptions& options, ir::Module& module, Diagnostics& diagnostics)
      : context(binary, options.limits, constants, module, diagnostics), constants(context, options.overrides) {}

  Context context;
  Constants constants;
};

void NoteCapabilities(const Binary& binary, ir::Contents& contents) {
  const auto declares = [&](uint32_t capability) { return ((binary.core_capabilities >> capability) & 1) != 0; };
  if (!declares(SpvCapabilityInt8)) contents.Add(ir::Feature::kNoInt8);
  if (!declares(SpvCapabilityInt16)) contents.Add(ir::Feature::kNoInt16);
  if (!declares(SpvCapabilityInt64)) contents.Add(ir::Feature::kNoInt64);
  if (!declares(SpvCapabilityFloat16)) contents.Add(ir::Feature::kNoFloat16);
  if (declares(SpvCapabilityUniformBufferArrayDynamicIndexing) ||
      declares(SpvCapabilitySampledImageArrayDynamicIndexing) ||
      declares(SpvCapabilityStorageBufferArrayDynamicIndexing) ||
      declares(SpvCapabilityStorageImageArrayDynamicIndexing)) {
    contents.Add(ir::Feature::kDynamicIndexing);
  }
}

}  // namespace

void ReadInto(ir::Module& module, std::span<const uint32_t> words, const ReadOptions& options,
              Diagnostics& diagnostics) {
  Binary binary(module.pool);
  if (!binary.Decode(words, options.limits, diagnostics)) return;
  module.functions.reserve(binary.functions.size() + binary.entry_points.size() + 2);
  if (KeepsMemory(module)) NoteCapabilities(binary, module.contents);

  ContextWithConstants core(binary, options, module, diagnostics);
  Context& context = core.context;
  context.b.Reserve(words.size() / 4);
  VariableUses uses(binary, KeepsMemory(module));
  Builtins builtins(context);
  Resources resources(context, uses, options.entry_point);
  Memory memory(context, uses, resources, builtins);
  Images images(context, memory, resources);
  Calls calls(context, memory.places);
  Phis phis(context, memory.places);
  Instructions instructions(context, memory, images, builtins, calls);
  FunctionEmitter emitter(context, instructions, calls, phis);

  EntryPoints(context, core.constants, memory, builtins, emitter).Read(options.entry_point);
  if (context.errors.Exhausted() || diagnostics.failed()) return;
  resources.ListUnused(memory.places);
  // Describing an array fixes its length.
  if (options.describes_buffers && !KeepsMemory(module)) resources.DescribeBuffers(memory.raw_layouts);
}

ir::Module Read(std::span<const uint32_t> words, const ReadOptions& options, Diagnostics& diagnostics) {
  ir::Module module(32 + (words.size() / 4));
  ReadInto(module, words, options, diagnostics);
  return module;
}

}  // namespace tincture::spirv
