// Draws a textured triangle twice with shaders/triangle.vert and .frag, which have push constants and a combined image
// sampler, and prints the pixels.
#include <stdio.h>
#include <tincture/webgpu.h>

#include "host.h"
#include "triangle.frag.h"  // From glslang: the arrays triangle_frag and triangle_vert.
#include "triangle.vert.h"

enum { kSize = 4, kRowBytes = 256 };

typedef struct Look {
  float tint[4];
  float shift[2];
} Look;

static WGPUTexture create_texture(const Host* host, WGPUTextureUsage usage, uint32_t size) {
  const WGPUTextureDescriptor descriptor = {.usage = usage,
                                            .dimension = WGPUTextureDimension_2D,
                                            .size = {size, size, 1},
                                            .format = WGPUTextureFormat_RGBA8Unorm,
                                            .mipLevelCount = 1,
                                            .sampleCount = 1};
  return wgpuDeviceCreateTexture(host->device, &descriptor);
}

int main(void) {
  const Host host = host_open(NULL);
  WGPUTexture canvas = create_texture(&host, WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopySrc, kSize);
  WGPUTexture picture = create_texture(&host, WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopyDst, 2);
  const uint8_t texels[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255};
  wgpuQueueWriteTexture(host.queue, &(WGPUTexelCopyTextureInfo){.texture = picture}, texels, sizeof texels,
                        &(WGPUTexelCopyBufferLayout){.bytesPerRow = 8, .rowsPerImage = 2}, &(WGPUExtent3D){2, 2, 1});

  TinctureOptions* options = tincture_options_create();
  host_check(tincture_options_set(options, "flip-y", "true"));
  const WGPUColorTargetState target = {.format = WGPUTextureFormat_RGBA8Unorm, .writeMask = WGPUColorWriteMask_All};
  const TinctureWgpuRenderDescriptor descriptor = {
      .vertex = {.words = triangle_vert, .word_count = sizeof triangle_vert / 4},
      .fragment = {.words = triangle_frag, .word_count = sizeof triangle_frag / 4},
      .options = options,
      .target_count = 1,
      .targets = &target,
  };
  TinctureWgpuPipeline* pipeline = tincture_wgpu_create_render_pipeline(host.device, &descriptor);
  const TinctureWgpuResource resource = {.set = 1,
                                         .binding = 0,
                                         .view = wgpuTextureCreateView(picture, NULL),
                                         .sampler = wgpuDeviceCreateSampler(host.device, NULL)};
  TinctureWgpuBindings* bindings = tincture_wgpu_bind(pipeline, 1, &resource);
  host_check(tincture_wgpu_bindings_error(bindings));

  WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(host.device, NULL);
  const WGPURenderPassColorAttachment attachment = {.view = wgpuTextureCreateView(canvas, NULL),
                                                    .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                                    .loadOp = WGPULoadOp_Clear,
                                                    .storeOp = WGPUStoreOp_Store};
  WGPURenderPassEncoder pass = wgpuCommandEncoderBeginRenderPass(
      encoder, &(WGPURenderPassDescriptor){.colorAttachmentCount = 1, .colorAttachments = &attachment});
  const Look looks[] = {{{1, 1, 1, 1}, {0, 0}}, {{0.2F, 0.2F, 0.2F, 1}, {1.5F, 1.5F}}};
  for (int i = 0; i < 2; ++i) {
    tincture_wgpu_set_render(bindings, pass, &looks[i], sizeof looks[i]);
    wgpuRenderPassEncoderDraw(pass, 3, 1, 0, 0);
  }
  wgpuRenderPassEncoderEnd(pass);
  wgpuRenderPassEncoderRelease(pass);

  uint8_t pixels[kSize][kRowBytes / 4][4];
  const WGPUTexelCopyBufferInfo copy = {.layout = {.bytesPerRow = kRowBytes, .rowsPerImage = kSize},
                                        .buffer = host_buffer(&host, WGPUBufferUsage_CopySrc, NULL, sizeof pixels)};
  wgpuCommandEncoderCopyTextureToBuffer(encoder, &(WGPUTexelCopyTextureInfo){.texture = canvas}, &copy,
                                        &(WGPUExtent3D){kSize, kSize, 1});
  host_finish(&host, encoder, copy.buffer, pixels, sizeof pixels);
  for (int y = 0; y < kSize; ++y) {
    for (int x = 0; x < kSize; ++x) {
      printf("%02x%02x%02x%c", pixels[y][x][0], pixels[y][x][1], pixels[y][x][2], x + 1 < kSize ? ' ' : '\n');
    }
  }
  tincture_wgpu_bindings_destroy(bindings);
  tincture_wgpu_pipeline_destroy(pipeline);
  tincture_options_destroy(options);
  return 0;
}
