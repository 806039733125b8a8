// The WebGPU worker: runs jobs (job.mjs) on Dawn. It answers requests from standard input on descriptor 3.
import { readSync, writeSync } from 'node:fs';

import { create, globals } from 'webgpu';

import { levelSizes } from './formats.mjs';
import { HEADER_BYTES, decode, encode, messageSize } from './message.mjs';

// `process` is the global: importing it would make standard input non-blocking.
const REPLY_DESCRIPTOR = 3;
const MAX_CACHED_PIPELINES = 16;
const ROW_ALIGNMENT = 256;
const [NAP_MS, TIMED_NAP_MS] = [1, 20];
const VERTEX_FORMATS = { float: 'float32x4', sint: 'sint32x4', uint: 'uint32x4' };
const { GPUBufferUsage: BufferUsage, GPUTextureUsage: TextureUsage, GPUMapMode: MapMode } = globals;

async function openDevice() {
  // On the global object: Dawn crashes if its instance is collected.
  globalThis.dawn = create(process.env.TINCTURE_NO_ROBUST_ACCESS ? ['enable-dawn-features=disable_robustness'] : []);
  const adapter = await globalThis.dawn.requestAdapter();
  const requiredLimits = {};
  for (const name in adapter.limits) requiredLimits[name] = adapter.limits[name];
  const device = await adapter.requestDevice({ requiredFeatures: [...adapter.features], requiredLimits });
  const info = {
    name: adapter.info.description,
    features: [...adapter.features],
    languageFeatures: [...globalThis.dawn.wgslLanguageFeatures],
    limits: requiredLimits,
  };
  return { device, info };
}

const { device, info } = await openDevice();
const pipelines = new Map();
let napMs = NAP_MS;

function cpuSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

function shaderStage({ code, entryPoint, constants }) {
  const module = device.createShaderModule({ code });
  return { module, entryPoint, constants: Object.fromEntries(constants.map(({ key, value }) => [key, value])) };
}

function targetState(target) {
  if (!target) return null;
  const blend = {
    color: { srcFactor: 'one', dstFactor: 'src1' },
    alpha: { srcFactor: 'one', dstFactor: 'src1-alpha' },
  };
  return { format: target.format.name, ...(target.dualSource && { blend }) };
}

function createRenderPipeline(state, layout) {
  const attributes = state.attributes.map(({ location, format, offset }) => ({
    shaderLocation: location,
    format: VERTEX_FORMATS[format.texel],
    offset,
  }));
  const stepMode = state.quads?.stepMode;
  const buffers = attributes.length > 0 ? [{ arrayStride: state.vertexStride, stepMode, attributes }] : [];
  const depthStencil = { format: state.depth?.format.name, depthWriteEnabled: true, depthCompare: 'always' };
  return device.createRenderPipeline({
    layout,
    vertex: { ...shaderStage(state.vertex), buffers },
    fragment: { ...shaderStage(state.fragment), targets: state.targets.map(targetState) },
    primitive: { unclippedDepth: true, ...state.quads?.primitive },
    multisample: { count: state.samples },
    ...(state.depth && { depthStencil }),
  });
}

function createPipeline(state) {
  const groups = Math.max(0, ...state.layout.map(({ group }) => group + 1));
  const bindGroupLayouts = Array.from({ length: groups }, (_, index) =>
    device.createBindGroupLayout({
      entries: state.layout.filter(({ group }) => group === index).map(({ webgpu }) => webgpu),
    }),
  );
  const layout = device.createPipelineLayout({ bindGroupLayouts, immediateSize: state.pushConstantBytes ?? 0 });
  const handle = state.compute
    ? device.createComputePipeline({ layout, compute: shaderStage(state.compute) })
    : createRenderPipeline(state, layout);
  return { handle, bindGroupLayouts };
}

class Run {
  times = {};
  #owned = [];
  #encoder = device.createCommandEncoder();

