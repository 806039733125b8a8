// Keeps a storage image in a storage buffer where a texture will not do: it has atomics, the target lacks its format
// or its access, or an option asks. A header of 256 bytes precedes the texels, which lie as copyTextureToBuffer has it.
// Before: every storage image has a format.
// After:  such an image is a buffer with Role::kImageBuffer. Outside the image, a load gives a texel of zeros, a store
//         does nothing, and an atomic does nothing and gives zero. A multisampled storage image is refused.
#include <array>
#include <string>
#include <string_view>

#include "base/device.h"
#include "ir/image.h"
#include "ir/rewrite.h"
#include "ir/text/print.h"
#include "lower/resources/choices.h"
#include "lower/resources/globals.h"
#include "lower/resources/operations/texture_call.h"
#include "lower/resources/passes.h"
#include "lower/resources/texels/array.h"
#include "polyfill/texel_formats.h"

namespace tincture::lower {
namespace {

using ir::kU32;
using ir::Op;
using ir::ValueId;

enum Field : uint8_t { kWidth, kHeight, kDepthOrLayers, kBytesPerRow, kRowsPerImage, kTexels };
constexpr std::array<std::string_view, kTexels + 1> kFieldNames = {"width",         "height",         "depth_or_layers",
                                                                   "bytes_per_row", "rows_per_image", "texels"};
constexpr uint32_t kHeaderBytes = 256;
constexpr uint32_t kOutside = UINT32_MAX;  // In place of a texel's index.
constexpr uint32_t kFacesPerCube = 6;

DeviceFeature FeatureFor(const ir::Texture& texture) {
  const ColorFormat& format = *FindColorFormat(Info(texture.format).name);
  if (texture.access == ir::Access::kReadWrite) return format.read_write;
  return texture.access == ir::Access::kRead ? format.read : format.write;
}

std::string_view AccessText(ir::Access access) {
  if (access == ir::Access::kReadWrite) return "read and written";
  return access == ir::Access::kRead ? "read" : "written";
}

// Empty if it can stay a texture.
std::string ReasonToMove(const ir::Module& module, ValueId image, const Device& device) {
  const ir::Texture texture = TextureOf(module, image);
  const uint8_t uses = module.GlobalOf(image).origin.uses;
  if ((uses & ir::kUseAtomic) != 0) return "has atomics, which WebGPU's textures lack";
  if ((uses & ir::kUseAsBuffer) != 0) return "is named by --image-buffer";
  if (!device.Lacks(FeatureFor(texture))) return "";
  return StrCat({"is ", AccessText(texture.access), ", which the target cannot do to a storage texture of ",
                 Info(texture.format).name});
}

// WGSL accepts any access with any format, but a bind group layout does not.
void WarnIfUnbindable(const ir::Module& module, ValueId image, Diagnostics& diagnostics) {
  const ir::Texture texture = TextureOf(module, image);
  if (FeatureFor(texture) != DeviceFeature::kNever) return;
  const std::string key = OptionKey(module, image);
  diagnostics.HostDuty(module[image].source,
                       {QuotedVariable(module, image), " is ", AccessText(texture.access),
                        ", which WebGPU cannot do to a storage texture of ", Info(texture.format).name},
                       {"choose another format with --storage-format ", key,
                        "=FORMAT, or keep it in a buffer with --image-buffer ", key});
}

class ImageMover {
 public:
  explicit ImageMover(ir::Module& module) : module_(module), image_types_(module.globals.size()) {}

  bool moved_any() const { return moved_any_; }

  void Move(ValueId image) {
    const ir::Texture texture = TextureOf(module_, image);
    ir::Origin& origin = module_.GlobalOf(image).origin;
    origin.role = ir::Role::kImageBuffer;
    origin.texel_format = texture.format;
    image_types_[ir::GlobalId{module_[image].imm}] = module_.TypeOf(image);
    RetypeAsBuffer(module_, image, BufferType(TexelArray::TypeFor(module_.types, texture.format)));
    moved_any_ = true;
  }

