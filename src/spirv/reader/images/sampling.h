// The instructions that read a texture through a sampler. Each function gives a value for ToResult.
#ifndef TINCTURE_SPIRV_READER_IMAGES_SAMPLING_H_
#define TINCTURE_SPIRV_READER_IMAGES_SAMPLING_H_

#include "spirv/reader/reader.h"

namespace tincture::spirv {

struct SampleForm {
  bool compares = false;
  bool projects = false;
};

// Whether the current instruction has derivatives. It refuses a compute shader that is promised them.
bool HasDerivatives(Reader& r);

ValueId EmitSample(Reader& r, Instruction inst, SampleForm form);
ValueId EmitGather(Reader& r, Instruction inst, bool compares);
ValueId EmitLodQuery(Reader& r, Instruction inst);

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_IMAGES_SAMPLING_H_