  /** Submits the job. Gives, for each buffer and texture, a function that reads it back. */
  async submit(job) {
    this.buffers = job.buffers.map(({ data }) => this.#upload(data));
    this.textures = job.textures.map((texture) => this.#createTexture(texture));
    this.views = job.textures.map(({ view }, index) => this.textures[index].createView({ dimension: view }));
    this.samplers = job.samplers.map((sampler) => device.createSampler(sampler));
    for (const pass of job.passes) this.#record(pass, job);
    const readers = {
      buffers: job.buffers.map(({ read }, index) => read && this.#readBuffer(this.buffers[index])),
      textures: job.textures.map((texture, index) => texture.read && this.#readTexture(texture, this.textures[index])),
    };
    const commands = this.#encoder.finish();
    if (job.timed) await this.#time(commands);
    else device.queue.submit([commands]);
    return readers;
  }

  // Leaves out the uploads, and polls so seldom that the time is the driver's.
  async #time(commands) {
    device.queue.submit([]);
    await device.queue.onSubmittedWorkDone();
    napMs = TIMED_NAP_MS;
    const start = cpuSeconds();
    device.queue.submit([commands]);
    await device.queue.onSubmittedWorkDone();
    this.times.seconds = cpuSeconds() - start;
    napMs = NAP_MS;
  }

  destroy() {
    for (const resource of this.#owned) resource.destroy();
  }

  #own(resource) {
    this.#owned.push(resource);
    return resource;
  }

  #upload(data) {
    const { UNIFORM, STORAGE, VERTEX, INDEX, COPY_SRC, COPY_DST } = BufferUsage;
    const usage = UNIFORM | STORAGE | VERTEX | INDEX | COPY_SRC | COPY_DST;
    const buffer = this.#own(device.createBuffer({ size: data.length, usage }));
    device.queue.writeBuffer(buffer, 0, data);
    return buffer;
  }

  #createTexture(texture) {
    const { format, view, size, levels = 1, samples = 1, data } = texture;
    const usage =
      TextureUsage.COPY_SRC |
      TextureUsage.COPY_DST |
      TextureUsage.TEXTURE_BINDING |
      (texture.storage ? TextureUsage.STORAGE_BINDING : 0) |
      (texture.attachment ? TextureUsage.RENDER_ATTACHMENT : 0);
    const dimension = view === '1d' || view === '3d' ? view : '2d';
    const handle = this.#own(
      device.createTexture({
        format: format.name,
        dimension,
        size,
        mipLevelCount: levels,
        sampleCount: samples,
        usage,
      }),
    );
    let offset = 0;
    for (const [mipLevel, [width, height, slices]] of data ? levelSizes(texture).entries() : []) {
      const layout = { offset, bytesPerRow: width * format.bytes, rowsPerImage: height };
      device.queue.writeTexture({ texture: handle, mipLevel }, data, layout, [width, height, slices]);
      offset += layout.bytesPerRow * height * slices;
    }
    return handle;
  }

