// The attachments of a linked pipeline, and the pass that fits the fragment stage's outputs to them.
#ifndef TINCTURE_LOWER_LINK_ATTACHMENTS_H_
#define TINCTURE_LOWER_LINK_ATTACHMENTS_H_

#include <cstdint>
#include <span>
#include <vector>

#include "base/device.h"
#include "base/diagnostics.h"
#include "ir/module.h"
#include "tincture/options.h"

namespace tincture::lower {

struct Attachment {
  const ColorFormat* format = nullptr;  // Null for an unused slot.
  bool is_written = false;
};

// By location: those that the options give, or else a format that suits each output. The formats are the same before
// and after FitOutputs.
std::vector<Attachment> ColorAttachments(const ir::Module& module, const ir::EntryPoint& fragment,
                                         const LinkOptions& options, const Device& device);
// As maxColorAttachmentBytesPerSample counts.
uint32_t BytesPerSample(std::span<const Attachment> attachments);

// Before: in a linked module, each colour output is one scalar or vector.
// After:  each has an attachment of its sample type, and a lane for each of its channels. Depth is an output only if
//         it can have an attachment. In compatibility mode, which has one write mask for all, each attachment has an
//         output. The other outputs are private variables.
void FitOutputs(ir::Module& module, const Options& options, Diagnostics& diagnostics);

}  // namespace tincture::lower

#endif  // TINCTURE_LOWER_LINK_ATTACHMENTS_H_
