// Declares the values that are in no block.
#include <algorithm>

#include "ir/analysis/use_counts.h"
#include "ir/packing.h"
#include "ir/rewrite.h"
#include "spirv/writer/declarations/declarations.h"

namespace tincture::spirv::writer {
namespace {

using ir::Space;

// Shader, where no capability lets such numbers be only stored.
spv::Capability StorageCapability(Space space, bool is_8_bit) {
  using enum spv::Capability;
  switch (space) {
    case Space::kUniform: return is_8_bit ? UniformAndStorageBuffer8BitAccess : UniformAndStorageBuffer16BitAccess;
    case Space::kStorage: return is_8_bit ? StorageBuffer8BitAccess : StorageBuffer16BitAccess;
    case Space::kImmediate: return is_8_bit ? StoragePushConstant8 : StoragePushConstant16;
    case Space::kInput:
    case Space::kOutput: return is_8_bit ? Shader : StorageInputOutput16;
    default: return Shader;
  }
}

// See lower/spirv/late_zeros.cc.
bool IsZeroedByCode(const ir::Type& type) { return (type.flags & ir::kHasOverrideArray) != 0; }

bool IsTransfer(const ir::Module& module, const ir::Inst& inst) {
  const ir::TypeId last = inst.has_long_list() ? ir::TypeId{} : module.TypeOf(inst.last());
  switch (inst.op) {
    case ir::Op::Load: return IsScalarOrVector(inst.type);
    case ir::Op::Store: return IsScalarOrVector(last);
    case ir::Op::Convert:
      return !IsBool(last) && !IsBool(inst.type) && IsFloat(last) == IsFloat(inst.type) &&
             std::max(BitWidth(last), BitWidth(inst.type)) >= 32;
    default: return IsPointer(inst.space) || inst.op == ir::Op::ArrayLength;
  }
}

}  // namespace

ir::NarrowKinds KindsOnlyStored(const ir::Module& module, const ir::NarrowKindTable& kinds) {
  if (!module.MayHave(ir::kHasF16, ir::kHasNarrowInteger)) return 0;
  const ir::UseCounts uses(module);
  const auto kinds_of = [&](ir::ValueId value) { return kinds[module.TypeOf(value)]; };
  ir::NarrowKinds stored = 0;
  ir::NarrowKinds computed = 0;
  const auto note_leaf = [&](ir::ValueId leaf) {
    const bool is_8_bit = (kinds_of(leaf) & ir::kNarrowInt8) != 0;
    (StorageCapability(module[leaf].space, is_8_bit) == spv::Capability::Shader ? computed : stored) |= kinds_of(leaf);
  };
  std::ranges::for_each(uses.leaves(), note_leaf);
  for (const ir::FunctionId function : uses.functions()) {
    std::ranges::for_each(module.functions[function].params, note_leaf);
    ForEachInst(module, module.functions[function].body, [&](ir::ValueId value) {
      if (!uses.IsNeeded(value)) return;
      if (module[value].op == ir::Op::WordsAt) note_leaf(value);
      if (IsTransfer(module, module[value])) return;
      computed |= kinds_of(value);
      for (const ir::ValueId arg : module.Args(module[value])) computed |= kinds_of(arg);
    });
  }
  return stored & ~computed;
}

void Declarations::RequireStorage(ir::TypeId type, Space space) {
  if ((narrow_[type] & ir::kNarrowInt8) != 0) out_.Require(StorageCapability(space, /*is_8_bit=*/true));
  if ((narrow_[type] & ~ir::kNarrowInt8) != 0) out_.Require(StorageCapability(space, /*is_8_bit=*/false));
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
      out_.functions.Add(spv::Op::OpVariable,
                         {PointerType(inst.type, Space::kFunction), ids_[value], spv::StorageClass::Function});
      if (!IsZeroedByCode(module_.types[inst.type])) out_.functions.Push(Zero(inst.type));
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
    pointer = NewType(spv::Op::OpTypePointer, {storage, NewArray(block, type)});
  }
  uint32_t initializer = 0;
  // What is only stored has no constants.
  const bool can_be_zero = (narrow_[inst.type] & only_stored_) == 0;
  if ((inst.space == Space::kPrivate && !IsZeroedByCode(type)) || (inst.space == Space::kOutput && can_be_zero)) {
    initializer = global.initializer ? Id(global.initializer) : Zero(inst.type);
  }
  const uint32_t id = out_.NewId();
  out_.declarations.Add(spv::Op::OpVariable, {pointer, id, storage});
  if (initializer != 0) out_.declarations.Push(initializer);

  RequireStorage(inst.type, inst.space);
  if (global.is_resource_array && type.count == 0 && !type.length)
    out_.Require(spv::Capability::RuntimeDescriptorArray);
  if (HasSlot(inst.space)) {
    DecorateResource(id, inst, global);
  }
  return id;
}

void Declarations::DecorateResource(uint32_t id, const ir::Inst& inst, const ir::Global& global) {
  using spv::Decoration;
  out_.Decorate(id, Decoration::DescriptorSet, {global.slot.group});
  out_.Decorate(id, Decoration::Binding, {global.slot.binding});
  const ir::Texture& texture = module_.types[module_.ResourceTypeOf(global.value)].texture;
  if (texture.dim == ir::Dim::kSubpass)
    out_.Decorate(id, Decoration::InputAttachmentIndex, {global.origin.attachment_index});
  if (texture.dim == ir::Dim::kSubpass || (inst.space != Space::kStorage && !texture.is_storage())) return;
  const ir::Access access = texture.is_storage() ? texture.access : global.access;
  if (access == ir::Access::kRead && global.access == access) out_.Decorate(id, Decoration::NonWritable);
  if (access == ir::Access::kWrite) out_.Decorate(id, Decoration::NonReadable);
  if (global.is_volatile && texture.is_storage()) out_.Decorate(id, Decoration::Volatile);
  if (global.aliased) out_.Decorate(id, Decoration::Aliased);
  // WGSL's barriers make all writes visible. SPIR-V's do so only for coherent memory.
  const bool is_as_declared = inst.space == Space::kStorage && KeepsMemory(module_);
  if (global.coherent ||
      (access == ir::Access::kReadWrite && module_.MayHave(ir::Effect::Barrier) && !is_as_declared)) {
    out_.Decorate(id, Decoration::Coherent);
  }
}

}  // namespace tincture::spirv::writer