  #resource({ buffer, texture, sampler }) {
    if (buffer !== undefined) return { buffer: this.buffers[buffer] };
    return texture !== undefined ? this.views[texture] : this.samplers[sampler];
  }

  #record(pass, job) {
    const state = pass.pipeline;
    const start = cpuSeconds();
    if (!pipelines.has(pass.key)) pipelines.set(pass.key, createPipeline(state));
    if (job.timed) this.times.compileSeconds = cpuSeconds() - start;
    const { handle, bindGroupLayouts } = pipelines.get(pass.key);
    const commands = state.compute ? this.#encoder.beginComputePass() : this.#beginRenderPass(pass, job);
    commands.setPipeline(handle);
    bindGroupLayouts.forEach((layout, index) => {
      const entries = state.layout.flatMap(({ group, binding }, position) =>
        group === index ? [{ binding, resource: this.#resource(pass.bound[position][0]) }] : [],
      );
      commands.setBindGroup(index, device.createBindGroup({ layout, entries }));
    });
    if (pass.pushConstants) commands.setImmediates(0, pass.pushConstants);
    if (state.compute) commands.dispatchWorkgroups(...pass.dispatch);
    else this.#draw(commands, pass);
    commands.end();
  }

  #beginRenderPass({ targets, depth }, job) {
    const clear = (index) => job.textures[index].clear ?? 0;
    const colorAttachments = targets.map(
      (target) =>
        target && {
          view: this.views[target.texture],
          ...(target.resolve !== undefined && { resolveTarget: this.views[target.resolve] }),
          clearValue: Array(4).fill(clear(target.texture)),
          loadOp: 'clear',
          storeOp: 'store',
        },
    );
    if (depth === undefined) return this.#encoder.beginRenderPass({ colorAttachments });
    const depthStencilAttachment = {
      view: this.views[depth],
      depthClearValue: clear(depth),
      depthLoadOp: 'clear',
      depthStoreOp: 'store',
    };
    return this.#encoder.beginRenderPass({ colorAttachments, depthStencilAttachment });
  }

  #draw(commands, { pipeline, vertices, indices, draws, baseVertex = 0, firstInstance = 0 }) {
    if (vertices) commands.setVertexBuffer(0, this.#upload(vertices));
    commands.setIndexBuffer(this.#upload(indices), 'uint32');
    for (const { viewport, first = 0, count } of draws) {
      commands.setViewport(...viewport, 0, 1);
      commands.setScissorRect(...viewport);
      if (pipeline.quads) commands.draw(pipeline.quads.vertexCount, count, 0, first + baseVertex);
      else commands.drawIndexed(count, 1, first, baseVertex, firstInstance);
    }
  }

  #staging(size) {
    const buffer = this.#own(device.createBuffer({ size, usage: BufferUsage.COPY_DST | BufferUsage.MAP_READ }));
    const read = async () => {
      await buffer.mapAsync(MapMode.READ);
      return Buffer.from(new Uint8Array(buffer.getMappedRange()));
    };
    return { buffer, read };
  }

  #readBuffer(source) {
    const { buffer, read } = this.#staging(source.size);
    this.#encoder.copyBufferToBuffer(source, 0, buffer, 0, source.size);
    return read;
  }

  #readTexture({ format, size }, texture) {
    const rowBytes = size[0] * format.bytes;
    const bytesPerRow = Math.ceil(rowBytes / ROW_ALIGNMENT) * ROW_ALIGNMENT;
    const rows = size[1] * size[2];
    const { buffer, read } = this.#staging(bytesPerRow * rows);
    this.#encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow, rowsPerImage: size[1] }, size);
    return async () => {
      const padded = await read();
      return Buffer.concat(
        Array.from({ length: rows }, (_, row) => padded.subarray(row * bytesPerRow, row * bytesPerRow + rowBytes)),
      );
    };
  }
}

async function runJob(job) {
  if (pipelines.size > MAX_CACHED_PIPELINES) pipelines.clear();
  const run = new Run();
  const filters = ['internal', 'validation'];
  for (const filter of filters) device.pushErrorScope(filter);
  let readers, failure;
  try {
    readers = await run.submit(job);
  } catch (error) {
    failure = error;
  }
  const errors = await Promise.all(filters.map(() => device.popErrorScope()));
  failure ??= errors.find(Boolean);
  try {
    if (failure) throw failure;
    const readAll = (list) => Promise.all(list.map((read) => (read ? read() : null)));
    return { buffers: await readAll(readers.buffers), textures: await readAll(readers.textures), ...run.times };
  } catch (error) {
    pipelines.clear();
    return { error: error.message };
  } finally {
    run.destroy();
  }
}

// Dawn polls without pause while work is pending. A nap in each turn of the event loop leaves the processor to the driver.
function nap() {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, napMs);
  setImmediate(nap);
}
setImmediate(nap);

function readExactly(size) {
  const bytes = Buffer.allocUnsafe(size);
  for (let done = 0; done < size;) {
    const count = readSync(0, bytes, done, size - done);
    if (count === 0) process.exit(0);
    done += count;
  }
  return bytes;
}

for (;;) {
  const header = readExactly(HEADER_BYTES);
  const request = decode(Buffer.concat([header, readExactly(messageSize(header) - HEADER_BYTES)]));
  const reply = encode(request.command === 'run' ? await runJob(request) : info);
  for (let done = 0; done < reply.length;) done += writeSync(REPLY_DESCRIPTOR, reply, done);
}
