// Opens the device and allocates its memory.
#include "device.h"

#include <spirv.h>

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <string_view>
#include <utility>

namespace tincture::differential {
namespace {

VkPhysicalDevice FirstPhysicalDevice() {
  auto application = Blank<VkApplicationInfo>(VK_STRUCTURE_TYPE_APPLICATION_INFO);
  application.apiVersion = VK_API_VERSION_1_3;
  auto info = Blank<VkInstanceCreateInfo>(VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO);
  info.pApplicationInfo = &application;
  VkInstance instance = VK_NULL_HANDLE;
  Check(vkCreateInstance(&info, nullptr, &instance), "vkCreateInstance");
  uint32_t count = 1;
  VkPhysicalDevice physical = VK_NULL_HANDLE;
  Check(vkEnumeratePhysicalDevices(instance, &count, &physical), "vkEnumeratePhysicalDevices");
  if (count == 0) throw std::runtime_error("no Vulkan device");
  return physical;
}

// What is newer than the oldest headers that we build with.
constexpr uint32_t kCapabilityUntypedPointers = 4473;
constexpr uint32_t kCapabilityAtomicFloat16Vector = 5404;

struct UntypedPointersFeatures {
  uint32_t type = 1000387000;
  void* pNext = nullptr;  // NOLINT(readability-identifier-naming): as in Vulkan's own structures.
  VkBool32 untyped_pointers = VK_FALSE;
};

// The chain of feature structures, and the extensions that they belong to.
struct Features {
  explicit Features(VkPhysicalDevice physical) {
    uint32_t count = 0;
    vkEnumerateDeviceExtensionProperties(physical, nullptr, &count, nullptr);
    offered.resize(count);
    vkEnumerateDeviceExtensionProperties(physical, nullptr, &count, offered.data());
    Link(v11);
    Link(v12);
    Link(v13);
    // The two share their structure. Khronos's is newer than the oldest headers that we build with.
    if (Enable(VK_NV_COMPUTE_SHADER_DERIVATIVES_EXTENSION_NAME) || Enable("VK_KHR_compute_shader_derivatives")) {
      Link(derivatives);
    }
    if (Enable(VK_EXT_SHADER_ATOMIC_FLOAT_EXTENSION_NAME)) Link(atomic_float);
    if (Enable(VK_EXT_SHADER_ATOMIC_FLOAT_2_EXTENSION_NAME)) Link(atomic_float2);
    if (Enable(VK_KHR_WORKGROUP_MEMORY_EXPLICIT_LAYOUT_EXTENSION_NAME)) Link(workgroup_layout);
    if (Enable("VK_KHR_shader_untyped_pointers")) Link(untyped);
    // NOLINTNEXTLINE(concurrency-mt-unsafe): there is one thread.
    const bool is_robust = std::getenv("TINCTURE_NO_ROBUST_ACCESS") == nullptr;
    if (is_robust && Enable(VK_EXT_ROBUSTNESS_2_EXTENSION_NAME)) Link(robustness);
    vkGetPhysicalDeviceFeatures2(physical, &core);
    if (!is_robust) core.features.robustBufferAccess = v13.robustImageAccess = VK_FALSE;
  }

  template <class Structure>
  void Link(Structure& structure) {
    structure.pNext = std::exchange(core.pNext, &structure);
  }

  bool Enable(const char* name) {
    const bool found = std::ranges::any_of(offered, [&](const VkExtensionProperties& extension) {
      return std::string_view(name) == extension.extensionName;
    });
    if (found) extensions.push_back(name);
    return found;
  }

