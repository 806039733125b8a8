// A job is all that a worker needs for one run, in the same form for Vulkan and for WebGPU.
//
// job       buffers: [{data, read?, addresses?}], textures: [texture], samplers: [GPUSamplerDescriptor],
//           passes: [pass], heaps?: [buffer]
// texture   format (from formats.mjs), view (a GPUTextureViewDimension, or "1d-array"), size: [x, y, z or layers],
//           levels?, samples?, storage?, attachment?, clear?, data? (level after level, tightly packed), read?
// pass      pipeline, bound: for each entry of the layout, a list of {buffer?, texture?, sampler?, format?}
//           (on Vulkan, a buffer may have an offset and a size),
//           pushConstants? (bytes), pushAddresses?, and either dispatch: [x, y, z], or
//           targets: [{texture, resolve?} or null], depth?, inputAttachments?, vertices? (bytes), indices (bytes),
//           draws: [{viewport: [x, y, width, height], first?, count}], baseVertex?, firstInstance?, yDown?
// pipeline  layout: [{group, binding, kind, count?, webgpu: GPUBindGroupLayoutEntry}], pushConstantBytes?, and either
//           compute: shader, or vertex: shader, fragment: shader, attributes: [{location, format, offset}],
//           vertexStride?, targets: [{format, resolved?, dualSource?} or null], depth?: {format}, samples,
//           inputAttachments?: [{format, samples} or null], points? (Vulkan), quads?: {primitive, stepMode,
//           vertexCount} (WebGPU: an instance for each index, in order)
// shader    code (WGSL; SPIR-V as bytes or assembly), entryPoint, constants: [{id, bytes} or {key, value}]
//
// Buffers, textures and samplers are named by their index in the job. The reply is {buffers, textures}, with the
// final bytes of each one that is marked `read`, or {error, died?}. A job that is `timed` also gets the processor
// `seconds` that its commands took and, on WebGPU, the `compileSeconds` of its last pipeline.
//
// An address is two words: a byte offset, and the number of a heap. `addresses` and `pushAddresses` list the byte
// offsets at which one lies. In a job with `heaps`, Vulkan's shaders see the driver's addresses there, and the reply
// has offsets again, also where a shader stored an address.

const COMPUTE_STAGE = 4;

/**
 * A job that runs a compute shader over buffers. Each is {group, binding, type, data, addresses?}, where `type` is a
 * GPUBufferBindingType. The reply's `buffers` are in the same order. `heaps` is for a shader that takes real addresses.
 */
export function computeJob({ code, entryPoint = 'main', dispatch = [1, 1, 1], buffers, pushConstants, pushAddresses, heaps }) {
  const layout = buffers.map(({ group, binding, type }) => ({
    group,
    binding,
    kind: type === 'uniform' ? 'uniform' : 'storage',
    webgpu: { binding, visibility: COMPUTE_STAGE, buffer: { type } },
  }));
  const pipeline = { layout, pushConstantBytes: pushConstants?.byteLength, compute: { code, entryPoint, constants: [] } };
  return {
    buffers: buffers.map(({ data, addresses }) => ({ data, addresses, read: true })),
    heaps,
    textures: [],
    samplers: [],
    passes: [{ pipeline, bound: buffers.map((_, buffer) => [{ buffer }]), pushConstants, pushAddresses, dispatch }],
  };
}
