// Implements spirv/reader/interface/execution_modes.h.
#include "spirv/reader/interface/execution_modes.h"

#include <algorithm>
#include <optional>

#include "ir/packing.h"
#include "spirv/binary/names.h"
#include "spirv/reader/memory/variables.h"

namespace tincture::spirv {
namespace {

// Newer than the oldest SPIRV-Headers that we build with.
constexpr uint32_t kNonCoherentColorRead = 4169, kNonCoherentStencilRead = 4171, kNonCoherentTileRead = 4489;
constexpr uint32_t kArithmeticPoison = 5157, kIndexing64 = 5427;

std::optional<ir::ModeKind> ModeNumbered(uint32_t number) {
  switch (number) {
#define MODE(enumerator, name, spirv) \
  case spirv: return ir::ModeKind::enumerator;
#include "ir/modes.def"
#undef MODE
    default: return std::nullopt;
  }
}

// Whether it is implied, only hints or permits, or bears only on instructions and built-ins that are refused.
bool MayIgnoreMode(uint32_t mode) {
  const auto is_from = [&](uint32_t first, uint32_t last) { return mode >= first && mode <= last; };
  switch (mode) {
    case SpvExecutionModeOriginUpperLeft:
    case SpvExecutionModeDepthReplacing:
    case SpvExecutionModeLocalSizeHint:
    case SpvExecutionModeLocalSizeHintId:
    case SpvExecutionModeStencilRefReplacingEXT:
    case kNonCoherentTileRead:
    case kArithmeticPoison:
    case kIndexing64: return true;
    default:
      return is_from(kNonCoherentColorRead, kNonCoherentStencilRead) ||
             is_from(SpvExecutionModeStencilRefUnchangedFrontAMD, SpvExecutionModeStencilRefLessBackAMD) ||
             is_from(SpvExecutionModePixelInterlockOrderedEXT, SpvExecutionModeShadingRateInterlockUnorderedEXT);
  }
}

bool HasUnsizedBuffer(const Binary& binary) {
  return std::ranges::any_of(binary.variables, [&](uint32_t variable) {
    const Instruction block = binary.Inst(InnermostType(binary, variable));
    return block.op() == SpvOpTypeStruct && binary[block[block.size() - 1]].op == SpvOpTypeRuntimeArray;
  });
}

// In another stage it has nothing to bear on.
bool SuitsStage(ir::ModeKind kind, ir::Stage stage) {
  using enum ir::ModeKind;
  if (kind <= kPostDepthCoverage || kind == kRequireFullQuads) return stage == ir::Stage::kFragment;
  if (IsDerivativeGroup(kind)) return stage == ir::Stage::kCompute;
  return kind != kQuadDerivatives || stage != ir::Stage::kVertex;
}

// The first of the modes that exclude each other.
ir::ModeKind QuestionOf(ir::ModeKind kind) {
  using enum ir::ModeKind;
  switch (kind) {
    case kDepthLess:
    case kDepthUnchanged: return kDepthGreater;
    case kDerivativeGroupLinear: return kDerivativeGroupQuads;
    case kDenormFlushToZero: return kDenormPreserve;
    case kRoundingModeRtz: return kRoundingModeRte;
    default: return kind;
  }
}

class ModeReader {
 public:
  ModeReader(Context& context, Constants& constants, ir::EntryPoint& entry_point)
      : r(context), constants_(constants), entry_(entry_point) {}

  void Run(std::span<const uint32_t> offsets) {
    const uint32_t source = r.b.source();
    for (const uint32_t offset : offsets) {
      const uint32_t mode = r.binary.At(offset)[2];
      replaces_tested_value_ |=
          mode == SpvExecutionModeDepthReplacing || mode == SpvExecutionModeStencilRefReplacingEXT;
    }
    for (const uint32_t offset : offsets) {
      if (r.errors.Exhausted()) return;
      r.b.SetSource(offset);
      Read(r.binary.At(offset));
    }
    r.b.SetSource(source);
    if (entry_.stage != ir::Stage::kCompute) return;
    for (uint32_t axis = 0; axis < 3 && r.binary.workgroup_size != 0; ++axis) {
      entry_.workgroup_size[axis] = constants_.WorkgroupSize(r.binary.workgroup_size, axis);
    }
    for (ValueId& size : entry_.workgroup_size) {
      // Sizes are unsigned, and lowering would extend a narrow one by its sign or split a wide one.
      const TypeId type = r.b.TypeOf(size);
      if (!ir::IsInteger(type) || ir::IsInteger32(type)) continue;
      if (const std::optional<uint64_t> bits = r.module.ScalarBits(size)) {
        size = r.b.U32(static_cast<uint32_t>(std::min<uint64_t>(*bits, UINT32_MAX)));
      }
    }
    if (!entry_.workgroup_size[0]) {
      r.errors.Invalid({"compute entry point '", r.module.Text(entry_.name), "' has no workgroup size"});
    }
  }