  std::vector<uint32_t> MissingCapabilities() const {
    const std::vector<std::pair<uint32_t, VkBool32>> needs = {
        {SpvCapabilityFloat16, v12.shaderFloat16},
        {SpvCapabilityFloat64, core.features.shaderFloat64},
        {SpvCapabilityInt8, v12.shaderInt8},
        {SpvCapabilityInt16, core.features.shaderInt16},
        {SpvCapabilityInt64, core.features.shaderInt64},
        {SpvCapabilityInt64Atomics, v12.shaderBufferInt64Atomics},
        {SpvCapabilityStorageBuffer8BitAccess, v12.storageBuffer8BitAccess},
        {SpvCapabilityUniformAndStorageBuffer8BitAccess, v12.uniformAndStorageBuffer8BitAccess},
        {SpvCapabilityStoragePushConstant8, v12.storagePushConstant8},
        {SpvCapabilityStorageBuffer16BitAccess, v11.storageBuffer16BitAccess},
        {SpvCapabilityUniformAndStorageBuffer16BitAccess, v11.uniformAndStorageBuffer16BitAccess},
        {SpvCapabilityStoragePushConstant16, v11.storagePushConstant16},
        {SpvCapabilityStorageInputOutput16, v11.storageInputOutput16},
        {SpvCapabilityAtomicFloat32AddEXT, atomic_float.shaderBufferFloat32AtomicAdd},
        {SpvCapabilityAtomicFloat32MinMaxEXT, atomic_float2.shaderBufferFloat32AtomicMinMax},
        {SpvCapabilityAtomicFloat16AddEXT, atomic_float2.shaderBufferFloat16AtomicAdd},
        {SpvCapabilityAtomicFloat16MinMaxEXT, atomic_float2.shaderBufferFloat16AtomicMinMax},
        {kCapabilityAtomicFloat16Vector, VK_FALSE},
        {SpvCapabilityWorkgroupMemoryExplicitLayoutKHR, workgroup_layout.workgroupMemoryExplicitLayout},
        {SpvCapabilityWorkgroupMemoryExplicitLayout8BitAccessKHR,
         workgroup_layout.workgroupMemoryExplicitLayout8BitAccess},
        {SpvCapabilityWorkgroupMemoryExplicitLayout16BitAccessKHR,
         workgroup_layout.workgroupMemoryExplicitLayout16BitAccess},
        {kCapabilityUntypedPointers, untyped.untyped_pointers},
        // SwiftShader, which has no 64-bit integers, claims the feature and crashes on a cast of an address.
        {SpvCapabilityPhysicalStorageBufferAddresses, v12.bufferDeviceAddress & core.features.shaderInt64},
        {SpvCapabilityComputeDerivativeGroupQuadsNV, derivatives.computeDerivativeGroupQuads},
        {SpvCapabilityComputeDerivativeGroupLinearNV, derivatives.computeDerivativeGroupLinear},
        {SpvCapabilityDrawParameters, v11.shaderDrawParameters},
        {SpvCapabilityGeometry, core.features.geometryShader},
        {SpvCapabilityImageGatherExtended, core.features.shaderImageGatherExtended},
        {SpvCapabilityMinLod, core.features.shaderResourceMinLod},
        {SpvCapabilitySparseResidency, core.features.shaderResourceResidency},
        {SpvCapabilityVariablePointers, v11.variablePointers},
        {SpvCapabilityVariablePointersStorageBuffer, v11.variablePointersStorageBuffer},
    };
    std::vector<uint32_t> missing;
    for (const auto& [capability, supported] : needs) {
      if (supported == VK_FALSE) missing.push_back(capability);
    }
    return missing;
  }

