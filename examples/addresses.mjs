// Runs a shader that follows buffer addresses on Dawn, and prints the list that it walks.
// usage: node addresses.mjs LIST.spv, which is shaders/list.comp compiled for Vulkan 1.2
import { readFileSync } from 'node:fs';
import process from 'node:process';

import { load } from 'tincture';
import { create, globals } from 'webgpu';

const { GPUBufferUsage: { STORAGE, COPY_SRC, COPY_DST, MAP_READ }, GPUMapMode } = globals;
// On the global object: Dawn crashes if its instance is collected.
globalThis.gpu = create([]);
const device = await (await globalThis.gpu.requestAdapter()).requestDevice();

// Where Vulkan has an address, WebGPU has a byte offset into one buffer, the heap. Offset 0 is null.
const nodes = [{ at: 48, value: 1 }, { at: 16, value: 20 }, { at: 32, value: 300 }];
const heap = device.createBuffer({ size: 64, usage: STORAGE | COPY_SRC | COPY_DST });
nodes.forEach(({ at, value }, i) => device.queue.writeBuffer(heap, at, Uint32Array.of(nodes[i + 1]?.at ?? 0, 0, value)));
const pushConstants = Uint32Array.of(nodes[0].at, 0);

const tincture = await load();
const pipeline = await tincture.createComputePipeline(device, { spirv: readFileSync(process.argv[2]) });
const encoder = device.createCommandEncoder();
pipeline.bind({ heap }).dispatch(encoder, 1, pushConstants);

const copy = device.createBuffer({ size: heap.size, usage: MAP_READ | COPY_DST });
encoder.copyBufferToBuffer(heap, 0, copy, 0, heap.size);
device.queue.submit([encoder.finish()]);
await copy.mapAsync(GPUMapMode.READ);
const words = new Uint32Array(copy.getMappedRange());
console.log(nodes.map(({ at }) => words[at / 4 + 2]).join(' '));
process.exit();
