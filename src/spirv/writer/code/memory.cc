// Implements spirv/writer/code/memory.h.
#include "spirv/writer/code/memory.h"

#include <spirv/unified1/GLSL.std.450.h>

#include <ranges>

#include "absl/container/inlined_vector.h"

namespace tincture::spirv::writer {
namespace {

using ir::Op;
using ir::TypeId;
using ir::TypeKind;
using ir::ValueId;

// A longer array is copied by a loop.
constexpr uint32_t kMaxUnrolledElements = 16;

Layout PartLayout(Layout whole) { return whole == Layout::kPlain ? Layout::kPlain : Layout::kExplicit; }

}  // namespace

Memory::Pointer Memory::FromAddress(const ir::Inst& at, bool is_coherent) {
  const spv::Op cast = IsScalar(code_.ArgType(at, 0)) ? spv::Op::OpConvertUToPtr : spv::Op::OpBitcast;
  Declarations& declarations = code_.declarations;
  const uint32_t block = code_.Result(cast, declarations.AddressType(at.type, is_coherent), {code_.Arg(at, 0)});
  const uint32_t type = declarations.UniqueType(spv::Op::OpTypePointer,
                                                {spv::StorageClass::PhysicalStorageBuffer, declarations.Type(at.type)});
  const uint32_t id = code_.Result(spv::Op::OpAccessChain, type, {block, code_.U32(0)});
  return {.id = id, .type = at.type, .space = at.space, .layout = Layout::kPlain, .is_physical = true};
}

void Memory::PushMemoryOperands(const Pointer& pointer, uint32_t access_flags) {
  using enum spv::MemoryAccessMask;
  const spv::MemoryAccessMask mask = (access_flags & ir::kVolatile) != 0 ? Volatile : MaskNone;
  if (mask != MaskNone || pointer.is_physical) code_.Push(pointer.is_physical ? mask | Aligned : mask);
  if (pointer.is_physical) code_.Push(BitWidth(pointer.type) / 8);
}

Memory::Pointer Memory::Address(ValueId pointer, uint32_t access_flags) {
  if (module_[pointer].op == Op::WordsAt) return FromAddress(module_[pointer], (access_flags & ir::kCoherent) != 0);
  const TypeId type = module_.TypeOf(pointer);
  const bool is_divergent = IsDivergent(pointer);
  if (const ValueId array = IndexedArray(pointer); array && !is_divergent) RequireUniformIndexing(module_[array]);
  absl::InlinedVector<uint32_t, 8> steps;  // From the last to the first.
  for (; IsStep(module_[pointer].op); pointer = module_[pointer].first()) {
    const ir::Inst& step = module_[pointer];
    steps.push_back(step.op == Op::Member ? code_.U32(step.imm) : code_.Id(step.second()));
  }
  const ir::Inst& root = module_[pointer];
  Layout layout = Layout::kPlain;
  if (IsBuffer(root.space)) {
    const size_t to_block = module_.GlobalOf(pointer).is_resource_array ? 1 : 0;
    const TypeId block = to_block == 0 ? root.type : module_.types[root.type].element;
    if (module_.types[block].kind != TypeKind::kStruct) steps.insert(steps.end() - to_block, code_.U32(0));
    layout = steps.size() == to_block ? Layout::kBlock : Layout::kExplicit;
  }
  const uint32_t variable = code_.Id(pointer);
  if (steps.empty()) return {variable, type, root.space, layout};
  Declarations& declarations = code_.declarations;
  const uint32_t chain_type =
      layout == Layout::kBlock ? declarations.UniqueType(spv::Op::OpTypePointer,
                                                         {StorageClassOf(root.space), declarations.Type(type, layout)})
                               : declarations.PointerType(type, root.space);
  const uint32_t chain = code_.Result(spv::Op::OpAccessChain, chain_type, {variable});
  for (const uint32_t step : std::views::reverse(steps)) code_.Push(step);
  if (is_divergent) {
    RequireDivergentIndexing(root);
    code_.out.Decorate(chain, spv::Decoration::NonUniform);
  }
  return {chain, type, root.space, layout, is_divergent};
}

// The array of resources that a pointer or handle reaches by a computed index, if any.
ValueId Memory::IndexedArray(ValueId pointer) const {
  if (!IsStep(module_[pointer].op)) return {};
  while (IsStep(module_[module_[pointer].first()].op)) pointer = module_[pointer].first();
  const ir::Inst& step = module_[pointer];
  const bool is_array = module_[step.first()].op == Op::Global && module_.GlobalOf(step.first()).is_resource_array;
  return is_array && module_[step.second()].op != Op::Constant ? step.first() : ValueId{};
}

// The IR says only whether the input marked any index as NonUniform.
bool Memory::IsDivergent(ValueId pointer) const {
  return module_.MayHave(ir::Feature::kNonUniformIndices) && IndexedArray(pointer);
}

void Memory::RequireUniformIndexing(const ir::Inst& array) {
  using enum spv::Capability;
  const ir::Texture& texture = module_.types[module_.types[array.type].element].texture;
  if (texture.dim == ir::Dim::kSubpass) return code_.out.Require(InputAttachmentArrayDynamicIndexing);
  if (texture.dim == ir::Dim::kBuffer) {
    return code_.out.Require(texture.is_storage() ? StorageTexelBufferArrayDynamicIndexing
                                                  : UniformTexelBufferArrayDynamicIndexing);
  }
  // glslang declares none of the others, so its hosts may well have left their features off.
  if (!module_.MayHave(ir::Feature::kDynamicIndexing)) return;
  if (array.space == ir::Space::kUniform) return code_.out.Require(UniformBufferArrayDynamicIndexing);
  if (array.space == ir::Space::kStorage) return code_.out.Require(StorageBufferArrayDynamicIndexing);
  code_.out.Require(texture.is_storage() ? StorageImageArrayDynamicIndexing : SampledImageArrayDynamicIndexing);
}

void Memory::RequireDivergentIndexing(const ir::Inst& array) {
  using enum spv::Capability;
  const ir::Texture& texture = module_.types[module_.types[array.type].element].texture;
  spv::Capability capability =
      texture.is_storage() ? StorageImageArrayNonUniformIndexing : SampledImageArrayNonUniformIndexing;
  if (texture.dim == ir::Dim::kSubpass) capability = InputAttachmentArrayNonUniformIndexing;
  if (texture.dim == ir::Dim::kBuffer) {
    capability =
        texture.is_storage() ? StorageTexelBufferArrayNonUniformIndexing : UniformTexelBufferArrayNonUniformIndexing;
  }
  if (array.space == ir::Space::kUniform) capability = UniformBufferArrayNonUniformIndexing;
  if (array.space == ir::Space::kStorage) capability = StorageBufferArrayNonUniformIndexing;
  code_.out.Require(ShaderNonUniform);
  code_.out.Require(capability);
}

uint32_t Memory::MarkDivergent(uint32_t id, ValueId handle, ValueId other) {
  if (IsDivergent(handle) || IsDivergent(other)) code_.out.Decorate(id, spv::Decoration::NonUniform);
  return id;
}

uint32_t Memory::LoadHandle(ValueId handle) {
  return MarkDivergent(code_.Result(spv::Op::OpLoad, module_.TypeOf(handle), {Address(handle).id}), handle);
}

uint32_t Memory::Image(ValueId image) {
  const TypeId type = module_.TypeOf(image);
  const uint32_t id = LoadHandle(image);
  if (!module_.types[type].texture.combined) return id;
  return MarkDivergent(code_.Result(spv::Op::OpImage, code_.declarations.ImageType(type), {id}), image);
}

uint32_t Memory::SampledImage(ValueId image, ValueId sampler) {
  if (module_.types[module_.TypeOf(sampler)].texture.combined) return LoadHandle(sampler);
  Declarations& declarations = code_.declarations;
  const uint32_t type =
      declarations.UniqueType(spv::Op::OpTypeSampledImage, {declarations.ImageType(module_.TypeOf(image))});
  return MarkDivergent(code_.Result(spv::Op::OpSampledImage, type, {Image(image), LoadHandle(sampler)}), image,
                       sampler);
}

uint32_t Memory::EmitInterpolation(const ir::Inst& inst) {
  GLSLstd450 function = GLSLstd450InterpolateAtCentroid;
  if (inst.arg_count == 2)
    function = IsFloat(code_.ArgType(inst, 1)) ? GLSLstd450InterpolateAtOffset : GLSLstd450InterpolateAtSample;
  code_.out.Require(spv::Capability::InterpolationFunction);
  const uint32_t id =
      code_.Result(spv::Op::OpExtInst, inst.type, {code_.out.GlslSet(), function, Address(inst.first()).id});
  if (inst.arg_count == 2) code_.Push(code_.Arg(inst, 1));
  return id;
}

uint32_t Memory::EmitLoad(const ir::Inst& inst) {
  if ((inst.imm & ir::kVolatile) != 0 && module_[inst.first()].op == Op::Global &&
      module_.GlobalOf(inst.first()).io.builtin == ir::Builtin::kHelperInvocation) {
    code_.out.Require(spv::Capability::DemoteToHelperInvocation);
    return code_.Result(spv::Op::OpIsHelperInvocationEXT, ir::kBool, {});
  }
  const Pointer pointer = Address(module_.Arg(inst, 0), inst.imm);
  const uint32_t id = code_.Result(spv::Op::OpLoad, code_.declarations.Type(inst.type, pointer.layout), {pointer.id});
  PushMemoryOperands(pointer, inst.imm);
  return ChangeLayout(id, inst.type, pointer.layout, Layout::kPlain);
}

void Memory::EmitStore(const ir::Inst& inst) {
  const Pointer pointer = Address(module_.Arg(inst, 0), inst.imm);
  const uint32_t value = ChangeLayout(code_.Arg(inst, 1), code_.ArgType(inst, 1), Layout::kPlain, pointer.layout);
  code_.Add(spv::Op::OpStore, {pointer.id, value});
  PushMemoryOperands(pointer, inst.imm);
}

// The array is a member of a buffer, or the buffer itself and so the only member of its wrapper.
uint32_t Memory::EmitArrayLength(const ir::Inst& inst) {
  const ir::Inst& array = module_[inst.first()];
  const bool is_member = array.op == Op::Member;
  const ValueId buffer = is_member ? array.first() : inst.first();
  uint32_t block = code_.Id(module_.Root(buffer));
  if (module_[buffer].op == Op::Index) {
    const uint32_t type = code_.declarations.UniqueType(
        spv::Op::OpTypePointer,
        {spv::StorageClass::StorageBuffer, code_.declarations.Type(module_.TypeOf(buffer), Layout::kBlock)});
    block = code_.Result(spv::Op::OpAccessChain, type, {block, code_.Id(module_[buffer].second())});
    if (IsDivergent(buffer)) RequireDivergentIndexing(module_[module_.Root(buffer)]);
    MarkDivergent(block, buffer);
  }
  return code_.Result(spv::Op::OpArrayLength, ir::kU32, {block, is_member ? array.imm : 0});
}

uint32_t Memory::ChangeLayout(uint32_t id, TypeId type, Layout from, Layout to) {
  const TypeKind kind = module_.types[type].kind;
  if (from == to || (kind != TypeKind::kArray && kind != TypeKind::kStruct)) return id;
  const uint32_t result = code_.declarations.Type(type, to);
  if (code_.out.is_1_4()) return code_.Result(spv::Op::OpCopyLogical, result, {id});
  const uint32_t direction = (static_cast<uint32_t>(from) << 2) | static_cast<uint32_t>(to);
  uint32_t& function = copy_ids_[PairKey(direction, type.index)];
  if (function == 0) {
    function = code_.out.NewId();
    wanted_copies_.push_back({function, type, from, to});
  }
  return code_.Result(spv::Op::OpFunctionCall, result, {function, id});
}

void Memory::EmitCopyFunctions() {
  // The list grows as it is worked off.
  for (size_t i = 0; i < wanted_copies_.size() && !code_.out.IsFull(); ++i) EmitCopyFunction(wanted_copies_[i]);
}

// Stands in for OpCopyLogical, which version 1.3 lacks.
void Memory::EmitCopyFunction(Copy copy) {
  const uint32_t from = code_.declarations.Type(copy.type, copy.from);
  const uint32_t to = code_.declarations.Type(copy.type, copy.to);
  const uint32_t signature = code_.declarations.UniqueType(spv::Op::OpTypeFunction, {to, from});
  const uint32_t source = code_.out.NewId();
  code_.out.functions.Add(spv::Op::OpFunction, {to, copy.id, spv::FunctionControlMask::MaskNone, signature});
  code_.out.functions.Add(spv::Op::OpFunctionParameter, {from, source});
  const uint32_t label = code_.BeginBody();
  code_.out.Name(copy.id, copy.to == Layout::kPlain ? "tint_from_buffer" : "tint_to_buffer");
  const ir::Type& type = module_.types[copy.type];
  const bool is_long = type.kind == TypeKind::kArray && (type.count > kMaxUnrolledElements || type.length);
  code_.Terminate(spv::Op::OpReturnValue, {is_long ? CopyByLoop(copy, source, label) : CopyByParts(copy, source)});
  code_.EndFunction();
}

uint32_t Memory::CopyByParts(const Copy& copy, uint32_t source) {
  std::vector<uint32_t> parts;
  for (uint32_t i = 0; i < module_.types[copy.type].count; ++i) {
    const TypeId type = module_.types.Part(copy.type, i);
    const uint32_t part =
        code_.Result(spv::Op::OpCompositeExtract, code_.declarations.Type(type, PartLayout(copy.from)), {source, i});
    parts.push_back(ChangeLayout(part, type, PartLayout(copy.from), PartLayout(copy.to)));
  }
  const uint32_t whole = code_.Result(spv::Op::OpCompositeConstruct, code_.declarations.Type(copy.type, copy.to), {});
  for (const uint32_t part : parts) code_.Push(part);
  return whole;
}

// Up to version 1.4, a function's variable may have an explicit layout.
uint32_t Memory::CopyByLoop(const Copy& copy, uint32_t source, uint32_t entry_label) {
  const TypeId element = module_.types[copy.type].element;
  const auto pointer_to = [&](TypeId type, Layout layout) {
    return code_.declarations.UniqueType(spv::Op::OpTypePointer,
                                         {spv::StorageClass::Function, code_.declarations.Type(type, layout)});
  };
  const uint32_t input = code_.out.NewId();
  const uint32_t output = code_.out.NewId();
  code_.out.functions.Add(spv::Op::OpVariable, {pointer_to(copy.type, copy.from), input, spv::StorageClass::Function});
  code_.out.functions.Add(spv::Op::OpVariable, {pointer_to(copy.type, copy.to), output, spv::StorageClass::Function});
  code_.Add(spv::Op::OpStore, {input, source});

  const uint32_t loop = code_.out.NewId();
  const uint32_t merge = code_.out.NewId();
  const uint32_t next = code_.out.NewId();
  code_.Terminate(spv::Op::OpBranch, {loop});
  code_.Label(loop);
  const uint32_t index = code_.Result(spv::Op::OpPhi, ir::kU32, {code_.U32(0), entry_label, next, loop});
  const uint32_t from = code_.Result(spv::Op::OpAccessChain, pointer_to(element, copy.from), {input, index});
  const uint32_t to = code_.Result(spv::Op::OpAccessChain, pointer_to(element, copy.to), {output, index});
  const uint32_t part = code_.Result(spv::Op::OpLoad, code_.declarations.Type(element, copy.from), {from});
  code_.Add(spv::Op::OpStore, {to, ChangeLayout(part, element, copy.from, copy.to)});
  code_.Add(spv::Op::OpIAdd, {code_.declarations.Type(ir::kU32), next, index, code_.U32(1)});
  const ir::Type& array = module_.types[copy.type];
  const uint32_t more = code_.Result(spv::Op::OpULessThan, ir::kBool,
                                     {next, array.length ? code_.Id(array.length) : code_.U32(array.count)});
  code_.Add(spv::Op::OpLoopMerge, {merge, loop, spv::LoopControlMask::MaskNone});
  code_.Terminate(spv::Op::OpBranchConditional, {more, loop, merge});
  code_.Label(merge);
  return code_.Result(spv::Op::OpLoad, code_.declarations.Type(copy.type, copy.to), {output});
}

}  // namespace tincture::spirv::writer
