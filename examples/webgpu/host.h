// What any webgpu.h program without a window needs, and nothing of Tincture's: a device, and a way to read a buffer.
#ifndef TINCTURE_EXAMPLES_WEBGPU_HOST_H_
#define TINCTURE_EXAMPLES_WEBGPU_HOST_H_

#include <tincture/webgpu.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Host {
  WGPUInstance instance;
  WGPUDevice device;
  WGPUQueue queue;
} Host;

// `limits` may be NULL. Any error on the device ends the program.
Host host_open(const WGPULimits* limits);
// `data` may be NULL.
WGPUBuffer host_buffer(const Host* host, WGPUBufferUsage usage, const void* data, size_t size);
// Submits `encoder`, and then copies the start of `buffer`, which must have the usage CopySrc.
void host_finish(const Host* host, WGPUCommandEncoder encoder, WGPUBuffer buffer, void* data, size_t size);
// Prints `error` and ends the program, unless it is NULL.
void host_check(const char* error);

#ifdef __cplusplus
}
#endif

#endif  // TINCTURE_EXAMPLES_WEBGPU_HOST_H_
