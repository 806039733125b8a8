// Runs a compute shader on Dawn, and prints its numbers. In a browser, `gpu` is navigator.gpu.
// usage: node compute.mjs POWERS.spv, which is shaders/powers.comp compiled
import { readFileSync } from 'node:fs';
import process from 'node:process';

import { load } from 'tincture';
import { create, globals } from 'webgpu';

const { GPUBufferUsage: { STORAGE, COPY_SRC, COPY_DST, MAP_READ }, GPUMapMode } = globals;
// On the global object: Dawn crashes if its instance is collected.
globalThis.gpu = create([]);
const device = await (await globalThis.gpu.requestAdapter()).requestDevice();
const spirv = readFileSync(process.argv[2]);
const buffer = device.createBuffer({ size: 32, usage: STORAGE | COPY_SRC | COPY_DST });
device.queue.writeBuffer(buffer, 0, Uint32Array.of(0, 1, 2, 3, 4, 5, 6, 7));
const encoder = device.createCommandEncoder();
const pushConstants = Uint32Array.of(10);

const tincture = await load();
const pipeline = await tincture.createComputePipeline(device, { spirv, constants: { kTerms: 3 } });
pipeline.bind({ '0:0': buffer }).dispatch(encoder, 1, pushConstants);

const copy = device.createBuffer({ size: 32, usage: MAP_READ | COPY_DST });
encoder.copyBufferToBuffer(buffer, 0, copy, 0, 32);
device.queue.submit([encoder.finish()]);
await copy.mapAsync(GPUMapMode.READ);
console.log(new Uint32Array(copy.getMappedRange()).join(' '));
process.exit();