 private:
  void Read(Instruction inst) {
    uint32_t mode = inst[2];
    if (mode == SpvExecutionModeLocalSize || mode == SpvExecutionModeLocalSizeId) return ReadSize(inst);
    if (mode == SpvExecutionModeEarlyAndLateFragmentTestsAMD && !replaces_tested_value_) {
      mode = SpvExecutionModeEarlyFragmentTests;
    }
    if (const std::optional<ir::ModeKind> kind = ModeNumbered(mode)) return Add(*kind, inst);
    // An index into a bound buffer has 32 bits. That serves any buffer of WebGPU's, but not every one of Vulkan's.
    if (mode == kIndexing64 && KeepsMemory(r.module) && HasUnsizedBuffer(r.binary)) {
      r.errors.Unsupported({"64-bit indexing of buffers that descriptors bind"});
    }
    if (MayIgnoreMode(mode)) return;
    const bool is_opengl = mode == SpvExecutionModeOriginLowerLeft || mode == SpvExecutionModePixelCenterInteger;
    r.errors.Unsupported({is_opengl ? "OpenGL-style fragment coordinates: " : "",
                          mode == SpvExecutionModeXfb ? "transform feedback: " : "",
                          Mention(Enumeration::kExecutionMode, mode)});
  }

  // The WorkgroupSize built-in takes precedence.
  void ReadSize(Instruction inst) {
    if (entry_.stage != ir::Stage::kCompute || r.binary.workgroup_size != 0) return;
    for (uint32_t axis = 0; axis < 3; ++axis) {
      const uint32_t operand = inst[3 + axis];
      entry_.workgroup_size[axis] =
          inst[2] == SpvExecutionModeLocalSize ? r.b.U32(operand) : constants_.WorkgroupSize(operand, 0);
    }
  }

  void Add(ir::ModeKind kind, Instruction inst) {
    if (!SuitsStage(kind, entry_.stage)) return;
    ir::Mode mode = {.kind = kind, .source = r.b.source()};
    if (IsDerivativeGroup(kind)) {
      r.module.contents.Add(ir::Feature::kComputeDerivatives);
      mode.is_nvidias = r.binary.declares_nvidia_derivatives;
    }
    if (kind == ir::ModeKind::kFastMathDefault) {
      mode.bits = r.binary.NumericType(inst[3]).bits;
      mode.fast_math = constants_.RequireInteger(inst[4], "the default of fast math").value_or(0);
    } else if (kind >= ir::ModeKind::kDenormPreserve) {
      mode.bits = inst[3];
      if (mode.bits != 16 && mode.bits != 32 && mode.bits != 64) {
        r.errors.Invalid({Mention(Enumeration::kExecutionMode, inst[2]), " is for floats of 16, 32 or 64 bits"});
        return;
      }
    }
    for (const ir::Mode& earlier : entry_.modes) {
      const bool is_rival = QuestionOf(earlier.kind) == QuestionOf(kind) && earlier.bits == mode.bits;
      if (!is_rival || earlier.fast_math != mode.fast_math) continue;
      if (earlier.kind != kind)
        r.errors.Invalid({Mention(Enumeration::kExecutionMode, inst[2]), " contradicts another"});
      return;
    }
    entry_.modes.push_back(mode);
  }

  Context& r;
  Constants& constants_;
  ir::EntryPoint& entry_;
  bool replaces_tested_value_ = false;
};

}  // namespace

void ReadExecutionModes(Context& r, Constants& constants, uint32_t function, ir::EntryPoint& entry_point) {
  const auto target = [&](uint32_t offset) { return r.binary.At(offset)[1]; };
  const auto offsets = std::ranges::equal_range(r.binary.execution_modes, function, {}, target);
  constexpr size_t kMaxModes = 256;
  if (offsets.size() > kMaxModes) {
    r.errors.Invalid({"an entry point has more than ", kMaxModes, " execution modes"});
    return;
  }
  ModeReader(r, constants, entry_point).Run(offsets);
}

}  // namespace tincture::spirv
