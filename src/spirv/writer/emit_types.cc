// Declares types and constants. An atomic is its plain integer. It recurses only as deep as types nest.
#include "spirv/writer/emitter.h"

namespace tincture::spirv::writer {
namespace {

using ir::TypeId;
using ir::TypeKind;

// The high half of a key in `interned_` is a prefix of a type's words, or one of these with a prefix or type.
constexpr uint32_t kWholeTypeKey = 1U << 31;
constexpr uint32_t kConstantKey = 1U << 30;

constexpr std::array kImageFormats = {
    spv::ImageFormat::Unknown,
#define TEXEL_FORMAT(name, spirv, ...) spv::ImageFormat::spirv,
#include "ir/texel_formats.def"
#undef TEXEL_FORMAT
};

bool IsExtended(ir::TexelFormat format) { return Info(format).tier1 || Info(format).channels == 2; }

}  // namespace

spv::StorageClass StorageClassOf(ir::Space space) {
  switch (space) {
    case ir::Space::kHandle: return spv::StorageClass::UniformConstant;
    case ir::Space::kPrivate: return spv::StorageClass::Private;
    case ir::Space::kWorkgroup: return spv::StorageClass::Workgroup;
    case ir::Space::kUniform: return spv::StorageClass::Uniform;
    case ir::Space::kStorage: return spv::StorageClass::StorageBuffer;
    case ir::Space::kImmediate: return spv::StorageClass::PushConstant;
    case ir::Space::kInput: return spv::StorageClass::Input;
    case ir::Space::kOutput: return spv::StorageClass::Output;
    default: return spv::StorageClass::Function;
  }
}

uint32_t Emitter::Type(TypeId type, Layout layout) {
  uint32_t& id = types_[type].by_layout[static_cast<size_t>(layout)];
  if (id != 0) return id;
  const ir::Type& info = module_.types[type];
  if (info.kind == TypeKind::kStruct) return id = DeclareStruct(module_.types.Members(type), info.name, layout);
  if (layout == Layout::kBlock) {
    const ir::Member inner = {{}, type, 0};
    return id = DeclareStruct({&inner, 1}, {}, layout);
  }
  if (info.kind == TypeKind::kArray) return id = DeclareArray(type, layout);
  return id = layout == Layout::kPlain ? DeclareType(type) : Type(type);
}

uint32_t Emitter::DeclareType(TypeId type) {
  const ir::Type& info = module_.types[type];
  switch (info.kind) {
    case TypeKind::kScalar:
      if (type == ir::kBool) return NewType(spv::Op::OpTypeBool, {});
      if (IsInteger(type)) return NewType(spv::Op::OpTypeInt, {32, type == ir::kI32});
      if (type == ir::kF16) Require(spv::Capability::Float16);
      return NewType(spv::Op::OpTypeFloat, {info.size * 8});
    case TypeKind::kVector: return NewType(spv::Op::OpTypeVector, {Type(info.element), info.count});
    case TypeKind::kMatrix: return NewType(spv::Op::OpTypeMatrix, {Type(info.element), info.count});
    case TypeKind::kAtomic: return Type(info.element);
    case TypeKind::kSampler: return UniqueType(spv::Op::OpTypeSampler, {});
    case TypeKind::kTexture: return DeclareImage(type);
    default: return NewType(spv::Op::OpTypeVoid, {});
  }
}

uint32_t Emitter::DeclareArray(TypeId type, Layout layout) {
  const ir::Type& info = module_.types[type];
  const uint32_t element = Type(info.element, layout);
  const uint32_t id = info.count == 0 && !info.length
                          ? NewType(spv::Op::OpTypeRuntimeArray, {element})
                          : NewType(spv::Op::OpTypeArray, {element, info.length ? Id(info.length) : U32(info.count)});
  if (layout != Layout::kPlain) Decorate(id, spv::Decoration::ArrayStride, {module_.types.Stride(info.element)});
  return id;
}

uint32_t Emitter::DeclareStruct(std::span<const ir::Member> members, ir::NameId name, Layout layout) {
  const Layout inner = layout == Layout::kPlain ? Layout::kPlain : Layout::kExplicit;
  for (const ir::Member& member : members) Type(member.type, inner);
  const uint32_t id = NewType(spv::Op::OpTypeStruct, {});
  Name(id, name);
  if (layout == Layout::kBlock) Decorate(id, spv::Decoration::Block);
  for (uint32_t i = 0; i < members.size(); ++i) {
    declarations_.Push(Type(members[i].type, inner));
    if (members[i].name && !IsFull()) {
      names_.Add(spv::Op::OpMemberName, {id, i});
      names_.PushString(module_.Text(members[i].name));
    }
    if (layout == Layout::kPlain) continue;
    decorations_.Add(spv::Op::OpMemberDecorate, {id, i, spv::Decoration::Offset, members[i].offset});
    TypeId leaf = members[i].type;
    while (module_.types[leaf].kind == TypeKind::kArray) leaf = module_.types[leaf].element;
    if (!IsMatrix(leaf)) continue;
    const uint32_t stride = module_.types.Stride(module_.types[leaf].element);
    decorations_.Add(spv::Op::OpMemberDecorate, {id, i, spv::Decoration::ColMajor});
    decorations_.Add(spv::Op::OpMemberDecorate, {id, i, spv::Decoration::MatrixStride, stride});
  }
  return id;
}

uint32_t Emitter::DeclareImage(TypeId type) {
  static constexpr std::array kDims = {spv::Dim::Dim1D, spv::Dim::Dim2D, spv::Dim::Dim3D, spv::Dim::Cube};
  const ir::Texture& texture = module_.types[type].texture;
  if (texture.dim == ir::Dim::k1d) {
    Require(texture.is_storage() ? spv::Capability::Image1D : spv::Capability::Sampled1D);
  }
  if (texture.dim == ir::Dim::kCube && texture.arrayed) Require(spv::Capability::SampledCubeArray);
  if (IsExtended(texture.format)) Require(spv::Capability::StorageImageExtendedFormats);
  if (texture.format == ir::TexelFormat::bgra8unorm) {
    if (texture.access != ir::Access::kWrite) Require(spv::Capability::StorageImageReadWithoutFormat);
    if (texture.access != ir::Access::kRead) Require(spv::Capability::StorageImageWriteWithoutFormat);
  }
  return UniqueType(
      spv::Op::OpTypeImage,
      {Type(module_.types[type].element), kDims[static_cast<size_t>(texture.dim)], texture.depth, texture.arrayed,
       texture.multisampled, texture.is_storage() ? 2 : 1, kImageFormats[static_cast<size_t>(texture.format)]});
}

uint32_t Emitter::NewType(spv::Op op, Words operands) {
  const uint32_t id = NewId();
  declarations_.Add(op, {id});
  for (const Word operand : operands) declarations_.Push(operand);
  return id;
}

uint32_t Emitter::UniqueType(spv::Op op, std::span<const Word> operands) {
  const auto extend = [&](uint32_t prefix, Word word) {
    uint32_t& longer = interned_[PairKey(prefix, word.value)];
    if (longer == 0) longer = ++interned_prefixes_;
    return longer;
  };
  uint32_t prefix = 0;
  for (const Word operand : operands) prefix = extend(prefix, operand);
  uint32_t& id = interned_[PairKey(prefix | kWholeTypeKey, static_cast<uint32_t>(op))];
  if (id == 0) {
    id = NewType(op, {});
    for (const Word operand : operands) declarations_.Push(operand);
  }
  return id;
}

uint32_t Emitter::PointerType(TypeId pointee, ir::Space space) {
  uint32_t& id = types_[pointee].pointers[static_cast<size_t>(space)];
  if (id != 0) return id;
  const Layout layout = IsBuffer(space) ? Layout::kExplicit : Layout::kPlain;
  return id = NewType(spv::Op::OpTypePointer, {StorageClassOf(space), Type(pointee, layout)});
}

uint32_t Emitter::NewConstant(spv::Op op, TypeId type, Words operands) {
  const uint32_t type_id = Type(type);
  const uint32_t id = NewId();
  declarations_.Add(op, {type_id, id});
  for (const Word operand : operands) declarations_.Push(operand);
  return id;
}

uint32_t Emitter::Constant(TypeId scalar, uint32_t bits) {
  uint32_t& id = IsInteger(scalar) && bits < 16 ? small_integers_[bits + (scalar == ir::kU32 ? 16 : 0)]
                                                : interned_[PairKey(scalar.index | kConstantKey, bits)];
  if (id != 0) return id;
  if (scalar != ir::kBool) return id = NewConstant(spv::Op::OpConstant, scalar, {bits});
  return id = NewConstant(bits != 0 ? spv::Op::OpConstantTrue : spv::Op::OpConstantFalse, scalar, {});
}

uint32_t Emitter::Zero(TypeId type) {
  uint32_t& id = types_[type].zero;
  if (id == 0) id = IsScalar(type) ? Constant(type, 0) : NewConstant(spv::Op::OpConstantNull, type, {});
  return id;
}

uint32_t Emitter::One(TypeId type) {
  const TypeId scalar = ScalarOf(type);
  const uint32_t float_bits = scalar == ir::kF16 ? 0x3C00 : 0x3F800000;
  const uint32_t lane = Constant(scalar, IsFloat(scalar) ? float_bits : 1);
  if (type == scalar) return lane;
  const uint32_t id = NewConstant(spv::Op::OpConstantComposite, type, {});
  for (uint32_t i = 0; i < Lanes(type); ++i) declarations_.Push(lane);
  return id;
}

uint32_t Emitter::DeclareComposite(const ir::Inst& inst) {
  for (const ir::ValueId part : module_.Args(inst)) Id(part);
  const uint32_t id = NewConstant(spv::Op::OpConstantComposite, inst.type, {});
  for (const ir::ValueId part : module_.Args(inst)) declarations_.Push(Id(part));
  return id;
}

}  // namespace tincture::spirv::writer
