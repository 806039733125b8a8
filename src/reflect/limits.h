// How much of each of WebGPU's limits an entry point takes.
#ifndef TINCTURE_REFLECT_LIMITS_H_
#define TINCTURE_REFLECT_LIMITS_H_

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/diagnostics.h"
#include "ir/module.h"
#include "reflect/defaults.h"
#include "tincture/reflection.h"

namespace tincture::reflect {

// Counts what it is shown. Shown more than an entry point uses, it gives an upper bound.
class Demand {
 public:
  Demand(const ir::Module& module, const Defaults& defaults) : module_(module), defaults_(defaults) {}

  // A resource or a workgroup variable. Any other value is ignored.
  void AddVariable(ir::ValueId value);
  // The workgroup size, the outputs and the given inputs. Over several entry points, the largest figures stay.
  void AddStage(const ir::EntryPoint& entry_point, std::span<const ir::ValueId> inputs);

  bool WithinDefaults() const;
  void Warn(const ir::EntryPoint& entry_point, Diagnostics& diagnostics) const;
  std::vector<Reflection::Limit> List() const;

 private:
  enum Kind : uint8_t {
    kBindGroups,
    kBindings,
    kSampledTextures,
    kSamplers,
    kStorageBuffers,
    kStorageTextures,
    kUniformBuffers,
    kUniformSize,
    kStorageSize,
    kImmediateSize,
    kVertexAttributes,
    kVaryings,
    kColorAttachments,
    kWorkgroupMemory,
    kInvocations,
    kSizeX,
    kSizeY,
    kSizeZ,
    kKindCount,
  };

  void Raise(Kind kind, uint64_t amount);
  void Add(Kind kind, uint64_t amount) { Raise(kind, amounts_[kind] + amount); }
  void AddResource(const ir::Inst& variable, Slot slot);
  void AddLocations(Kind kind, std::span<const ir::ValueId> variables);

  const ir::Module& module_;
  const Defaults& defaults_;
  std::array<uint32_t, kKindCount> amounts_ = {};
};

}  // namespace tincture::reflect

#endif  // TINCTURE_REFLECT_LIMITS_H_
