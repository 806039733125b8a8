// Declares what the host sees: variables, specialization constants, entry points and their execution modes.
#include <algorithm>
#include <array>
#include <optional>

#include "spirv/writer/emitter.h"
#include "spirv/writer/reached.h"

namespace tincture::spirv::writer {
namespace {

using ir::Builtin;
using ir::Op;
using ir::Space;
using ir::Stage;
using ir::ValueId;
using spv::Capability;
using spv::Decoration;

struct BuiltinInfo {
  spv::BuiltIn builtin;
  Capability capability = Capability::Shader;
};

BuiltinInfo InfoOf(Builtin builtin, Space space) {
  static constexpr std::array kRows = {
      BuiltinInfo{},
#define BUILTIN(enumerator, name, spirv, capability, ...) BuiltinInfo{spv::BuiltIn::spirv, Capability::capability},
#include "ir/builtins.def"
#undef BUILTIN
  };
  if (builtin == Builtin::kPosition && space == Space::kInput) return {spv::BuiltIn::FragCoord};
  return kRows[static_cast<size_t>(builtin)];
}

Capability HalfStorageIn(Space space) {
  switch (space) {
    case Space::kUniform: return Capability::UniformAndStorageBuffer16BitAccess;
    case Space::kStorage: return Capability::StorageBuffer16BitAccess;
    case Space::kImmediate: return Capability::StoragePushConstant16;
    case Space::kInput:
    case Space::kOutput: return Capability::StorageInputOutput16;
    default: return Capability::Float16;
  }
}

bool HaveSameSize(const ir::Module& module, const ir::EntryPoint& one, const ir::EntryPoint& other) {
  const auto same = [&](ValueId a, ValueId b) {
    return module[a].op == module[b].op && module[a].imm == module[b].imm;
  };
  return std::equal(one.workgroup_size.begin(), one.workgroup_size.end(), other.workgroup_size.begin(), same);
}

}  // namespace

uint32_t Emitter::DeclareGlobal(ValueId value) {
  const ir::Inst& inst = module_[value];
  const ir::Global& global = module_.GlobalOf(value);
  const spv::StorageClass storage = StorageClassOf(inst.space);
  const uint32_t pointer = IsBuffer(inst.space)
                               ? NewType(spv::Op::OpTypePointer, {storage, Type(inst.type, Layout::kBlock)})
                               : PointerType(inst.type, inst.space);
  uint32_t initializer = 0;
  if (inst.space == Space::kPrivate || inst.space == Space::kOutput) {
    initializer = global.initializer ? Id(global.initializer) : Zero(inst.type);
  }
  const uint32_t id = NewId();
  declarations_.Add(spv::Op::OpVariable, {pointer, id, storage});
  if (initializer != 0) declarations_.Push(initializer);

  if ((module_.types[inst.type].flags & ir::kHasF16) != 0) Require(HalfStorageIn(inst.space));
  if (inst.space == Space::kHandle || inst.space == Space::kUniform || inst.space == Space::kStorage) {
    DecorateResource(id, inst, global);
  }
  return id;
}

void Emitter::DecorateResource(uint32_t id, const ir::Inst& inst, const ir::Global& global) {
  Decorate(id, Decoration::DescriptorSet, {global.slot.group});
  Decorate(id, Decoration::Binding, {global.slot.binding});
  const ir::Texture& texture = module_.types[inst.type].texture;
  if (inst.space != Space::kStorage && !texture.is_storage()) return;
  const ir::Access access = texture.is_storage() ? texture.access : global.access;
  if (access == ir::Access::kRead) Decorate(id, Decoration::NonWritable);
  if (access == ir::Access::kWrite) Decorate(id, Decoration::NonReadable);
  // WGSL's barriers make all writes visible. SPIR-V's do so only for coherent memory.
  if (global.coherent || (access == ir::Access::kReadWrite && module_.MayHave(ir::Effect::Barrier))) {
    Decorate(id, Decoration::Coherent);
  }
}

void Emitter::DecorateIo(ValueId value, Stage stage) {
  const uint32_t id = Id(value);
  const ir::Inst& inst = module_[value];
  const ir::Io& io = module_.GlobalOf(value).io;
  const bool is_fragment_input = stage == Stage::kFragment && inst.space == Space::kInput;
  const bool is_vertex_output = stage == Stage::kVertex && inst.space == Space::kOutput;
  if (io.invariant && is_vertex_output) Decorate(id, Decoration::Invariant);
  if (io.builtin != Builtin::kNone) {
    const BuiltinInfo info = InfoOf(io.builtin, inst.space);
    Require(info.capability);
    Decorate(id, Decoration::BuiltIn, {info.builtin});
    if (is_fragment_input && IsInteger(inst.type)) Decorate(id, Decoration::Flat);
    return;
  }
  Decorate(id, Decoration::Location, {io.location});
  if (io.blend_source) Decorate(id, Decoration::Index, {*io.blend_source});
  if (!is_fragment_input && !is_vertex_output) return;
  if (io.interpolation == ir::Interpolation::kFlat || IsInteger(inst.type)) Decorate(id, Decoration::Flat);
  if (io.interpolation == ir::Interpolation::kLinear) Decorate(id, Decoration::NoPerspective);
  if (io.sampling == ir::Sampling::kCentroid) Decorate(id, Decoration::Centroid);
  if (io.sampling == ir::Sampling::kSample) {
    Require(Capability::SampleRateShading);
    Decorate(id, Decoration::Sample);
  }
}

uint32_t Emitter::PointSize() {
  if (point_size_ == 0) {
    point_size_ = NewId();
    declarations_.Add(spv::Op::OpVariable,
                      {PointerType(ir::kF32, Space::kOutput), point_size_, spv::StorageClass::Output});
    Decorate(point_size_, Decoration::BuiltIn, {spv::BuiltIn::PointSize});
  }
  return point_size_;
}

// Declares an override after all that it follows from. Overrides can form long chains, so it does not recurse.
void Emitter::DeclareSpecTree(ValueId root) {
  std::vector<ValueId> pending = {root};
  while (!pending.empty()) {
    const ValueId value = pending.back();
    const ir::Inst& inst = module_[value];
    const size_t waiting = pending.size();
    const auto need = [&](ValueId operand) {
      if (ids_[operand] == 0 && module_[operand].op != Op::Constant) pending.push_back(operand);
    };
    if (inst.op == Op::Override) need(module_.overrides[ir::OverrideId{inst.imm}].initializer);
    for (const ValueId arg : module_.Args(inst)) need(arg);
    if (pending.size() > waiting) continue;
    pending.pop_back();
    if (ids_[value] != 0) continue;
    ids_[value] = inst.op == Op::Override ? DeclareOverride(inst) : DeclareSpecOp(inst);
    Name(ids_[value], inst.name);
  }
}

uint32_t Emitter::DeclareOverride(const ir::Inst& inst) {
  const ir::Override& info = module_.overrides[ir::OverrideId{inst.imm}];
  const ir::Inst& initializer = module_[info.initializer];
  if (initializer.op != Op::Constant) return Id(info.initializer);
  const spv::Op boolean = initializer.imm != 0 ? spv::Op::OpSpecConstantTrue : spv::Op::OpSpecConstantFalse;
  const uint32_t id = inst.type == ir::kBool ? NewConstant(boolean, inst.type, {})
                                             : NewConstant(spv::Op::OpSpecConstant, inst.type, {initializer.imm});
  if (info.spec_id) Decorate(id, Decoration::SpecId, {*info.spec_id});
  return id;
}

uint32_t Emitter::DeclareSpecOp(const ir::Inst& inst) {
  constexpr spv::Op kSpecOp = spv::Op::OpSpecConstantOp;
  if (inst.op == Op::Select) {
    return NewConstant(kSpecOp, inst.type, {spv::Op::OpSelect, Arg(inst, 2), Arg(inst, 1), Arg(inst, 0)});
  }
  const ir::TypeId operand = inst.arg_count == 0 ? ir::kF32 : ArgType(inst, 0);
  // A shader's specialization constants have only the operators, on integers and bools.
  if (IsScalar(operand) && !IsFloat(operand) && !IsFloat(inst.type)) {
    if (inst.op == Op::Convert) return SpecConvert(module_.Arg(inst, 0), inst.type);
    const uint32_t code = Info(inst.op).form == ir::Form::Call ? 0 : EncodingOf(inst.op).For(operand);
    if (code != 0 && inst.arg_count == 1) return NewConstant(kSpecOp, inst.type, {code, Arg(inst, 0)});
    if (code != 0) return NewConstant(kSpecOp, inst.type, {code, Arg(inst, 0), Arg(inst, 1)});
  }
  diagnostics_.Unsupported(inst.source, {"a size follows from specialization constants by ", Info(inst.op).name,
                                         ", which Vulkan cannot specialize"});
  return NewId();
}

uint32_t Emitter::SpecConvert(ValueId value, ir::TypeId to) {
  constexpr spv::Op kSpecOp = spv::Op::OpSpecConstantOp;
  const ir::TypeId from = module_.TypeOf(value);
  if (from == to) return Id(value);
  if (from == ir::kBool) return NewConstant(kSpecOp, to, {spv::Op::OpSelect, Id(value), One(to), Zero(to)});
  return NewConstant(kSpecOp, to, {to == ir::kBool ? spv::Op::OpINotEqual : spv::Op::OpIAdd, Id(value), Zero(from)});
}

void Emitter::EmitEntryPoints() {
  // From version 1.4, an entry point lists every global that it uses.
  const bool lists_all = options_.spirv_version == SpirvVersion::k1_4;
  std::optional<Usage> usage;
  if (lists_all) usage.emplace(module_, options_.limits, diagnostics_);
  for (const ir::EntryPoint& entry : module_.entry_points) {
    if (IsFull()) return;
    EmitEntryPoint(entry, usage ? usage->GlobalsOf(entry.function) : std::vector<ValueId>{});
  }
}

void Emitter::EmitEntryPoint(const ir::EntryPoint& entry, std::span<const ValueId> globals) {
  static constexpr std::array kModels = {spv::ExecutionModel::Vertex, spv::ExecutionModel::Fragment,
                                         spv::ExecutionModel::GLCompute};
  entry_points_.Add(spv::Op::OpEntryPoint, {kModels[static_cast<size_t>(entry.stage)], function_ids_[entry.function]});
  entry_points_.PushString(module_.Text(entry.name));
  for (const ValueId input : entry.inputs) entry_points_.Push(Id(input));
  for (const ValueId output : entry.outputs) entry_points_.Push(Id(output));
  if (entry.stage == Stage::kVertex) entry_points_.Push(PointSize());
  for (const ValueId global : globals) {
    const Space space = module_[global].space;
    if (space != Space::kInput && space != Space::kOutput) entry_points_.Push(Id(global));
  }
}

void Emitter::EmitExecutionModes() {
  const std::vector<ir::EntryPoint>& entries = module_.entry_points;
  const auto is_compute = [](const ir::EntryPoint& entry) { return entry.stage == Stage::kCompute; };
  const auto first = std::find_if(entries.begin(), entries.end(), is_compute);
  const bool is_shared = std::all_of(first, entries.end(), [&](const ir::EntryPoint& entry) {
    return !is_compute(entry) || HaveSameSize(module_, *first, entry);
  });
  for (const ir::EntryPoint& entry : entries) {
    if (is_compute(entry)) EmitWorkgroupSize(entry, is_shared, &entry == &*first);
    if (entry.stage != Stage::kFragment) continue;
    const uint32_t function = function_ids_[entry.function];
    entry_points_.Add(spv::Op::OpExecutionMode, {function, spv::ExecutionMode::OriginUpperLeft});
    for (const ValueId output : entry.outputs) {
      if (module_.GlobalOf(output).io.builtin != Builtin::kFragDepth) continue;
      entry_points_.Add(spv::Op::OpExecutionMode, {function, spv::ExecutionMode::DepthReplacing});
    }
  }
}

// The WorkgroupSize built-in works on every device but holds for the whole module. LocalSizeId needs maintenance4.
void Emitter::EmitWorkgroupSize(const ir::EntryPoint& entry, bool is_shared, bool is_first) {
  const uint32_t function = function_ids_[entry.function];
  const std::array<ValueId, 3>& size = entry.workgroup_size;
  if (std::all_of(size.begin(), size.end(), [&](ValueId axis) { return module_[axis].op == Op::Constant; })) {
    entry_points_.Add(spv::Op::OpExecutionMode, {function, spv::ExecutionMode::LocalSize});
    for (const ValueId axis : size) entry_points_.Push(module_[axis].imm);
    return;
  }
  if (is_shared && !is_first) return;
  const auto axis = [&](size_t i) {
    return module_[size[i]].op == Op::Constant ? U32(module_[size[i]].imm) : SpecConvert(size[i], ir::kU32);
  };
  if (is_shared) {
    const uint32_t id =
        NewConstant(spv::Op::OpSpecConstantComposite, VectorOf(ir::kU32, 3), {axis(0), axis(1), axis(2)});
    Decorate(id, Decoration::BuiltIn, {spv::BuiltIn::WorkgroupSize});
  } else {
    entry_points_.Add(spv::Op::OpExecutionModeId,
                      {function, spv::ExecutionMode::LocalSizeId, axis(0), axis(1), axis(2)});
  }
}

}  // namespace tincture::spirv::writer
