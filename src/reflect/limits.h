// How much of each limit of WebGPU and WGSL an entry point takes. Past a target's limit it is refused; with no target,
// past a default limit it gets a warning.
#ifndef TINCTURE_REFLECT_LIMITS_H_
#define TINCTURE_REFLECT_LIMITS_H_

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/device.h"
#include "base/diagnostics.h"
#include "ir/module.h"
#include "reflect/defaults.h"
#include "reflect/resource_uses.h"
#include "tincture/reflection.h"

namespace tincture::reflect {

// Counts what it is shown. Shown more than an entry point uses, it gives an upper bound.
class Demand {
 public:
  Demand(const ir::Module& module, const Defaults& defaults, const Device& device)
      : module_(module), defaults_(defaults), device_(device) {}

  // A Global. Any other value is ignored.
  void AddVariable(ir::ValueId value);
  // The workgroup size, the outputs and the given inputs. Over several entry points, the largest figures stay.
  // It follows AddVariable.
  void AddStage(const ir::EntryPoint& entry_point, std::span<const ir::ValueId> inputs);
  // Compatibility mode counts each texture once for each sampler that it meets. It follows AddVariable.
  void AddSampledPairs(std::span<const SampledPair> pairs);

  bool Fits() const;
  // `values` are what AddVariable was shown, for a refusal to name those that count.
  void Report(const ir::EntryPoint& entry_point, std::span<const ir::ValueId> values, Diagnostics& diagnostics) const;
  std::vector<Reflection::Limit> List() const;

 private:
  uint32_t AmountOf(DeviceLimit limit) const { return amounts_[static_cast<size_t>(limit)]; }
  void Raise(DeviceLimit limit, uint64_t amount);
  void Add(DeviceLimit limit, uint64_t amount) { Raise(limit, AmountOf(limit) + amount); }
  void AddResource(const ir::Inst& variable, Slot slot);
  void AddLocations(DeviceLimit limit, std::span<const ir::ValueId> variables);
  void AddWorkgroupSize(const ir::EntryPoint& entry_point);
  std::string NameCauses(DeviceLimit limit, const ir::EntryPoint& entry_point,
                         std::span<const ir::ValueId> values) const;

  const ir::Module& module_;
  const Defaults& defaults_;
  const Device& device_;
  std::array<uint32_t, kDeviceLimitCount> amounts_ = {};
  uint64_t private_bytes_ = 0;
};

// The same for the variables of each function.
void CheckFunctionMemory(const ir::Module& module, const Device& device, Diagnostics& diagnostics);

}  // namespace tincture::reflect

#endif  // TINCTURE_REFLECT_LIMITS_H_
