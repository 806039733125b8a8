// Draws with loops round atomics that follow a discard or a demote, on a Dawn that makes a helper invocation's atomics
// do nothing. A loop that waits for one to succeed would never end there.
// usage: node test/helper_loops.mjs
import assert from 'node:assert/strict';
import { basename, join } from 'node:path';
import process from 'node:process';

import { create, globals } from 'webgpu';

import { ROOT } from './harness/environment.mjs';
import { compile, findShaders, translate } from './harness/shaders.mjs';
import { Tally } from './harness/tally.mjs';

const { GPUBufferUsage: BufferUsage, GPUTextureUsage: TextureUsage, GPUMapMode: MapMode } = globals;
const PATIENCE_MS = 120_000;
// Each shader drops the first column, and counts the other pixels in a float and in an integer.
const [WIDTH, HEIGHT] = [4, 2];
const PIXELS_KEPT = (WIDTH - 1) * HEIGHT;

// On the global object: Dawn crashes if its instance is collected.
globalThis.dawn = create(['disable-dawn-features=vulkan_use_demote_to_helper_invocation_extension']);
const device = await (await globalThis.dawn.requestAdapter()).requestDevice();

/** @param {string} path */
const stageOf = (path) => ({ module: device.createShaderModule({ code: String(translate(compile(path), ['--format=wgsl'])) }) });

/** @param {string} path @returns {Promise<number[]>} */
async function countPixels(path) {
  const format = 'rgba8unorm';
  const pipeline = await device.createRenderPipelineAsync({
    layout: 'auto',
    vertex: stageOf(join(ROOT, 'test/hardening/cover.vert')),
    fragment: { ...stageOf(path), targets: [{ format }] },
  });
  const totals = device.createBuffer({ size: 8, usage: BufferUsage.STORAGE | BufferUsage.COPY_SRC });
  const copy = device.createBuffer({ size: 8, usage: BufferUsage.COPY_DST | BufferUsage.MAP_READ });
  const view = device.createTexture({ size: [WIDTH, HEIGHT], format, usage: TextureUsage.RENDER_ATTACHMENT }).createView();
  const entries = [{ binding: 0, resource: { buffer: totals } }];
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: 'clear', storeOp: 'store' }] });
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
  pass.draw(3);
  pass.end();
  encoder.copyBufferToBuffer(totals, 0, copy, 0, 8);
  device.queue.submit([encoder.finish()]);
  await copy.mapAsync(MapMode.READ);
  const bytes = copy.getMappedRange().slice(0);
  return [new Float32Array(bytes)[0], new Uint32Array(bytes)[1]];
}

const tally = new Tally();
for (const path of findShaders(join(ROOT, 'test/helper_loops'))) {
  // An ordinary exit would wait for the driver's thread.
  const watchdog = setTimeout(() => {
    tally.record(basename(path), 'the draw does not end');
    process.kill(process.pid, 'SIGKILL');
  }, PATIENCE_MS);
  const checked = countPixels(path).then((counts) => assert.deepEqual(counts, [PIXELS_KEPT, PIXELS_KEPT]));
  tally.record(basename(path), await checked.then(() => '', (error) => error.message));
  clearTimeout(watchdog);
}
tally.finish('helper_loops');
device.destroy();
process.exit();
