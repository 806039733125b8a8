// The operands of the operations whose signature is Image. They say what SPIR-V's image instructions say, on any image
// that Vulkan has. src/lower/resources turns them into the Texture operations, which are WGSL's.
#ifndef TINCTURE_IR_IMAGE_H_
#define TINCTURE_IR_IMAGE_H_

#include <array>
#include <cstdint>
#include <string_view>

#include "ir/builder.h"
#include "ir/module.h"

namespace tincture::ir {

// "None" where absent. An instruction lists the image and then those that are present, in this order, and its imm has
// a bit for each of those: see kImageOperands.
struct ImageOperands {
  ValueId image;
  ValueId sampler;      // A sampler, or a combined image sampler that lends its own.
  ValueId coordinates;  // One lane for each of CoordinateCount: f32 with a sampler, else i32 or u32.
  ValueId layer;        // Where HasLayer: an integer, or with a sampler also an f32, which is rounded.
  ValueId divisor;      // Of a projection. It divides the coordinates and the reference.
  ValueId reference;    // Makes the lookup a comparison.
  ValueId component;    // What a gather without a reference takes: a Constant below 4.
  ValueId bias;
  ValueId level;  // f32 with a sampler, else an integer.
  ValueId dx;
  ValueId dy;
  ValueId min_level;
  ValueId offset;   // i32 lanes, in texels, constant or not.
  ValueId offsets;  // Of a gather: an array of four.
  ValueId sample;
  ValueId texel;  // What is stored: four lanes.
};

struct ImageOperandInfo {
  std::string_view name;
  ValueId ImageOperands::* field;
};
// By bit.
inline constexpr auto kImageOperands = std::to_array<ImageOperandInfo>({
    {"sampler", &ImageOperands::sampler},
    {"coordinates", &ImageOperands::coordinates},
    {"layer", &ImageOperands::layer},
    {"divisor", &ImageOperands::divisor},
    {"reference", &ImageOperands::reference},
    {"component", &ImageOperands::component},
    {"bias", &ImageOperands::bias},
    {"level", &ImageOperands::level},
    {"dx", &ImageOperands::dx},
    {"dy", &ImageOperands::dy},
    {"min_level", &ImageOperands::min_level},
    {"offset", &ImageOperands::offset},
    {"offsets", &ImageOperands::offsets},
    {"sample", &ImageOperands::sample},
    {"texel", &ImageOperands::texel},
});

constexpr bool IsLookup(Op op) { return op >= Op::ImageSample && op <= Op::ImageQueryLevel; }
constexpr bool IsImageQuery(Op op) { return op >= Op::TextureDimensions && op <= Op::TextureNumSamples; }

// The image of an Image operation or of a query. "None" for any other instruction.
inline ValueId ImageOf(const Module& module, const Inst& inst) {
  return Info(inst.op).signature == Signature::Image || IsImageQuery(inst.op) ? module.Arg(inst, 0) : ValueId{};
}
void SetImageOperands(Module& module, ValueId value, const ImageOperands& operands);
ImageOperands ImageOperandsOf(const Module& module, const Inst& inst);
ValueId EmitImage(Builder& b, Op op, TypeId result, const ImageOperands& operands);

// A storage cube is addressed by two coordinates and a layer that counts faces, through all its cubes.
constexpr bool HasLayer(const Texture& texture) {
  return texture.arrayed || (texture.dim == Dim::kCube && texture.is_storage());
}
constexpr bool HasLevels(const Texture& texture) {
  return !texture.is_storage() && !texture.multisampled && texture.dim <= Dim::kCube;
}
// The lanes of TextureDimensions.
constexpr uint32_t AxisCount(const Texture& texture) {
  if (texture.dim == Dim::k1d || texture.dim == Dim::kBuffer) return 1;
  return texture.dim == Dim::k3d ? 3 : 2;
}
constexpr uint32_t CoordinateCount(const Texture& texture) {
  return texture.dim == Dim::kCube && !texture.is_storage() ? 3 : AxisCount(texture);
}

constexpr bool IsWgslTexture(const Texture& texture) {
  if (texture.combined || texture.formatless || texture.dim > Dim::kCube) return false;
  if (AxisCount(texture) != 2 && (texture.arrayed || texture.depth)) return false;
  if (texture.is_storage() && (texture.dim == Dim::kCube || texture.multisampled)) return false;
  return !texture.multisampled || !texture.arrayed;
}
// Whether WebGPU lets a sampler filter the texture in this global.
bool IsFilterable(const Module& module, ValueId texture);

}  // namespace tincture::ir

#endif  // TINCTURE_IR_IMAGE_H_