  ValueId Edit(ir::Builder& b, ValueId value) {
    const ir::Inst inst = module_[value];
    if (IsAtomic(inst.op)) return GuardAtomic(b, value);
    const ValueId buffer = ImageOf(module_, inst);
    if (!buffer || module_.GlobalOf(buffer).origin.role != ir::Role::kImageBuffer) return value;
    const ir::Texture texture = module_.types[image_types_[ir::GlobalId{module_[buffer].imm}]].texture;
    if (inst.op == Op::TextureDimensions) return Size(b, buffer, AxisCount(texture));
    if (inst.op == Op::TextureNumSamples) return b.U32(1);
    if (inst.op != Op::TextureNumLayers) return Access(b, inst, texture.format);
    const ValueId layers = b.Load(b.Part(buffer, kDepthOrLayers));
    return texture.dim == ir::Dim::kCube ? b.Emit(Op::Div, {layers, b.U32(kFacesPerCube)}) : layers;
  }

 private:
  ir::TypeId BufferType(ir::TypeId texels) {
    uint32_t& known = buffer_types_[texels.index];
    if (known != 0) return ir::TypeId{known};
    std::array<ir::Member, kFieldNames.size()> members;
    for (uint32_t i = 0; i < members.size(); ++i) members[i] = {module_.AddName(kFieldNames[i]), kU32, 4 * i};
    members[kTexels].type = texels;
    members[kTexels].offset = kHeaderBytes;
    known = module_.types.LaidOutStruct(module_.AddName("ImageBuffer"), members, 0).index;
    return ir::TypeId{known};
  }

  static ValueId Size(ir::Builder& b, ValueId buffer, uint32_t axes) {
    std::array<ValueId, 3> size;
    for (uint32_t i = 0; i < axes; ++i) size[i] = b.Load(b.Part(buffer, kWidth + i));
    return b.Construct(ir::VectorOf(kU32, axes), {size.data(), axes});
  }

  // As x, y and slice, as far as the image has them. A negative coordinate becomes one that is too large.
  static ValueId Position(ir::Builder& b, const ir::ImageOperands& operands) {
    ir::ValueList parts = {b.Convert(OffsetCoordinates(b, operands), kU32)};
    const uint32_t axes = ir::Lanes(b.TypeOf(parts[0]));
    if (axes == 3 || !operands.layer) return parts[0];
    if (axes == 1) parts.push_back(b.U32(0));
    parts.push_back(b.Convert(operands.layer, kU32));
    return b.Construct(ir::VectorOf(kU32, 3), parts);
  }

  ValueId TexelIndex(ir::Builder& b, const ir::ImageOperands& operands, ir::TexelFormat format) {
    const ValueId buffer = operands.image;
    const ValueId position = Position(b, operands);
    const uint32_t axes = ir::Lanes(b.TypeOf(position));
    const auto build = [&] {
      const ValueId at = b.Param(b.TypeOf(position), "at");
      const auto field = [&](Field which) { return b.Load(b.Part(buffer, which)); };
      const ValueId is_inside = b.Emit(Op::Less, {at, Size(b, buffer, axes)});
      if (axes == 1) return b.Emit(Op::Select, {b.U32(kOutside), at, is_inside});
      ValueId row = b.Part(at, 1);
      if (axes == 3)
        row = b.Named(b.Emit(Op::Add, {b.Emit(Op::Mul, {b.Part(at, 2), field(kRowsPerImage)}), row}), "row");
      const ValueId pitch = b.Emit(Op::Div, {field(kBytesPerRow), b.U32(Info(format).bytes)});
      const ValueId index = b.Emit(Op::Add, {b.Emit(Op::Mul, {row, pitch}), b.Part(at, 0)});
      return b.Emit(Op::Select, {b.U32(kOutside), index, b.Emit(Op::All, {is_inside})});
    };
    const std::string_view image = module_.Text(module_[buffer].name);
    const ir::FunctionId helper =
        b.Helper(StrCat({image.empty() ? "tint" : image, "_texel_index"}), buffer.index, build);
    return b.Named(b.Call(helper, {position}), "texel_index");
  }

