// Translates the instructions on images to the operations of ir/image.h.
#ifndef TINCTURE_SPIRV_READER_IMAGES_IMAGES_H_
#define TINCTURE_SPIRV_READER_IMAGES_IMAGES_H_

#include <cstdint>

#include "ir/image.h"
#include "spirv/reader/core/context.h"
#include "spirv/reader/images/image_operands.h"
#include "spirv/reader/interface/resources.h"
#include "spirv/reader/memory/memory.h"

namespace tincture::spirv {

class Images {
 public:
  Images(Context& context, Memory& memory, Resources& resources) : r(context), memory_(memory), resources_(resources) {}

  // An instruction of Group::Image. Returns its result, if it has one.
  ValueId Emit(Instruction inst);
  // What an OpImageTexelPointer points to, for the atomic that uses it. "None" after an error.
  ValueId TexelPointer(Instruction inst);

 private:
  struct Image {
    ValueId handle;  // "None" after an error.
    ir::Texture texture;
    TypeId component;
  };
  struct LookupForm {
    bool compares = false;
    bool projects = false;
  };

  ValueId Select(ValueId global, ValueId index);
  Image UseImage(ResourceRef resource, uint32_t operand_mask);
  Image BeginLookup(Instruction inst, uint32_t operand_mask, ir::ImageOperands& operands);
  void ReadLookupOperands(Instruction inst, const Image& image, LookupForm form, const OperandIds& ids,
                          ir::ImageOperands& operands);
  ir::ImageOperands ReadTexel(const Image& image, uint32_t coordinate, const OperandIds& ids);

  // These give four lanes, a compared depth or a query's answer, for ToResult.
  ValueId EmitAnswer(Instruction inst);
  ValueId EmitSample(Instruction inst, LookupForm form);
  ValueId EmitGather(Instruction inst, bool compares);
  ValueId EmitLevelQuery(Instruction inst);
  ValueId EmitSizeQuery(Instruction inst);
  ValueId EmitCountQuery(Instruction inst, Op op);
  ValueId EmitLoad(Instruction inst);
  void EmitStore(Instruction inst);

  Context& r;
  Memory& memory_;
  Resources& resources_;
};

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_IMAGES_IMAGES_H_
