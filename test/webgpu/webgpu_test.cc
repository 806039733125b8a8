// tincture/webgpu.h on a real device. An error on the device ends the program.
#include <gtest/gtest.h>
#include <tincture/webgpu.h>

#include <array>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "append.comp.h"
#include "both_ways.comp.h"
#include "host.h"
#include "large_group.comp.h"
#include "linked_list.comp.h"
#include "point_size.vert.h"
#include "powers.comp.h"
#include "sample_position.frag.h"
#include "triangle.vert.h"
#include "twins.comp.h"
#include "two_outputs.frag.h"

namespace {

using Pipeline = std::shared_ptr<TinctureWgpuPipeline>;
using Bindings = std::shared_ptr<TinctureWgpuBindings>;
using Options = std::shared_ptr<TinctureOptions>;

const Host kHost = host_open(nullptr);

TinctureWgpuShader Shader(std::span<const uint32_t> words) { return {words.data(), words.size(), nullptr}; }
std::string Text(const char* text) { return text == nullptr ? "(null)" : text; }

testing::AssertionResult Says(const char* error, const char* phrase) {
  return testing::AssertionResult(Text(error).find(phrase) != std::string::npos) << Text(error);
}

Options With(const char* name, const char* value) {
  Options options(tincture_options_create(), tincture_options_destroy);
  EXPECT_EQ(tincture_options_set(options.get(), name, value), nullptr);
  return options;
}

Pipeline Compute(TinctureWgpuShader shader, const Options& options = {},
                 std::vector<TinctureWgpuConstant> constants = {}, const Host& host = kHost) {
  const TinctureWgpuComputeDescriptor descriptor = {"test", shader, constants.size(), constants.data(), options.get()};
  return {tincture_wgpu_create_compute_pipeline(host.device, &descriptor), tincture_wgpu_pipeline_destroy};
}

Pipeline Render(const TinctureWgpuRenderDescriptor& descriptor) {
  return {tincture_wgpu_create_render_pipeline(kHost.device, &descriptor), tincture_wgpu_pipeline_destroy};
}

Bindings Bind(const Pipeline& pipeline, const std::vector<TinctureWgpuResource>& resources) {
  return {tincture_wgpu_bind(pipeline.get(), resources.size(), resources.data()), tincture_wgpu_bindings_destroy};
}

TinctureWgpuResource Buffer(uint32_t set, uint32_t binding, std::vector<uint32_t> words, const Host& host = kHost) {
  TinctureWgpuResource resource = {};
  resource.set = set;
  resource.binding = binding;
  resource.buffer =
      host_buffer(&host, WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc, words.data(), words.size() * 4);
  return resource;
}

WGPUTextureView Texel(WGPUTextureFormat format, WGPUTextureDimension dimension = WGPUTextureDimension_2D) {
  WGPUTextureDescriptor descriptor = {};
  descriptor.usage = WGPUTextureUsage_TextureBinding;
  descriptor.dimension = dimension;
  descriptor.size = {1, 1, 1};
  descriptor.format = format;
  descriptor.mipLevelCount = descriptor.sampleCount = 1;
  return wgpuTextureCreateView(wgpuDeviceCreateTexture(kHost.device, &descriptor), nullptr);
}

// One dispatch for each of `pushes`, all in one pass. It drops the bindings before it submits.
std::vector<uint32_t> Dispatch(Bindings bindings, const std::vector<std::vector<uint32_t>>& pushes, WGPUBuffer output,
                               size_t count, const Host& host = kHost) {
  EXPECT_EQ(Text(tincture_wgpu_bindings_error(bindings.get())), "(null)");
  WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(host.device, nullptr);
  WGPUComputePassEncoder pass = wgpuCommandEncoderBeginComputePass(encoder, nullptr);
  for (const std::vector<uint32_t>& push : pushes) {
    if (tincture_wgpu_set_compute(bindings.get(), pass, push.data(), push.size() * 4) == 0) break;
    wgpuComputePassEncoderDispatchWorkgroups(pass, 1, 1, 1);
  }
  bindings.reset();
  wgpuComputePassEncoderEnd(pass);
  wgpuComputePassEncoderRelease(pass);
  std::vector<uint32_t> words(count);
  host_finish(&host, encoder, output, words.data(), count * 4);
  return words;
}

TEST(WebGpu, EachDispatchKeepsItsOwnPushConstants) {
  constexpr uint32_t kCount = 700;
  std::vector<std::vector<uint32_t>> pushes;
  std::vector<uint32_t> expected;
  for (uint32_t i = 0; i < kCount; ++i) {
    // Those that stop short have zero for the rest, and what the shader does not declare is ignored.
    pushes.push_back(i % 2 == 0 ? std::vector<uint32_t>{i, i * 3, 1, 77} : std::vector<uint32_t>{i, i * 3});
    expected.push_back(1000 + (i * 3) + (i % 2 == 0 ? 1 : 0));
  }
  for (const Options& options : {Options(), With("push-constants", "storage"), With("sampler-scheme", "texture-first"),
                                 With("push-constant-slot", "2:0"), With("remap", "2:5=0:1")}) {
    TinctureWgpuResource list = Buffer(2, 5, std::vector<uint32_t>(kCount));
    list.element = 1;
    Bindings bindings = Bind(Compute(Shader(append_comp), options), {Buffer(2, 5, {1000}), list, Buffer(9, 9, {0})});
    EXPECT_EQ(Dispatch(std::move(bindings), pushes, list.buffer, kCount), expected);
  }
}

TEST(WebGpu, TakesConstantsByIdOrName) {
  const auto sum = [](std::vector<TinctureWgpuConstant> constants) {
    const TinctureWgpuResource numbers = Buffer(0, 0, std::vector<uint32_t>(8, 2));
    return Dispatch(Bind(Compute(Shader(powers_comp), {}, std::move(constants)), {numbers}), {{1}}, numbers.buffer,
                    1)[0];
  };
  EXPECT_EQ(sum({}), 3U);
  EXPECT_EQ(sum({{0, 4, nullptr}}), 15U);
  EXPECT_EQ(sum({{9, 10, "kTerms"}}), 1023U);
  EXPECT_TRUE(Says(tincture_wgpu_pipeline_error(Compute(Shader(powers_comp), {}, {{7, 1, nullptr}}).get()), "'7'"));
}

TEST(WebGpu, ReadsTheLimitsOfTheDevice) {
  WGPULimits limits;
  std::memset(&limits, 0xFF, sizeof limits);  // Every limit is undefined.
  limits.nextInChain = nullptr;
  limits.maxComputeInvocationsPerWorkgroup = 512;
  const Host larger = host_open(&limits);
  for (const Host* host : {&kHost, &larger}) {
    const Pipeline pipeline = Compute(Shader(large_group_comp), {}, {}, *host);
    const char* const wgsl = tincture_result_text(tincture_wgpu_result(pipeline.get()), nullptr);
    EXPECT_TRUE(Says(wgsl, host == &larger ? "workgroup_size(32, 16)" : "workgroup_size(32, 8)"));
    const TinctureWgpuResource count = Buffer(0, 0, {0}, *host);
    EXPECT_EQ(Dispatch(Bind(pipeline, {count}), {{}}, count.buffer, 1, *host)[0], 512U);
  }
}

TEST(WebGpu, BindsTheHeap) {
  // A node at offset 32 that leads to one at 16.
  const TinctureWgpuResource heap = Buffer(TINCTURE_WGPU_HEAP, 0, {0, 0, 0, 0, 0, 0, 5, 0, 16, 0, 70, 0});
  const TinctureWgpuResource sum = Buffer(0, 0, {0});
  const Pipeline pipeline = Compute(Shader(linked_list_comp));
  EXPECT_TRUE(Says(tincture_wgpu_bindings_error(Bind(pipeline, {sum}).get()), "TINCTURE_WGPU_HEAP"));
  EXPECT_EQ(Dispatch(Bind(pipeline, {sum, heap}), {{32, 0}}, sum.buffer, 1)[0], 75U);
}

TEST(WebGpu, BindsBothTwinsOfASampler) {
  std::vector<TinctureWgpuResource> resources(3);
  for (uint32_t binding = 0; binding < 3; ++binding) resources[binding].binding = binding;
  resources[0].view = Texel(WGPUTextureFormat_Depth16Unorm);
  resources[1].view = Texel(WGPUTextureFormat_R8Unorm);
  resources[2].sampler = wgpuDeviceCreateSampler(kHost.device, nullptr);
  resources.push_back(Buffer(0, 3, {0, 0}));
  const Pipeline pipeline = Compute(Shader(both_ways_comp));
  EXPECT_EQ(Text(tincture_wgpu_bindings_error(Bind(pipeline, resources).get())),
            "no resource gives a comparison_sampler for 'both' at set 0, binding 2");

  WGPUSamplerDescriptor greater = {};
  greater.compare = WGPUCompareFunction_Greater;
  greater.maxAnisotropy = 1;
  resources[2].comparison_sampler = wgpuDeviceCreateSampler(kHost.device, &greater);
  // 1.0 and 3.0.
  EXPECT_EQ(Dispatch(Bind(pipeline, resources), {{}}, resources[3].buffer, 2),
            (std::vector<uint32_t>{0x3F800000, 0x40400000}));
}

TEST(WebGpu, BindsANearestTwinAndResourcesThatShareABinding) {
  std::vector<TinctureWgpuResource> resources(5);
  for (uint32_t binding = 1; binding < 4; ++binding) resources[binding].binding = binding;
  resources[0].name = "flat_color";
  resources[0].view = Texel(WGPUTextureFormat_R8Unorm);
  resources[4].name = "deep_color";
  resources[4].view = Texel(WGPUTextureFormat_R8Unorm, WGPUTextureDimension_3D);
  resources[1].view = Texel(WGPUTextureFormat_Depth16Unorm);
  WGPUSamplerDescriptor sampler = {};
  sampler.maxAnisotropy = 1;
  resources[2].nearest_sampler = wgpuDeviceCreateSampler(kHost.device, &sampler);
  sampler.magFilter = WGPUFilterMode_Linear;
  resources[2].sampler = wgpuDeviceCreateSampler(kHost.device, &sampler);
  sampler.compare = WGPUCompareFunction_Greater;
  resources[3].sampler = wgpuDeviceCreateSampler(kHost.device, &sampler);
  resources.push_back(Buffer(0, 4, {0}));
  EXPECT_EQ(Dispatch(Bind(Compute(Shader(twins_comp)), resources), {{}}, resources[5].buffer, 1)[0], 4U);
}

TEST(WebGpu, FitsTheOutputsToTheAttachments) {
  std::array<WGPUColorTargetState, 3> targets = {};
  targets[0].format = WGPUTextureFormat_BGRA8UnormSrgb;
  targets[2].format = WGPUTextureFormat_RG16Uint;
  targets[0].writeMask = targets[2].writeMask = WGPUColorWriteMask_All;
  TinctureWgpuRenderDescriptor descriptor = {};
  descriptor.vertex = Shader(triangle_vert);
  descriptor.fragment = Shader(two_outputs_frag);
  descriptor.target_count = targets.size();
  descriptor.targets = targets.data();
  const Pipeline pipeline = Render(descriptor);
  ASSERT_EQ(Text(tincture_wgpu_pipeline_error(pipeline.get())), "(null)");
  EXPECT_NE(tincture_wgpu_render_pipeline(pipeline.get()), nullptr);
  EXPECT_NE(tincture_wgpu_shader_module(pipeline.get()), nullptr);
  EXPECT_NE(tincture_wgpu_pipeline_layout(pipeline.get()), nullptr);
  ASSERT_EQ(tincture_wgpu_bind_group_count(pipeline.get()), 1U);
  EXPECT_NE(tincture_wgpu_bind_group_layout(pipeline.get(), 0), nullptr);
  EXPECT_EQ(tincture_wgpu_bind_group_layout(pipeline.get(), 1), nullptr);

  targets[0].format = WGPUTextureFormat_BC1RGBAUnorm;
  EXPECT_TRUE(Says(tincture_wgpu_pipeline_error(Render(descriptor).get()), "format of attachments"));
}

TEST(WebGpu, TakesTheSampleCountOfTheDescriptor) {
  WGPUColorTargetState target = {};
  target.format = WGPUTextureFormat_RGBA8Unorm;
  TinctureWgpuRenderDescriptor descriptor = {};
  descriptor.vertex = Shader(triangle_vert);
  descriptor.fragment = Shader(sample_position_frag);
  descriptor.target_count = 1;
  descriptor.targets = &target;
  for (const uint32_t count : {0U, 4U}) {
    descriptor.multisample.count = count;
    const Pipeline pipeline = Render(descriptor);
    ASSERT_EQ(Text(tincture_wgpu_pipeline_error(pipeline.get())), "(null)");
    const std::string text = tincture_result_text(tincture_wgpu_result(pipeline.get()), nullptr);
    EXPECT_EQ(text.find("0.375") != std::string::npos, count == 4);
  }
}

TEST(WebGpu, GivesDiagnostics) {
  WGPUDepthStencilState depth = {};
  depth.format = WGPUTextureFormat_Depth24Plus;
  depth.depthWriteEnabled = WGPUOptionalBool_True;
  depth.depthCompare = WGPUCompareFunction_Less;
  TinctureWgpuRenderDescriptor descriptor = {};
  descriptor.vertex = Shader(point_size_vert);
  descriptor.depth_stencil = &depth;
  const Pipeline refused = Render(descriptor);
  EXPECT_TRUE(Says(tincture_wgpu_pipeline_error(refused.get()), "--allow=point-size"));
  const Bindings bindings = Bind(refused, {});
  EXPECT_TRUE(Says(tincture_wgpu_bindings_error(bindings.get()), "--allow=point-size"));
  EXPECT_EQ(tincture_wgpu_set_render(bindings.get(), nullptr, nullptr, 0), 0);

  const Options allow = With("allow", "point-size");
  descriptor.options = allow.get();
  const Pipeline allowed = Render(descriptor);
  EXPECT_NE(tincture_wgpu_render_pipeline(allowed.get()), nullptr);
  EXPECT_STREQ(tincture_result_diagnostic_text(tincture_wgpu_result(allowed.get()), 0, TINCTURE_DIAGNOSTIC_SEVERITY),
               "warning");
}

// An empty shader of each stage. Their names are one letter long: "v", `fragment_name` and "c".
std::vector<uint32_t> EveryStage(uint32_t fragment_name) {
  std::vector<uint32_t> words = {0x07230203, 0x10000, 0, 9, 0};
  const auto add = [&](uint32_t opcode, std::vector<uint32_t> operands) {
    words.push_back((static_cast<uint32_t>(operands.size() + 1) << 16) | opcode);
    words.insert(words.end(), operands.begin(), operands.end());
  };
  add(17, {1});                    // OpCapability Shader
  add(14, {0, 1});                 // OpMemoryModel Logical GLSL450
  add(15, {0, 1, 'v'});            // OpEntryPoint Vertex
  add(15, {4, 2, fragment_name});  // OpEntryPoint Fragment
  add(15, {5, 3, 'c'});            // OpEntryPoint GLCompute
  add(16, {2, 7});                 // OpExecutionMode OriginUpperLeft
  add(16, {3, 17, 1, 1, 1});       // OpExecutionMode LocalSize
  add(19, {4});                    // OpTypeVoid
  add(33, {5, 4});                 // OpTypeFunction
  for (uint32_t id = 1; id <= 3; ++id) {
    add(54, {4, id, 0, 5});  // OpFunction
    add(248, {id + 5});      // OpLabel
    add(253, {});            // OpReturn
    add(56, {});             // OpFunctionEnd
  }
  return words;
}

TEST(WebGpu, TakesOnlyTheStagesOfTheDescriptor) {
  const std::vector<uint32_t> distinct = EveryStage('f');
  EXPECT_EQ(Text(tincture_wgpu_pipeline_error(Compute(Shader(distinct)).get())), "(null)");

  WGPUDepthStencilState depth = {};
  depth.format = WGPUTextureFormat_Depth24Plus;
  depth.depthWriteEnabled = WGPUOptionalBool_True;
  depth.depthCompare = WGPUCompareFunction_Less;
  TinctureWgpuRenderDescriptor descriptor = {};
  descriptor.vertex = Shader(distinct);
  descriptor.depth_stencil = &depth;
  const Pipeline pipeline = Render(descriptor);
  ASSERT_EQ(Text(tincture_wgpu_pipeline_error(pipeline.get())), "(null)");
  EXPECT_EQ(tincture_result_reflection_structures(tincture_wgpu_result(pipeline.get()))->entry_point_count, 1U);

  const std::vector<uint32_t> alike = EveryStage('v');
  descriptor.vertex = Shader(alike);
  EXPECT_TRUE(Says(tincture_wgpu_pipeline_error(Render(descriptor).get()), "no fragment stage was given"));
}

TEST(WebGpu, RefusesWhatIsNoShaderOfTheKind) {
  EXPECT_NE(tincture_wgpu_pipeline_error(Compute({}).get()), nullptr);
  EXPECT_NE(tincture_wgpu_pipeline_error(Compute(Shader(std::span(powers_comp).first(40))).get()), nullptr);
  EXPECT_TRUE(Says(tincture_wgpu_pipeline_error(Compute(Shader(triangle_vert)).get()), "needs a compute shader"));
  TinctureWgpuShader misnamed = Shader(powers_comp);
  misnamed.entry_point = "mian";
  EXPECT_TRUE(Says(tincture_wgpu_pipeline_error(Compute(misnamed).get()), "'mian'"));
  TinctureWgpuRenderDescriptor descriptor = {};
  descriptor.vertex = Shader(powers_comp);
  EXPECT_NE(tincture_wgpu_pipeline_error(Render(descriptor).get()), nullptr);
}

}  // namespace
