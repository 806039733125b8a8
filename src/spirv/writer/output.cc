// Implements spirv/writer/output.h.
#include "spirv/writer/output.h"

#include <algorithm>
#include <array>

#include "input/words.h"

namespace tincture::spirv::writer {
namespace {

// SPIR-V's universal limit.
constexpr uint32_t kMaxIdBound = 0x3FFFFF;

// Empty for what SPIR-V 1.3 has.
std::string_view ExtensionOf(spv::Capability capability) {
  using enum spv::Capability;
  if (capability >= ShaderNonUniform && capability <= StorageTexelBufferArrayNonUniformIndexing) {
    return "SPV_EXT_descriptor_indexing";
  }
  if (capability >= DenormPreserve && capability <= RoundingModeRTZ) return "SPV_KHR_float_controls";
  if (capability >= StorageBuffer8BitAccess && capability <= StoragePushConstant8) return "SPV_KHR_8bit_storage";
  switch (capability) {
    case PhysicalStorageBufferAddresses: return "SPV_KHR_physical_storage_buffer";
    case ShaderViewportIndexLayerEXT: return "SPV_EXT_shader_viewport_index_layer";
    case FragmentShadingRateKHR: return "SPV_KHR_fragment_shading_rate";
    case FragmentBarycentricKHR: return "SPV_KHR_fragment_shader_barycentric";
    case FragmentFullyCoveredEXT: return "SPV_EXT_fragment_fully_covered";
    case StencilExportEXT: return "SPV_EXT_shader_stencil_export";
    case FragmentDensityEXT: return "SPV_EXT_fragment_invocation_density";
    case DemoteToHelperInvocation: return "SPV_EXT_demote_to_helper_invocation";
    case SampleMaskPostDepthCoverage: return "SPV_KHR_post_depth_coverage";
    case AtomicFloat16AddEXT: return "SPV_EXT_shader_atomic_float16_add";
    case AtomicFloat32AddEXT:
    case AtomicFloat64AddEXT: return "SPV_EXT_shader_atomic_float_add";
    case AtomicFloat16MinMaxEXT:
    case AtomicFloat32MinMaxEXT:
    case AtomicFloat64MinMaxEXT: return "SPV_EXT_shader_atomic_float_min_max";
    case Int64ImageEXT: return "SPV_EXT_shader_image_int64";
    default: return {};
  }
}

}  // namespace

Output::Output(const Options& options, size_t instructions)
    : entry_points(64),
      names(instructions),
      decorations(192),
      declarations(240 + instructions),
      functions(64 + (instructions * 3)),
      body(64 + (instructions * 3)),
      version_(options.spirv_version),
      max_bytes_(options.limits.max_output_bytes) {}

void Output::Require(spv::Capability capability) {
  if (std::ranges::find(capabilities_, capability) != capabilities_.end()) return;
  capabilities_.push_back(capability);
  RequireExtension(ExtensionOf(capability));
}

void Output::RequireExtension(std::string_view name) {
  if (!name.empty() && std::ranges::find(extensions_, name) == extensions_.end()) extensions_.push_back(name);
}

uint32_t Output::GlslSet() {
  if (glsl_set_ == 0) glsl_set_ = NewId();
  return glsl_set_;
}

void Output::Name(uint32_t id, std::string_view name) {
  if (name.empty() || IsFull()) return;
  names.Add(spv::Op::OpName, {id});
  names.PushString(name);
}

void Output::Decorate(uint32_t id, spv::Decoration decoration, Words operands) {
  decorations.Add(spv::Op::OpDecorate, {id, decoration});
  for (const Word operand : operands) decorations.Push(operand);
}

std::vector<uint32_t> Output::Assemble(Diagnostics& diagnostics) const {
  Section preamble(64);
  for (const spv::Capability capability : capabilities_) preamble.Add(spv::Op::OpCapability, {capability});
  for (const std::string_view extension : extensions_) {
    preamble.Add(spv::Op::OpExtension, {});
    preamble.PushString(extension);
  }
  if (glsl_set_ != 0) {
    preamble.Add(spv::Op::OpExtInstImport, {glsl_set_});
    preamble.PushString("GLSL.std.450");
  }
  const bool has_addresses = std::ranges::count(capabilities_, spv::Capability::PhysicalStorageBufferAddresses) != 0;
  preamble.Add(spv::Op::OpMemoryModel,
               {has_addresses ? spv::AddressingModel::PhysicalStorageBuffer64 : spv::AddressingModel::Logical,
                spv::MemoryModel::GLSL450});

  const std::array<uint32_t, 5> header = {spv::MagicNumber, is_1_4() ? 0x10400U : 0x10300U, input::kGeneratorWord,
                                          next_id_, 0};
  const size_t size = header.size() + preamble.size() + WordCount();
  if (size * 4 > max_bytes_) {
    diagnostics.OverLimit(0, "the size of the output", "max_output_bytes", max_bytes_);
    return {};
  }
  if (next_id_ > kMaxIdBound) diagnostics.Unsupported(0, {"the output needs more ids than SPIR-V allows"});

  std::vector<uint32_t> words;
  words.reserve(size);
  words.assign(header.begin(), header.end());
  for (const Section* section :
       std::to_array<const Section*>({&preamble, &entry_points, &names, &decorations, &declarations, &functions})) {
    if (section->too_long()) {
      diagnostics.Unsupported(0, {"the output needs an instruction of more than 65535 words"});
      return {};
    }
    section->AppendTo(words);
  }
  return words;
}

}  // namespace tincture::spirv::writer
