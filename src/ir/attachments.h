// The colour attachments of a linked pipeline. A pass fits the outputs to them, and the reflection lists them.
#ifndef TINCTURE_IR_ATTACHMENTS_H_
#define TINCTURE_IR_ATTACHMENTS_H_

#include <cstdint>
#include <span>
#include <vector>

#include "base/device.h"
#include "ir/module.h"
#include "tincture/options.h"

namespace tincture::ir {

struct Attachment {
  const ColorFormat* format = nullptr;  // Null for an unused slot.
  bool is_written = false;
};

ColorFormat::SampleType SampleTypeOf(TypeId output);
// A renderable format for an output. Each step of `thrift`, up to 2, takes fewer bytes.
const ColorFormat* SuitableFormat(TypeId output, uint32_t thrift = 0);

// By location: those that the options give, or else a format that suits each output. The formats are the same before
// and after the outputs are fitted.
std::vector<Attachment> ColorAttachments(const Module& module, const EntryPoint& fragment, const LinkOptions& options,
                                         const Device& device);
// As maxColorAttachmentBytesPerSample counts.
uint32_t BytesPerSample(std::span<const Attachment> attachments);

}  // namespace tincture::ir

#endif  // TINCTURE_IR_ATTACHMENTS_H_
