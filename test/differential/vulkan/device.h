// The Vulkan device, with every feature that it has switched on, and the lifetime of objects made on it.
#ifndef TINCTURE_TEST_DIFFERENTIAL_VULKAN_DEVICE_H_
#define TINCTURE_TEST_DIFFERENTIAL_VULKAN_DEVICE_H_

#include <vulkan/vulkan.h>

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace tincture::differential {

// Throws unless `result` is a success.
void Check(VkResult result, const char* what);

// A Vulkan structure that is zero but for its sType.
template <class Info>
Info Blank(VkStructureType type) {
  Info info = {};
  info.sType = type;
  return info;
}

template <class List>
uint32_t Count(const List& list) {
  return static_cast<uint32_t>(list.size());
}

struct Device {
  VkDevice handle = VK_NULL_HANDLE;
  VkQueue queue = VK_NULL_HANDLE;
  VkPhysicalDeviceMemoryProperties memory = {};
  VkPhysicalDeviceLimits limits = {};
  std::string name;
  // SPIR-V capabilities that the driver lacks. Software drivers do not check; they crash or compute nonsense.
  std::vector<uint32_t> missing_capabilities;
};

// Opens the loader's first device. It lives as long as the process.
Device OpenDevice();

// Makes objects, and destroys them in reverse order when it goes.
class Scope {
 public:
  explicit Scope(const Device& device) : device_(device) {}
  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;
  ~Scope() {
    for (; !cleanups_.empty(); cleanups_.pop_back()) cleanups_.back()();
  }

  template <class Info, class Handle>
  Handle Create(VkResult (*create)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*), const Info& info) {
    Handle handle = VK_NULL_HANDLE;
    Check(create(device_.handle, &info, nullptr, &handle), "creating an object");
    return Adopt(destroy, handle);
  }

  template <class Handle>
  Handle Adopt(void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*), Handle handle) {
    cleanups_.emplace_back([device = device_.handle, destroy, handle] { destroy(device, handle, nullptr); });
    return handle;
  }

  // Host-visible, coherent memory.
  VkDeviceMemory Allocate(const VkMemoryRequirements& needs, VkMemoryAllocateFlags flags = 0);

  const Device& device() const { return device_; }

 private:
  const Device& device_;
  std::vector<std::function<void()>> cleanups_;
};

}  // namespace tincture::differential

#endif  // TINCTURE_TEST_DIFFERENTIAL_VULKAN_DEVICE_H_