  // Gives `emit()`, of this type or none, where the index is inside the image, and else zero.
  template <class Emit>
  static ValueId IfInside(ir::Builder& b, ValueId index, ir::TypeId type, Emit emit) {
    const ValueId result = type ? b.Local(type, "texel") : ValueId{};
    if (result) b.Store(result, b.Zero(type));
    const ValueId is_inside = b.Emit(Op::NotEqual, {index, b.U32(kOutside)});
    b.If(is_inside, b.MakeBlock([&] {
      const ValueId value = emit();
      if (result) b.Store(result, value);
    }));
    return result ? b.Load(result) : ValueId{};
  }

  ValueId Access(ir::Builder& b, const ir::Inst& inst, ir::TexelFormat format) {
    const ir::ImageOperands operands = ImageOperandsOf(module_, inst);
    const ValueId index = TexelIndex(b, operands, format);
    TexelArray texels(b, b.Part(operands.image, kTexels));
    if (inst.op == Op::TexelPointer) return texels.Pointer(index);
    if (inst.op == Op::ImageStore) {
      return IfInside(b, index, {}, [&] {
        texels.Store(index, operands.texel);
        return ValueId{};
      });
    }
    const ValueId stored = IfInside(b, index, polyfill::StoredTexelType(format), [&] { return texels.Load(index); });
    return b.Convert(polyfill::UnpackTexel(b, format, stored), ScalarOf(inst.type));
  }

  ValueId GuardAtomic(ir::Builder& b, ValueId atomic) {
    const ir::Inst inst = module_[atomic];
    const ir::ValueList args = ir::CopyOf(module_.Args(inst));
    const ValueId root = module_.Root(args[0]);
    if (module_[root].op != Op::Global || module_.GlobalOf(root).origin.role != ir::Role::kImageBuffer) return atomic;
    return IfInside(b, module_[args[0]].second(), inst.type,
                    [&] { return b.Emit(inst.op, inst.type, args, inst.imm); });
  }

  ir::Module& module_;
  Table<ir::GlobalId, ir::TypeId> image_types_;  // What each was.
  NumberMap buffer_types_;                       // By the type of their texels.
  bool moved_any_ = false;
};

}  // namespace

void MoveImagesToBuffers(ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  const ir::ValueList images = FindImages(module, [](const ir::Texture& texture) { return texture.is_storage(); });
  if (images.empty()) return;
  const Device device(options.target);
  ImageMover mover(module);
  for (const ValueId image : images) {
    if (!module.GlobalOf(image).may_be_used) continue;
    // As a buffer, it leaves the later passes nothing that they do not know.
    if (TextureOf(module, image).multisampled) {
      diagnostics.Unsupported(module[image].source, {"WebGPU has no multisampled storage images, and ",
                                                     QuotedVariable(module, image), " is one"});
      mover.Move(image);
      continue;
    }
    const std::string reason = ReasonToMove(module, image, device);
    if (reason.empty()) {
      WarnIfUnbindable(module, image, diagnostics);
      continue;
    }
    diagnostics.HostDuty(module[image].source,
                         {QuotedVariable(module, image), " ", reason, ": bind it as a storage buffer"},
                         {"its first 256 bytes start with the width, height, depth or layers, bytes per row and rows "
                          "per image as u32; the texels follow as copyTextureToBuffer lays them out"});
    mover.Move(image);
  }
  if (!mover.moved_any()) return;
  OrderBuffersAsImages(module);
  ir::Rewrite(module, [&](ir::Builder& b, ValueId value) { return mover.Edit(b, value); });
}

}  // namespace tincture::lower