  VkPhysicalDeviceFeatures2 core = Blank<decltype(core)>(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2);
  VkPhysicalDeviceVulkan11Features v11 = Blank<decltype(v11)>(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES);
  VkPhysicalDeviceVulkan12Features v12 = Blank<decltype(v12)>(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES);
  VkPhysicalDeviceVulkan13Features v13 = Blank<decltype(v13)>(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES);
  VkPhysicalDeviceShaderAtomicFloatFeaturesEXT atomic_float =
      Blank<decltype(atomic_float)>(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_ATOMIC_FLOAT_FEATURES_EXT);
  VkPhysicalDeviceShaderAtomicFloat2FeaturesEXT atomic_float2 =
      Blank<decltype(atomic_float2)>(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_ATOMIC_FLOAT_2_FEATURES_EXT);
  VkPhysicalDeviceWorkgroupMemoryExplicitLayoutFeaturesKHR workgroup_layout = Blank<decltype(workgroup_layout)>(
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_WORKGROUP_MEMORY_EXPLICIT_LAYOUT_FEATURES_KHR);
  UntypedPointersFeatures untyped;
  VkPhysicalDeviceComputeShaderDerivativesFeaturesNV derivatives =
      Blank<decltype(derivatives)>(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_COMPUTE_SHADER_DERIVATIVES_FEATURES_NV);
  VkPhysicalDeviceRobustness2FeaturesEXT robustness =
      Blank<decltype(robustness)>(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ROBUSTNESS_2_FEATURES_EXT);
  std::vector<VkExtensionProperties> offered;
  std::vector<const char*> extensions;
};

}  // namespace

void Check(VkResult result, const char* what) {
  if (result < VK_SUCCESS) throw std::runtime_error(std::string(what) + " failed: " + std::to_string(result));
}

Device OpenDevice() {
  VkPhysicalDevice physical = FirstPhysicalDevice();
  const Features features(physical);
  const float priority = 1;
  auto queue = Blank<VkDeviceQueueCreateInfo>(VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO);
  queue.queueCount = 1;
  queue.pQueuePriorities = &priority;
  auto info = Blank<VkDeviceCreateInfo>(VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO);
  info.pNext = &features.core;
  info.queueCreateInfoCount = 1;
  info.pQueueCreateInfos = &queue;
  info.enabledExtensionCount = Count(features.extensions);
  info.ppEnabledExtensionNames = features.extensions.data();

  Device device;
  Check(vkCreateDevice(physical, &info, nullptr, &device.handle), "vkCreateDevice");
  vkGetDeviceQueue(device.handle, 0, 0, &device.queue);
  vkGetPhysicalDeviceMemoryProperties(physical, &device.memory);
  VkPhysicalDeviceProperties properties = {};
  vkGetPhysicalDeviceProperties(physical, &properties);
  device.limits = properties.limits;
  device.name = std::string(properties.deviceName) + ", driver " + std::to_string(properties.driverVersion);
  device.missing_capabilities = features.MissingCapabilities();
  auto subgroups = Blank<VkPhysicalDeviceSubgroupProperties>(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES);
  auto chained = Blank<VkPhysicalDeviceProperties2>(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2);
  chained.pNext = &subgroups;
  vkGetPhysicalDeviceProperties2(physical, &chained);
  if ((subgroups.supportedOperations & VK_SUBGROUP_FEATURE_CLUSTERED_BIT) == 0) {
    device.missing_capabilities.push_back(SpvCapabilityGroupNonUniformClustered);
  }
  return device;
}

VkDeviceMemory Scope::Allocate(const VkMemoryRequirements& needs, VkMemoryAllocateFlags flags) {
  constexpr VkMemoryPropertyFlags kWanted = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  for (uint32_t type = 0; type < device_.memory.memoryTypeCount; ++type) {
    if (((needs.memoryTypeBits >> type) & 1) == 0) continue;
    if ((device_.memory.memoryTypes[type].propertyFlags & kWanted) != kWanted) continue;
    auto info = Blank<VkMemoryAllocateInfo>(VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO);
    auto flags_info = Blank<VkMemoryAllocateFlagsInfo>(VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO);
    flags_info.flags = flags;
    info.pNext = &flags_info;
    info.allocationSize = needs.size;
    info.memoryTypeIndex = type;
    return Create(vkAllocateMemory, vkFreeMemory, info);
  }
  throw std::runtime_error("no host-visible memory: this is not a software driver");
}

}  // namespace tincture::differential
