// Declares types. An atomic is its plain integer. It recurses only as deep as types nest.
#include "spirv/writer/declarations/declarations.h"

namespace tincture::spirv::writer {
namespace {

using ir::TypeId;
using ir::TypeKind;

// The high half of a key in `unique_types_` is a prefix of a type's words, with this bit if the low half is its opcode.
constexpr uint32_t kWholeTypeKey = 1U << 31;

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

uint32_t Declarations::Type(TypeId type, Layout layout) {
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

uint32_t Declarations::DeclareType(TypeId type) {
  const ir::Type& info = module_.types[type];
  switch (info.kind) {
    case TypeKind::kScalar: return DeclareScalar(type);
    case TypeKind::kVector: return NewType(spv::Op::OpTypeVector, {Type(info.element), info.count});
    case TypeKind::kMatrix: return NewType(spv::Op::OpTypeMatrix, {Type(info.element), info.count});
    case TypeKind::kAtomic: return Type(ir::IsVector(info.element) ? ir::kU64 : info.element);
    case TypeKind::kSampler: return UniqueType(spv::Op::OpTypeSampler, {});
    case TypeKind::kTexture:
      return info.texture.combined ? UniqueType(spv::Op::OpTypeSampledImage, {ImageType(type)}) : ImageType(type);
    default: return NewType(spv::Op::OpTypeVoid, {});
  }
}

uint32_t Declarations::DeclareScalar(TypeId type) {
  using enum spv::Capability;
  if (type == ir::kBool) return NewType(spv::Op::OpTypeBool, {});
  const uint32_t bits = BitWidth(type);
  const bool computes = (narrow_[type] & only_stored_) == 0;
  if (IsFloat(type)) {
    if (bits == 16 && computes) out_.Require(Float16);
    if (bits == 64) out_.Require(Float64);
    return NewType(spv::Op::OpTypeFloat, {bits});
  }
  if (bits != 32 && computes) out_.Require(bits == 64 ? Int64 : bits == 16 ? Int16 : Int8);
  return NewType(spv::Op::OpTypeInt, {bits, IsSignedInteger(type)});
}

uint32_t Declarations::NewArray(uint32_t element, const ir::Type& array) {
  if (array.count == 0 && !array.length) return NewType(spv::Op::OpTypeRuntimeArray, {element});
  return NewType(spv::Op::OpTypeArray, {element, array.length ? Id(array.length) : U32(array.count)});
}

uint32_t Declarations::DeclareArray(TypeId type, Layout layout) {
  const ir::Type& info = module_.types[type];
  const uint32_t id = NewArray(Type(info.element, layout), info);
  if (layout != Layout::kPlain) out_.Decorate(id, spv::Decoration::ArrayStride, {module_.types.Stride(info.element)});
  return id;
}

uint32_t Declarations::DeclareStruct(std::span<const ir::Member> members, ir::NameId name, Layout layout) {
  const Layout inner = layout == Layout::kPlain ? Layout::kPlain : Layout::kExplicit;
  for (const ir::Member& member : members) Type(member.type, inner);
  const uint32_t id = NewType(spv::Op::OpTypeStruct, {});
  out_.Name(id, module_.Text(name));
  if (layout == Layout::kBlock) out_.Decorate(id, spv::Decoration::Block);
  for (uint32_t i = 0; i < members.size(); ++i) {
    out_.declarations.Push(Type(members[i].type, inner));
    if (members[i].name && !out_.IsFull()) {
      out_.names.Add(spv::Op::OpMemberName, {id, i});
      out_.names.PushString(module_.Text(members[i].name));
    }
    if (layout == Layout::kPlain) continue;
    out_.decorations.Add(spv::Op::OpMemberDecorate, {id, i, spv::Decoration::Offset, members[i].offset});
    TypeId leaf = members[i].type;
    while (module_.types[leaf].kind == TypeKind::kArray) leaf = module_.types[leaf].element;
    if (!IsMatrix(leaf)) continue;
    const uint32_t stride = module_.types.Stride(module_.types[leaf].element);
    out_.decorations.Add(spv::Op::OpMemberDecorate, {id, i, spv::Decoration::ColMajor});
    out_.decorations.Add(spv::Op::OpMemberDecorate, {id, i, spv::Decoration::MatrixStride, stride});
  }
  return id;
}

uint32_t Declarations::ImageType(TypeId type) {
  using enum spv::Capability;
  static constexpr std::array kDims = {spv::Dim::Dim1D, spv::Dim::Dim2D,  spv::Dim::Dim3D,
                                       spv::Dim::Cube,  spv::Dim::Buffer, spv::Dim::SubpassData};
  const ir::Texture& texture = module_.types[type].texture;
  const bool is_attachment = texture.dim == ir::Dim::kSubpass;
  const bool is_storage = texture.is_storage() && !is_attachment;
  if (is_attachment) out_.Require(InputAttachment);
  if (texture.dim == ir::Dim::k1d) out_.Require(is_storage ? Image1D : Sampled1D);
  if (texture.dim == ir::Dim::kBuffer) out_.Require(is_storage ? ImageBuffer : SampledBuffer);
  if (texture.dim == ir::Dim::kCube && texture.arrayed) out_.Require(is_storage ? ImageCubeArray : SampledCubeArray);
  if (is_storage && texture.multisampled) out_.Require(StorageImageMultisample);
  if (is_storage && texture.multisampled && texture.arrayed) out_.Require(ImageMSArray);
  if (IsExtended(texture.format)) out_.Require(StorageImageExtendedFormats);
  spv::ImageFormat format = kImageFormats[static_cast<size_t>(texture.format)];
  if (const TypeId texel = module_.types[type].element; IsInteger64(texel)) {
    out_.Require(Int64ImageEXT);
    if (is_storage) format = IsSignedInteger(texel) ? spv::ImageFormat::R64i : spv::ImageFormat::R64ui;
  }
  return UniqueType(spv::Op::OpTypeImage,
                    {Type(module_.types[type].element), kDims[static_cast<size_t>(texture.dim)], texture.depth,
                     texture.arrayed, texture.multisampled, is_storage || is_attachment ? 2 : 1, format});
}

uint32_t Declarations::NewType(spv::Op op, Words operands) {
  const uint32_t id = out_.NewId();
  out_.declarations.Add(op, {id});
  for (const Word operand : operands) out_.declarations.Push(operand);
  return id;
}

uint32_t Declarations::UniqueType(spv::Op op, std::span<const Word> operands) {
  const auto extend = [&](uint32_t prefix, Word word) {
    uint32_t& longer = unique_types_[PairKey(prefix, word.value)];
    if (longer == 0) longer = ++prefix_count_;
    return longer;
  };
  uint32_t prefix = 0;
  for (const Word operand : operands) prefix = extend(prefix, operand);
  uint32_t& id = unique_types_[PairKey(prefix | kWholeTypeKey, static_cast<uint32_t>(op))];
  if (id == 0) {
    id = NewType(op, {});
    for (const Word operand : operands) out_.declarations.Push(operand);
  }
  return id;
}

uint32_t Declarations::PointerType(TypeId pointee, ir::Space space) {
  uint32_t& id = types_[pointee].pointers[static_cast<size_t>(space)];
  if (id != 0) return id;
  const Layout layout = IsBuffer(space) ? Layout::kExplicit : Layout::kPlain;
  return id = NewType(spv::Op::OpTypePointer, {StorageClassOf(space), Type(pointee, layout)});
}

// Unless the pointer is declared forward, SPIRV-Tools takes a conversion to it for one to the numbers in its block.
uint32_t Declarations::AddressType(TypeId pointee, bool is_coherent) {
  constexpr spv::StorageClass kPhysical = spv::StorageClass::PhysicalStorageBuffer;
  uint32_t& id = types_[pointee].addresses[is_coherent ? 1 : 0];
  if (id != 0) return id;
  out_.Require(spv::Capability::PhysicalStorageBufferAddresses);
  RequireStorage(pointee, ir::Space::kStorage);
  id = out_.NewId();
  out_.declarations.Add(spv::Op::OpTypeForwardPointer, {id, kPhysical});
  const ir::Member member = {{}, pointee, 0};
  const uint32_t block = DeclareStruct({&member, 1}, {}, Layout::kBlock);
  if (is_coherent) out_.decorations.Add(spv::Op::OpMemberDecorate, {block, 0, spv::Decoration::Coherent});
  out_.declarations.Add(spv::Op::OpTypePointer, {id, kPhysical, block});
  return id;
}

}  // namespace tincture::spirv::writer
