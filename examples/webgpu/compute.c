// Runs shaders/powers.comp, which has push constants and a specialization constant, and prints its numbers.
#include <stdio.h>
#include <tincture/webgpu.h>

#include "host.h"
#include "powers.comp.h"  // From glslang: the array powers_comp.

int main(void) {
  const Host host = host_open(NULL);
  uint32_t numbers[8] = {0, 1, 2, 3, 4, 5, 6, 7};
  WGPUBuffer buffer = host_buffer(&host, WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc, numbers, sizeof numbers);
  const TinctureWgpuConstant terms = {.id = 0, .value = 3};
  const uint32_t factor = 10;
  WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(host.device, NULL);
  WGPUComputePassEncoder pass = wgpuCommandEncoderBeginComputePass(encoder, NULL);

  const TinctureWgpuShader shader = {.words = powers_comp, .word_count = sizeof powers_comp / 4};
  const TinctureWgpuComputeDescriptor descriptor = {.compute = shader, .constant_count = 1, .constants = &terms};
  TinctureWgpuPipeline* pipeline = tincture_wgpu_create_compute_pipeline(host.device, &descriptor);
  const TinctureWgpuResource resource = {.set = 0, .binding = 0, .buffer = buffer};
  TinctureWgpuBindings* bindings = tincture_wgpu_bind(pipeline, 1, &resource);
  tincture_wgpu_set_compute(bindings, pass, &factor, sizeof factor);
  host_check(tincture_wgpu_bindings_error(bindings));

  wgpuComputePassEncoderDispatchWorkgroups(pass, 1, 1, 1);
  wgpuComputePassEncoderEnd(pass);
  wgpuComputePassEncoderRelease(pass);
  host_finish(&host, encoder, buffer, numbers, sizeof numbers);
  for (int i = 0; i < 8; ++i) printf(i < 7 ? "%u " : "%u\n", numbers[i]);
  tincture_wgpu_bindings_destroy(bindings);
  tincture_wgpu_pipeline_destroy(pipeline);
  return 0;
}
