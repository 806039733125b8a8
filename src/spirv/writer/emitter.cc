// Drives the emission, and joins the sections into a module.
#include "spirv/writer/emitter.h"

#include <algorithm>

#include "spirv/writer/write.h"

namespace tincture::spirv::writer {
namespace {

using ir::Op;

// SPIR-V's universal limit.
constexpr uint32_t kMaxIdBound = 0x3FFFFF;
constexpr size_t kPreambleWords = 64;

}  // namespace

Emitter::Emitter(const ir::Module& module, const Options& options, Diagnostics& diagnostics)
    : module_(module),
      options_(options),
      diagnostics_(diagnostics),
      entry_points_(64),
      names_(module.names.size()),
      decorations_(192),
      declarations_(240 + module.insts.size()),
      functions_(64 + (module.listed.size() * 4)),
      body_(64 + (module.listed.size() * 4)),
      ids_(module.insts.size()),
      types_(module.types.size()),
      function_ids_(module.functions.size()) {
  capabilities_.reserve(8);
  scratch_.reserve(16);
}

std::vector<uint32_t> Emitter::Run() {
  Require(spv::Capability::Shader);
  for (const ir::EntryPoint& entry : module_.entry_points) {
    function_ids_[entry.function] = NewId();
    for (const ir::ValueId input : entry.inputs) DecorateIo(input, entry.stage);
    for (const ir::ValueId output : entry.outputs) DecorateIo(output, entry.stage);
    EmitFunction(entry.function, entry.stage == ir::Stage::kVertex);
  }
  // Both lists grow as they are worked off.
  for (size_t i = 0; i < wanted_functions_.size() && !IsFull(); ++i) EmitFunction(wanted_functions_[i], false);
  for (size_t i = 0; i < wanted_copies_.size() && !IsFull(); ++i) EmitCopyFunction(wanted_copies_[i]);
  EmitEntryPoints();
  EmitExecutionModes();
  return Assemble();
}

std::vector<uint32_t> Emitter::Assemble() {
  Section preamble(kPreambleWords);
  for (const spv::Capability capability : capabilities_) preamble.Add(spv::Op::OpCapability, {capability});
  if (glsl_set_ != 0) {
    preamble.Add(spv::Op::OpExtInstImport, {glsl_set_});
    preamble.PushString("GLSL.std.450");
  }
  preamble.Add(spv::Op::OpMemoryModel, {spv::AddressingModel::Logical, spv::MemoryModel::GLSL450});

  const uint32_t version = options_.spirv_version == SpirvVersion::k1_4 ? 0x10400 : 0x10300;
  const std::array<uint32_t, 5> header = {spv::MagicNumber, version, kGeneratorWord, next_id_, 0};
  const size_t size = header.size() + preamble.size() + (Bytes() / 4);
  if (size * 4 > options_.limits.max_output_bytes) {
    diagnostics_.OverLimit(0, "the size of the output", "max_output_bytes", options_.limits.max_output_bytes);
    return {};
  }
  if (next_id_ > kMaxIdBound) diagnostics_.Unsupported(0, {"the output needs more ids than SPIR-V allows"});

  std::vector<uint32_t> words;
  words.reserve(size);
  words.assign(header.begin(), header.end());
  for (const Section* section : {&preamble, &entry_points_, &names_, &decorations_, &declarations_, &functions_}) {
    if (section->too_long()) {
      diagnostics_.Unsupported(0, {"the output needs an instruction of more than 65535 words"});
      return {};
    }
    section->AppendTo(words);
  }
  return words;
}

size_t Emitter::Bytes() const {
  return 4 * (entry_points_.size() + names_.size() + decorations_.size() + declarations_.size() + functions_.size() +
              body_.size());
}

void Emitter::Require(spv::Capability capability) {
  if (std::find(capabilities_.begin(), capabilities_.end(), capability) == capabilities_.end()) {
    capabilities_.push_back(capability);
  }
}

void Emitter::Name(uint32_t id, ir::NameId name) {
  if (!name || IsFull()) return;
  names_.Add(spv::Op::OpName, {id});
  names_.PushString(module_.Text(name));
}

void Emitter::Decorate(uint32_t id, spv::Decoration decoration, Words operands) {
  decorations_.Add(spv::Op::OpDecorate, {id, decoration});
  for (const Word operand : operands) decorations_.Push(operand);
}

// For the values that are in no block. It adds nothing to `body_`.
uint32_t Emitter::DeclareValue(ir::ValueId value) {
  const ir::Inst& inst = module_[value];
  uint32_t id = 0;
  switch (inst.op) {
    case Op::Constant: return ids_[value] = Constant(inst.type, inst.imm);
    case Op::Zero: return ids_[value] = Zero(inst.type);
    case Op::Composite: id = DeclareComposite(inst); break;
    case Op::Global: id = DeclareGlobal(value); break;
    case Op::Local:
      id = NewId();
      functions_.Add(spv::Op::OpVariable,
                     {PointerType(inst.type, ir::Space::kFunction), id, spv::StorageClass::Function, Zero(inst.type)});
      break;
    case Op::Override: DeclareSpecTree(value); return ids_[value];
    default:
      // Emission stops short once the output is too large.
      if (!IsFull()) diagnostics_.Internal(inst.source, {"the SPIR-V writer met a value before its definition"});
      return 0;
  }
  Name(id, inst.name);
  return ids_[value] = id;
}

std::string Emitter::NameOf(ir::ValueId value) const {
  if (ids_[value] == 0) return {};
  return module_[value].name ? std::string(module_.Text(module_[value].name)) : StrCat({"%", ids_[value]});
}

ir::OutputNames Emitter::Names(uint32_t global_count) const {
  ir::OutputNames names;
  for (const ir::EntryPoint& entry : module_.entry_points) names.entry_points.emplace_back(module_.Text(entry.name));
  for (uint32_t i = 1; i < global_count; ++i) names.globals.Add(NameOf(module_.globals[ir::GlobalId{i}].value));
  for (const ir::Override& entry : module_.overrides) names.overrides.Add(NameOf(entry.value));
  return names;
}

}  // namespace tincture::spirv::writer
