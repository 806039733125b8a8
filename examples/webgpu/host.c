// Implements host.h.
#include "host.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void stop(WGPUStringView message) {
  (void)fprintf(stderr, "%.*s\n", (int)message.length, message.data ? message.data : "");
  exit(1);
}

static void on_adapter(WGPURequestAdapterStatus status, WGPUAdapter adapter, WGPUStringView message, void* out,
                       void* unused) {
  (void)unused;
  if (status != WGPURequestAdapterStatus_Success) stop(message);
  *(WGPUAdapter*)out = adapter;
}

static void on_device(WGPURequestDeviceStatus status, WGPUDevice device, WGPUStringView message, void* out,
                      void* unused) {
  (void)unused;
  if (status != WGPURequestDeviceStatus_Success) stop(message);
  *(WGPUDevice*)out = device;
}

static void on_error(const WGPUDevice* device, WGPUErrorType type, WGPUStringView message, void* unused,
                     void* also_unused) {
  (void)device, (void)type, (void)unused, (void)also_unused;
  stop(message);
}

static void on_map(WGPUMapAsyncStatus status, WGPUStringView message, void* out, void* unused) {
  (void)unused;
  if (status != WGPUMapAsyncStatus_Success) stop(message);
  *(int*)out = 1;
}

Host host_open(const WGPULimits* limits) {
  const WGPUCallbackMode mode = WGPUCallbackMode_AllowProcessEvents;
  Host host = {.instance = wgpuCreateInstance(NULL)};
  WGPUAdapter adapter = NULL;
  wgpuInstanceRequestAdapter(
      host.instance, NULL,
      (WGPURequestAdapterCallbackInfo){.mode = mode, .callback = on_adapter, .userdata1 = &adapter});
  while (!adapter) wgpuInstanceProcessEvents(host.instance);
  const WGPUDeviceDescriptor descriptor = {.requiredLimits = limits, .uncapturedErrorCallbackInfo.callback = on_error};
  wgpuAdapterRequestDevice(
      adapter, &descriptor,
      (WGPURequestDeviceCallbackInfo){.mode = mode, .callback = on_device, .userdata1 = &host.device});
  while (!host.device) wgpuInstanceProcessEvents(host.instance);
  wgpuAdapterRelease(adapter);
  host.queue = wgpuDeviceGetQueue(host.device);
  return host;
}

WGPUBuffer host_buffer(const Host* host, WGPUBufferUsage usage, const void* data, size_t size) {
  WGPUBuffer buffer = wgpuDeviceCreateBuffer(
      host->device, &(WGPUBufferDescriptor){.usage = usage | WGPUBufferUsage_CopyDst, .size = size});
  if (data) wgpuQueueWriteBuffer(host->queue, buffer, 0, data, size);
  return buffer;
}

void host_finish(const Host* host, WGPUCommandEncoder encoder, WGPUBuffer buffer, void* data, size_t size) {
  WGPUBuffer copy = host_buffer(host, WGPUBufferUsage_MapRead, NULL, size);
  wgpuCommandEncoderCopyBufferToBuffer(encoder, buffer, 0, copy, 0, size);
  WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, NULL);
  wgpuQueueSubmit(host->queue, 1, &commands);
  int is_mapped = 0;
  wgpuBufferMapAsync(copy, WGPUMapMode_Read, 0, size,
                     (WGPUBufferMapCallbackInfo){
                         .mode = WGPUCallbackMode_AllowProcessEvents, .callback = on_map, .userdata1 = &is_mapped});
  while (!is_mapped) wgpuInstanceProcessEvents(host->instance);
  memcpy(data, wgpuBufferGetConstMappedRange(copy, 0, size), size);
  wgpuBufferRelease(copy);
  wgpuCommandBufferRelease(commands);
  wgpuCommandEncoderRelease(encoder);
}

void host_check(const char* error) {
  if (error) stop((WGPUStringView){error, strlen(error)});
}
