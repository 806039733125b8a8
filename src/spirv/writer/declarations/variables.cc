// Declares the values that are in no block.
#include <algorithm>

#include "ir/analysis/use_counts.h"
#include "ir/rewrite.h"
#include "spirv/writer/declarations/declarations.h"

namespace tincture::spirv::writer {
namespace {

using ir::Space;

spv::Capability HalfStorageIn(Space space) {
  switch (space) {
    case Space::kUniform: return spv::Capability::UniformAndStorageBuffer16BitAccess;
    case Space::kStorage: return spv::Capability::StorageBuffer16BitAccess;
    case Space::kImmediate: return spv::Capability::StoragePushConstant16;
    case Space::kInput:
    case Space::kOutput: return spv::Capability::StorageInputOutput16;
    default: return spv::Capability::Shader;
  }
}

bool IsHalfTransfer(const ir::Module& module, const ir::Inst& inst) {
  switch (inst.op) {
    case ir::Op::Load: return IsFloat(inst.type);
    case ir::Op::Store: return IsFloat(module.TypeOf(inst.second()));
    case ir::Op::Convert: return IsFloat(inst.type) && IsFloat(module.TypeOf(inst.first()));
    default: return IsPointer(inst.space) || inst.op == ir::Op::ArrayLength;
  }
}

}  // namespace

bool OnlyStoresHalves(const ir::Module& module) {
  if (!module.MayHave(ir::kHasF16)) return false;
  const ir::UseCounts uses(module);
  const auto has_half = [&](ir::ValueId value) {
    return (module.types[module.TypeOf(value)].flags & ir::kHasF16) != 0;
  };
  bool is_stored = false;
  for (const ir::ValueId leaf : uses.leaves()) {
    if (!has_half(leaf)) continue;
    if (module[leaf].op != ir::Op::Global || HalfStorageIn(module[leaf].space) == spv::Capability::Shader) return false;
    is_stored = true;
  }
  for (const ir::FunctionId function : uses.functions()) {
    if (std::ranges::any_of(module.functions[function].params, has_half)) return false;
    ForEachInst(module, module.functions[function].body, [&](ir::ValueId value) {
      const bool touches = has_half(value) || std::ranges::any_of(module.Args(module[value]), has_half);
      if (touches && uses.IsNeeded(value) && !IsHalfTransfer(module, module[value])) is_stored = false;
    });
  }
  return is_stored;
}

uint32_t Declarations::DeclareValue(ir::ValueId value) {
  const ir::Inst& inst = module_[value];
  switch (inst.op) {
    case ir::Op::Constant: return ids_[value] = Constant(inst.type, inst.imm);
    case ir::Op::Zero: return ids_[value] = Zero(inst.type);
    case ir::Op::Composite: SetId(value, DeclareComposite(value)); break;
    case ir::Op::Global: SetId(value, DeclareGlobal(value)); break;
    case ir::Op::Override: DeclareSpecTree(value); break;
    case ir::Op::Local:
      SetId(value, out_.NewId());
      out_.functions.Add(spv::Op::OpVariable, {PointerType(inst.type, Space::kFunction), ids_[value],
                                               spv::StorageClass::Function, Zero(inst.type)});
      break;
    default:
      // Writing stops short once the output is too large.
      if (!out_.IsFull()) diagnostics_.Internal(inst.source, {"the SPIR-V writer met a value before its definition"});
  }
  return ids_[value];
}

uint32_t Declarations::DeclareGlobal(ir::ValueId value) {
  const ir::Inst& inst = module_[value];
  const ir::Global& global = module_.GlobalOf(value);
  const ir::Type& type = module_.types[inst.type];
  const spv::StorageClass storage = StorageClassOf(inst.space);
  uint32_t pointer = 0;
  if (!IsBuffer(inst.space)) {
    pointer = PointerType(inst.type, inst.space);
  } else if (!global.is_resource_array) {
    pointer = NewType(spv::Op::OpTypePointer, {storage, Type(inst.type, Layout::kBlock)});
  } else {
    const uint32_t block = Type(type.element, Layout::kBlock);
    const uint32_t array = type.count == 0 ? NewType(spv::Op::OpTypeRuntimeArray, {block})
                                           : NewType(spv::Op::OpTypeArray, {block, U32(type.count)});
    pointer = NewType(spv::Op::OpTypePointer, {storage, array});
  }
  uint32_t initializer = 0;
  // Without Float16 there is no constant half.
  const bool can_be_zero = !only_stores_halves_ || (type.flags & ir::kHasF16) == 0;
  if (inst.space == Space::kPrivate || (inst.space == Space::kOutput && can_be_zero)) {
    initializer = global.initializer ? Id(global.initializer) : Zero(inst.type);
  }
  const uint32_t id = out_.NewId();
  out_.declarations.Add(spv::Op::OpVariable, {pointer, id, storage});
  if (initializer != 0) out_.declarations.Push(initializer);

  if ((type.flags & (ir::kHasF16 | ir::kHasNarrowInteger)) != 0) out_.Require(HalfStorageIn(inst.space));
  if (global.is_resource_array && type.count == 0) out_.Require(spv::Capability::RuntimeDescriptorArray);
  if (inst.space == Space::kHandle || inst.space == Space::kUniform || inst.space == Space::kStorage) {
    DecorateResource(id, inst, global);
  }
  return id;
}

void Declarations::DecorateResource(uint32_t id, const ir::Inst& inst, const ir::Global& global) {
  using spv::Decoration;
  out_.Decorate(id, Decoration::DescriptorSet, {global.slot.group});
  out_.Decorate(id, Decoration::Binding, {global.slot.binding});
  const ir::Texture& texture =
      module_.types[global.is_resource_array ? module_.types[inst.type].element : inst.type].texture;
  if (texture.dim == ir::Dim::kSubpass)
    out_.Decorate(id, Decoration::InputAttachmentIndex, {global.origin.attachment_index});
  if (texture.dim == ir::Dim::kSubpass || (inst.space != Space::kStorage && !texture.is_storage())) return;
  const ir::Access access = texture.is_storage() ? texture.access : global.access;
  if (access == ir::Access::kRead) out_.Decorate(id, Decoration::NonWritable);
  if (access == ir::Access::kWrite) out_.Decorate(id, Decoration::NonReadable);
  // WGSL's barriers make all writes visible. SPIR-V's do so only for coherent memory.
  if (global.coherent || (access == ir::Access::kReadWrite && module_.MayHave(ir::Effect::Barrier))) {
    out_.Decorate(id, Decoration::Coherent);
  }
}

}  // namespace tincture::spirv::writer
