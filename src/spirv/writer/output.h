// The module that is being written: its sections, ids and capabilities. It knows no IR.
//
// Most of the writer's functions may hand out ids. To keep the output the same with every compiler, nest two calls only
// in braces.
#ifndef TINCTURE_SPIRV_WRITER_OUTPUT_H_
#define TINCTURE_SPIRV_WRITER_OUTPUT_H_

#include <cstdint>
#include <string_view>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "base/diagnostics.h"
#include "spirv/writer/section.h"
#include "tincture/options.h"

namespace tincture::spirv::writer {

class Output {
 public:
  // `instructions` sizes the sections, so that they seldom grow.
  Output(const Options& options, size_t instructions);

  bool is_1_4() const { return version_ == SpirvVersion::k1_4; }
  uint32_t NewId() { return next_id_++; }
  // Declares the extension that it comes from too.
  void Require(spv::Capability capability);
  void RequireExtension(std::string_view name);
  uint32_t GlslSet();
  void Name(uint32_t id, std::string_view name);
  void Decorate(uint32_t id, spv::Decoration decoration, Words operands = {});
  // Whether it has passed the limit on its size, so that there is no point in writing on.
  bool IsFull() const { return 4 * WordCount() > max_bytes_; }
  std::vector<uint32_t> Assemble(Diagnostics& diagnostics) const;

  Section entry_points;  // With their execution modes.
  Section names;
  Section decorations;
  Section declarations;
  Section functions;  // Up to the last variable of the current function.
  Section body;       // The rest of the current function.

 private:
  size_t WordCount() const {
    return entry_points.size() + names.size() + decorations.size() + declarations.size() + functions.size() +
           body.size();
  }

  SpirvVersion version_;
  uint32_t max_bytes_;
  absl::InlinedVector<spv::Capability, 16> capabilities_ = {spv::Capability::Shader};
  std::vector<std::string_view> extensions_;
  uint32_t next_id_ = 1;
  uint32_t glsl_set_ = 0;
};

}  // namespace tincture::spirv::writer

#endif  // TINCTURE_SPIRV_WRITER_OUTPUT_H_
