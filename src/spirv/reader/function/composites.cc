// Implements spirv/reader/function/composites.h.
#include "spirv/reader/function/composites.h"

#include <array>

#include "ir/idioms.h"

namespace tincture::spirv {
namespace {

constexpr uint32_t kLongestUnrolled = 4;
// A longer composite is changed in a variable, not built again.
constexpr uint32_t kLongestRebuilt = 8;

bool NeedsLoop(const ir::Type& type) {
  return type.kind == ir::TypeKind::kArray && (type.count > kLongestUnrolled || type.length);
}

bool HasPart(const ir::Type& type, uint32_t index) { return index < type.count || type.length; }

ValueId CheckedPart(Context& r, ValueId base, uint32_t index) {
  if (!HasPart(r.module.types[r.b.TypeOf(base)], index)) return r.errors.Invalid({"a composite has no part ", index});
  return r.b.Part(base, index);
}

ValueId Extract(Context& r, Instruction inst) {
  ValueId value = r.values.Of(inst[3]);
  for (const uint32_t index : inst.From(4)) value = CheckedPart(r, value, index);
  return value;
}

// Rebuilding costs nothing where the parts are at hand, as they are in a chain of inserts.
bool IsCheapToRebuild(const Context& r, ValueId composite) {
  const ir::Inst& inst = r.module[composite];
  const uint32_t count = r.module.types[inst.type].count;
  return ir::IsVector(inst.type) ||
         (count != 0 && count <= kLongestRebuilt && (inst.op == Op::Construct || ir::IsConstant(inst.op)));
}

ValueId Insert(Context& r, ValueId composite, std::span<const uint32_t> path, ValueId object) {
  if (path.empty()) return object;
  const TypeId type = r.b.TypeOf(composite);
  const uint32_t count = r.module.types[type].count;
  if (!HasPart(r.module.types[type], path[0])) return r.errors.Invalid({"a composite has no part ", path[0]});
  if (IsCheapToRebuild(r, composite)) {
    std::array<ValueId, kLongestRebuilt> parts;
    for (uint32_t i = 0; i < count; ++i) {
      if (i != path[0] || path.size() > 1) parts[i] = r.b.Part(composite, i);
    }
    parts[path[0]] = Insert(r, parts[path[0]], path.subspan(1), object);
    return r.b.Construct(type, {parts.data(), count});
  }
  const ValueId copy = r.b.Local(type);
  r.b.Store(copy, composite);
  ValueId pointer = copy;
  for (const uint32_t index : path) pointer = CheckedPart(r, pointer, index);
  r.b.Store(pointer, object);
  return r.b.Load(copy);
}

ValueId InsertDynamic(Context& r, Instruction inst) {
  const ValueId vector = r.values.Of(inst[3]);
  const ValueId copy = r.b.Local(r.b.TypeOf(vector));
  r.b.Store(copy, vector);
  const ValueId lane = r.b.Index(copy, AsIndex(r, r.values.Of(inst[5])));
  r.b.Store(lane, r.values.Of(inst[4]));
  return r.b.Load(copy);
}

ValueId Shuffle(Context& r, Instruction inst) {
  constexpr uint32_t kAnyLane = 0xFFFFFFFF;
  const std::span<const uint32_t> wanted = inst.From(5);
  const uint32_t first_count = r.binary.NumericOf(inst[3]).lanes;
  const uint32_t total = first_count + r.binary.NumericOf(inst[4]).lanes;
  std::array<uint32_t, 4> lanes{};
  if (wanted.size() < 2 || wanted.size() > lanes.size())
    return r.errors.Invalid({"a shuffle has ", wanted.size(), " lanes"});
  bool only_first = true;
  for (size_t i = 0; i < wanted.size(); ++i) {
    lanes[i] = wanted[i] != kAnyLane ? wanted[i] : lanes[i == 0 ? 0 : i - 1];
    if (lanes[i] >= total) return r.errors.Invalid({"a shuffle has no lane ", lanes[i], " to take"});
    if (lanes[i] >= first_count && inst[3] == inst[4]) lanes[i] -= first_count;
    only_first &= lanes[i] < first_count;
  }
  const ValueId first = r.values.Of(inst[3]);
  if (only_first) return r.b.Swizzle(first, {lanes.data(), wanted.size()});
  const ValueId second = r.values.Of(inst[4]);
  std::array<ValueId, 4> parts;
  for (size_t i = 0; i < wanted.size(); ++i) {
    parts[i] = lanes[i] < first_count ? r.b.Part(first, lanes[i]) : r.b.Part(second, lanes[i] - first_count);
  }
  return r.b.Construct(r.types.Of(inst[1]), {parts.data(), wanted.size()});
}

// Between types that differ only in names and layout.
ValueId CopyLogical(Context& r, ValueId value, TypeId type) {
  const ir::Types& types = r.module.types;
  const TypeId from = r.b.TypeOf(value);
  if (from == type) return value;
  const bool is_aggregate = types[type].kind == ir::TypeKind::kStruct || types[type].kind == ir::TypeKind::kArray;
  if (!is_aggregate || types[from].kind != types[type].kind || types[from].count != types[type].count) {
    return r.errors.Invalid({"the types of an OpCopyLogical do not match"});
  }
  return BuildFromParts(r, type, true, [&](ValueId index) {
    const TypeId part = types.Part(type, r.module[index].op == Op::Constant ? r.module[index].imm : 0);
    return CopyLogical(r, PartAt(r, value, index), part);
  });
}

}  // namespace

ValueId AsIndex(Context& r, ValueId index) {
  const TypeId type = r.b.TypeOf(index);
  if (ir::IsInteger32(type) || !ir::IsInteger(type)) return index;
  return r.b.Convert(index, ir::IsSignedInteger(type) ? ir::kI32 : ir::kU32);
}

ValueId PartAt(Context& r, ValueId base, ValueId index) {
  if (r.module.types[r.b.TypeOf(base)].kind != ir::TypeKind::kStruct) return r.b.Index(base, index);
  if (r.module[index].op != Op::Constant)
    return r.errors.Invalid({"a struct is indexed by something other than a constant"});
  return CheckedPart(r, base, r.module[index].imm);
}

void ForEachPart(Context& r, TypeId type, bool may_loop, absl::FunctionRef<void(ValueId)> body) {
  if (may_loop && r.module.types[type].length) {
    return EmitCountedLoop(r.b, {r.b.U32(0), LengthOf(r.b, type), r.b.U32(1)}, body);
  }
  const uint32_t count = r.module.types[type].count;
  if (count == 0) r.errors.Invalid({"an array with no fixed length is copied whole"});
  if (!may_loop || !NeedsLoop(r.module.types[type])) {
    for (uint32_t i = 0; i < count && !r.errors.Exhausted(); ++i) body(r.b.Constant(ir::kI32, i));
    return;
  }
  EmitCountedLoop(r.b, {r.b.I32(0), r.b.Constant(ir::kI32, count), r.b.I32(1)}, body);
}

ValueId BuildFromParts(Context& r, TypeId type, bool may_loop, absl::FunctionRef<ValueId(ValueId)> part) {
  if (may_loop && NeedsLoop(r.module.types[type])) {
    const ValueId copy = r.b.Local(type, "elements");
    ForEachPart(r, type, may_loop, [&](ValueId index) {
      const ValueId value = part(index);
      r.b.Store(r.b.Index(copy, index), value);
    });
    return r.b.Load(copy);
  }
  ir::ValueList parts;
  ForEachPart(r, type, may_loop, [&](ValueId index) { parts.push_back(part(index)); });
  return r.b.Construct(type, parts);
}

ValueId SwitchOnIndex(Context& r, ValueId index, uint32_t count, TypeId result,
                      absl::FunctionRef<ValueId(uint32_t)> emit) {
  if (count == 0) return {};
  if (count == 1) return emit(0);
  if (r.module[index].op == Op::Constant) return emit(std::min(r.module[index].imm, count - 1));
  return EmitChoice(r.b, index, count, result, [&](uint32_t i) { return r.errors.Exhausted() ? ValueId{} : emit(i); });
}

ValueId ConstructFromIds(Context& r, uint32_t type_id, std::span<const uint32_t> parts) {
  const TypeId type = r.types.Of(type_id);
  if (parts.empty()) return r.b.Zero(type);
  ir::ValueList values;
  for (const uint32_t id : parts) values.push_back(r.values.Of(id));
  if (values.size() > UINT16_MAX) return r.errors.Invalid({"a vector has too many parts"});
  return r.b.Construct(type, values);
}

ValueId Replicate(Context& r, uint32_t type, uint32_t part) {
  const ValueId value = r.values.Of(part);
  return BuildFromParts(r, r.types.Of(type), true, [&](ValueId /*index*/) { return value; });
}

ValueId EmitComposite(Context& r, Instruction inst) {
  switch (inst.op()) {
    case SpvOpCompositeExtract: return Extract(r, inst);
    case SpvOpCompositeConstruct: return ConstructFromIds(r, inst[1], inst.From(3));
    case kOpCompositeConstructReplicate: return Replicate(r, inst[1], inst[3]);
    case SpvOpVectorShuffle: return Shuffle(r, inst);
    case SpvOpVectorInsertDynamic: return InsertDynamic(r, inst);
    case SpvOpUndef: return r.b.Zero(r.types.Of(inst[1]));
    default: break;
  }
  const ValueId operand = r.values.Of(inst[3]);
  switch (inst.op()) {
    case SpvOpCompositeInsert: return Insert(r, r.values.Of(inst[4]), inst.From(5), operand);
    case SpvOpVectorExtractDynamic: return r.b.Index(operand, AsIndex(r, r.values.Of(inst[4])));
    case SpvOpCopyLogical: return CopyLogical(r, operand, r.types.Of(inst[1]));
    default: return operand;  // OpCopyObject and OpExpectKHR.
  }
}

}  // namespace tincture::spirv
