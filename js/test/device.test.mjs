// The calls for a GPUDevice, on Dawn with a software driver.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import process from 'node:process';
import { after, test } from 'node:test';

import { Heap, createPipeline, load, targetOf } from 'tincture';
import { create, globals } from 'webgpu';

import { BUILD, ROOT } from '../../test/harness/environment.mjs';
import { compile } from '../../test/harness/shaders.mjs';

const { GPUBufferUsage: BUFFER, GPUTextureUsage: TEXTURE, GPUMapMode } = globals;
// On the global object: Dawn crashes if its instance is collected.
globalThis.gpu = create([]);
const openDevice = async (descriptor, options) => (await globalThis.gpu.requestAdapter(options)).requestDevice(descriptor);
const [tincture, device] = await Promise.all([load(), openDevice()]);
after(() => setImmediate(() => process.exit()));

const shader = (/** @type {string} */ path) => compile(join(ROOT, path));
const powers = shader('examples/shaders/powers.comp');

/** @param {ArrayLike<number>} words */
function bufferOf(words) {
  const buffer = device.createBuffer({ size: words.length * 4, usage: BUFFER.STORAGE | BUFFER.COPY_SRC | BUFFER.COPY_DST });
  device.queue.writeBuffer(buffer, 0, Uint32Array.from(words));
  return buffer;
}

/** Submits what `record` records, which must be valid, and gives the words of `buffer`. */
async function wordsAfter(/** @type {GPUBuffer} */ buffer, /** @type {(encoder: GPUCommandEncoder) => void} */ record) {
  device.pushErrorScope('validation');
  const encoder = device.createCommandEncoder();
  record(encoder);
  const copy = device.createBuffer({ size: buffer.size, usage: BUFFER.MAP_READ | BUFFER.COPY_DST });
  encoder.copyBufferToBuffer(buffer, 0, copy, 0, buffer.size);
  device.queue.submit([encoder.finish()]);
  assert.equal((await device.popErrorScope())?.message, undefined);
  await copy.mapAsync(GPUMapMode.READ);
  return [...new Uint32Array(copy.getMappedRange())];
}

test('the examples give their values', () => {
  for (const [example, source, expected] of [
    ['compute.mjs', 'powers.comp', '10 30 70 130 210 310 430 570\n'],
    ['addresses.mjs', 'list.comp', '1 21 321\n'],
  ]) {
    const path = join(BUILD, `${source}.spv`);
    writeFileSync(path, shader(`examples/shaders/${source}`));
    assert.equal(String(execFileSync(process.execPath, [join(ROOT, 'examples', example), path], { stdio: 'pipe' })), expected);
  }
});

test('each dispatch of a pass keeps its own push constants, wherever the bindings went', async () => {
  const spirv = shader('test/webgpu/append.comp');
  const count = 400;
  for (const options of [{}, { pushConstants: 'storage' }, { samplerScheme: 'sampler-first' }, { remap: { '2:5': { group: 0, binding: 1 } } }]) {
    const list = bufferOf(new Uint32Array(count));
    const bindings = (await tincture.createComputePipeline(device, { spirv, options })).bind({ '2:5': [bufferOf([1000]), list], '9:9': list });
    const words = await wordsAfter(list, (encoder) => {
      const pass = encoder.beginComputePass();
      for (let i = 0; i < count; i++) {
        // Those that stop short have zero for the rest.
        bindings.setOn(pass, i % 2 ? Uint32Array.of(i, i * 3) : Uint32Array.of(9, i, i * 3, 1, 77).subarray(1));
        pass.dispatchWorkgroups(1);
      }
      pass.end();
    });
    assert.deepEqual(words, Array.from({ length: count }, (_, i) => 1000 + i * 3 + (i % 2 ? 0 : 1)));
  }
});

test('push constants can be immediate data', async () => {
  const target = targetOf(device, globalThis.gpu.wgslLanguageFeatures);
  const made = await tincture.createComputePipeline(device, { spirv: powers, options: { target, pushConstants: 'immediate' } });
  assert.equal(made.reflection.pipeline.immediateSize, 4);
  const numbers = bufferOf(new Uint32Array(8).fill(2));
  assert.equal((await wordsAfter(numbers, (encoder) => made.bind({ Numbers: numbers }).dispatch(encoder, 1, Uint32Array.of(7))))[0], 21);
});

test('a textured triangle with push constants and a combined sampler gives its pixels', async () => {
  const format = 'rgba8unorm';
  const made = await tincture.createRenderPipeline(device, {
    vertex: { spirv: shader('examples/shaders/triangle.vert') },
    fragment: { spirv: shader('examples/shaders/triangle.frag'), targets: [{ format }, null, { format: 'r8uint' }].values() },
    options: { flipY: true },
  });
  const texture = device.createTexture({ size: [2, 2], format, usage: TEXTURE.TEXTURE_BINDING | TEXTURE.COPY_DST });
  device.queue.writeTexture({ texture }, Uint32Array.of(0xff, 0xff00, 0xff0000, 0xffffff), { bytesPerRow: 8 }, [2, 2]);
  const [canvas, unwritten] = [format, 'r8uint'].map((each) =>
    device.createTexture({ size: [4, 4], format: each, usage: TEXTURE.RENDER_ATTACHMENT | TEXTURE.COPY_SRC }));
  assert.throws(() => made.bind({ '1:0': texture }), { message: "'picture' at 1:0 needs a sampler" });
  assert.throws(() => made.bind({ '1:0': device.createSampler() }), { message: "'picture' at 1:0 needs a texture" });
  const bindings = made.bind({ '1:0': { texture, sampler: device.createSampler() } });
  const buffer = bufferOf(new Uint32Array(256));
  const words = await wordsAfter(buffer, (encoder) => {
    const attach = (each) => each && { view: each.createView(), loadOp: 'clear', storeOp: 'store' };
    const pass = encoder.beginRenderPass({ colorAttachments: [canvas, null, unwritten].map(attach) });
    assert.throws(() => bindings.setOn(pass), /need push constants/);
    for (const look of [[1, 1, 1, 1, 0, 0], [0.2, 0.2, 0.2, 1, 1.5, 1.5]]) {
      bindings.setOn(pass, Float32Array.from(look));
      pass.draw(3);
    }
    pass.end();
    encoder.copyTextureToBuffer({ texture: canvas }, { buffer, bytesPerRow: 256 }, [4, 4]);
  });
  assert.deepEqual([0, 1, 2, 3].map((y) => words.slice(y * 64, y * 64 + 4)),
    [[0xff, 0xff, 0xff00, 0], [0xff, 0xff, 0, 0], [0xff0000, 0, 0, 0], [0, 0, 0, 0x33]]);
});

test('a sampler that is used both ways gets both twins', async () => {
  const made = await tincture.createComputePipeline(device, { spirv: shader('test/webgpu/both_ways.comp') });
  const [depth, color] = ['depth24plus-stencil8', 'r8unorm'].map((format) => device.createTexture({ size: [1, 1], format, usage: TEXTURE.TEXTURE_BINDING }));
  const result = bufferOf([0, 0]);
  const resources = { '0:0': depth, '0:1': color.createView(), '0:2': device.createSampler(), '0:3': result };
  assert.throws(() => made.bind(resources), /'both' at 0:2 needs a comparisonSampler/);
  const both = { sampler: resources['0:2'], comparisonSampler: device.createSampler({ compare: 'greater' }) };
  const words = await wordsAfter(result, (encoder) => made.bind({ ...resources, both }).dispatch(encoder, [1, 1]));
  assert.deepEqual([...new Float32Array(Uint32Array.from(words).buffer)], [1, 3]);
});

test('a filtering sampler has a nearest twin, and resources on one binding go by name', async () => {
  const made = await tincture.createComputePipeline(device, { spirv: shader('test/webgpu/twins.comp') });
  const create = (format, dimension) => device.createTexture({ size: [1, 1], format, dimension, usage: TEXTURE.TEXTURE_BINDING });
  const result = bufferOf([0]);
  const bindings = () => made.bind({
    flat_color: create('r8unorm', '2d'),
    deep_color: create('r8unorm', '3d'),
    '0:1': create('depth16unorm', '2d'),
    '0:2': { sampler: device.createSampler({ magFilter: 'linear' }), nearestSampler: device.createSampler() },
    '0:3': device.createSampler({ compare: 'greater' }),
    '0:4': result,
  });
  assert.deepEqual(await wordsAfter(result, (encoder) => bindings().dispatch(encoder, 1)), [4]);
});

test('a 1D image says that it takes a 2D texture', async () => {
  const made = await tincture.createComputePipeline(device, { spirv: shader('js/test/shaders/one_dimension.comp') });
  const create = (dimension) => device.createTexture({ size: [7], format: 'r8unorm', dimension, usage: TEXTURE.TEXTURE_BINDING });
  const width = bufferOf([0]);
  assert.throws(() => made.bind({ line: create('1d'), '0:1': width }), /'line' at 0:0 needs a 2D texture/);
  assert.deepEqual(await wordsAfter(width, (encoder) => made.bind({ line: create('2d'), '0:1': width }).dispatch(encoder, 1)), [7]);
});

test('an image that is kept in a buffer is copied in and out', async () => {
  const made = await tincture.createComputePipeline(device, { spirv: shader('js/test/shaders/histogram_image.comp') });
  const create = (format, usage) => device.createTexture({ size: [140, 6, 2], mipLevelCount: 2, format, usage });
  assert.throws(() => made.bind({ '1:2': create('r32uint', TEXTURE.STORAGE_BINDING) }), /COPY_SRC \| COPY_DST/);
  assert.throws(() => made.bind({ '1:2': create('r8uint', TEXTURE.COPY_SRC | TEXTURE.COPY_DST) }), /r32uint, not r8uint/);
  const level = { texture: create('r32uint', TEXTURE.COPY_SRC | TEXTURE.COPY_DST), mipLevel: 1 };
  const last = { ...level, origin: [69, 2, 1] };
  device.queue.writeTexture(last, Uint32Array.of(100), {}, [1, 1]);
  const bindings = made.bind({ '1:2': level });
  assert.throws(() => bindings.setOn(device.createCommandEncoder().beginComputePass()), /withImages/);
  const buffer = bufferOf([0]);
  const words = await wordsAfter(buffer, (encoder) => {
    bindings.dispatch(encoder, 1);
    bindings.withImages(encoder, () => [2, 3].forEach((count) => bindings.dispatch(encoder, count)));
    encoder.copyTextureToBuffer(last, { buffer }, [1, 1]);
  });
  assert.deepEqual(words, [160]);
});

test('addresses point into a heap', async () => {
  const spirv = shader('test/webgpu/linked_list.comp');
  const made = await tincture.createComputePipeline(device, { spirv });
  const heap = new Heap(device, 64);
  const first = [1n, 20n, 300n].reduce((next, value) => heap.add(BigUint64Array.of(next, value)), 0n);
  assert.throws(() => heap.add(1), RangeError);
  const sum = bufferOf([0]);
  assert.throws(() => made.bind({ '0:0': sum }), { message: 'the heap needs a buffer' });
  assert.deepEqual(await wordsAfter(sum, (encoder) => made.bind({ '0:0': sum, heap }).dispatch(encoder, 1, BigUint64Array.of(first))), [321]);

  const options = { heaps: 2, heapSlot: { group: 1, binding: 9 } };
  const second = new Heap(device, 64, 1);
  const head = BigUint64Array.of(second.add(BigUint64Array.of(first, 4000n)));
  const both = (await tincture.createComputePipeline(device, { spirv, options })).bind({ '0:0': sum, heap: [heap, second] });
  assert.deepEqual(await wordsAfter(sum, (encoder) => both.dispatch(encoder, 1, head)), [321 + 4321]);
});

test('a variable that is called heap does not take the heap', async () => {
  const path = join(BUILD, 'named_heap.comp');
  const source = readFileSync(join(ROOT, 'test/webgpu/linked_list.comp'), 'utf8');
  writeFileSync(path, source.replace('uint sum; }', 'uint sum; } heap').replace('sum +=', 'heap.sum +='));
  const made = await tincture.createComputePipeline(device, { spirv: compile(path) });
  const [heap, sum] = [new Heap(device, 64), bufferOf([0])];
  const first = BigUint64Array.of(heap.add(BigUint64Array.of(0n, 7n)));
  assert.deepEqual(await wordsAfter(sum, (encoder) => made.bind({ '0:0': sum, heap }).dispatch(encoder, 1, first)), [7]);
});

test('a module with every stage gives only those that the descriptor asks for', async () => {
  const source = String(shader('js/test/shaders/all_stages.spvasm'));
  const assemble = (/** @type {string} */ input) => execFileSync('spirv-as', ['-', '-o', '-'], { input });
  const stagesOf = async (made) => (await made).reflection.entryPoints.map(({ stage }) => stage);
  const spirv = assemble(source);
  const depthStencil = { format: 'depth32float', depthWriteEnabled: true, depthCompare: 'less' };
  const render = (stages) => tincture.createRenderPipeline(device, { depthStencil, ...stages });
  assert.deepEqual(await stagesOf(tincture.createComputePipeline(device, { spirv })), ['compute']);
  assert.deepEqual(await stagesOf(render({ vertex: { spirv } })), ['vertex']);
  assert.deepEqual(await stagesOf(render({ vertex: { spirv }, fragment: { spirv } })), ['vertex', 'fragment']);
  await assert.rejects(render({ vertex: { spirv: assemble(source.replace('"fs"', '"vs"')) } }), /no fragment stage was given/);
});

test('a vertex shader that clips needs no fragment stage, and a stencil attachment no depth test', async () => {
  const vertex = { spirv: shader('test/shaders/pairs/distances.vert') };
  const made = await tincture.createRenderPipeline(device, { vertex, depthStencil: { format: 'stencil8' } });
  assert.match(made.text, /discard/);
  await createPipeline(device, tincture.link(vertex.spirv, null, { target: 'core', depthFormat: 'stencil8' }));
});

test('the sample count comes from the descriptor, and leaves a constant of that name alone', async () => {
  const stages = { vertex: { spirv: shader('examples/shaders/triangle.vert') }, fragment: { spirv: shader('test/webgpu/sample_position.frag') } };
  const [one, four] = await Promise.all([undefined, { count: 4 }].map((multisample) => tincture.createRenderPipeline(device, { ...stages, multisample })));
  assert.doesNotMatch(one.text, /0\.375/);
  assert.match(four.text, /0\.375/);
  assert.match(four.text, /override sample_count: i32 = 16;/);
});

test('the target is read from the device', async () => {
  const spirv = shader('test/webgpu/large_group.comp');
  const lesser = await openDevice({}, { featureLevel: 'compatibility' });
  assert.match((await tincture.createComputePipeline(device, { spirv })).text, /workgroup_size\(32, 8\)/);
  assert.match((await tincture.createComputePipeline(lesser, { spirv })).text, /workgroup_size\(32, 4\)/);
  assert.deepEqual([device, lesser].map((each) => targetOf(each).featureLevel), ['core', 'compatibility']);
  assert.equal(JSON.parse(JSON.stringify(targetOf(lesser))).limits.maxComputeInvocationsPerWorkgroup, 128);
});

test('a failure says whether the translation or the device refused', async () => {
  const vertex = { spirv: shader('js/web/cube/cube.vert') };
  const depthStencil = { format: 'depth32float', depthWriteEnabled: true, depthCompare: 'less' };
  await assert.rejects(tincture.createComputePipeline(device, vertex), /needs a compute shader/);
  await assert.rejects(tincture.createComputePipeline(device, { spirv: powers, constants: { kTerm: 1 } }), /'kTerm'/);
  await tincture.createRenderPipeline(device, { vertex, depthStencil });
  await assert.rejects(tincture.createRenderPipeline(device, { vertex: { ...vertex, buffers: [] }, depthStencil }),
    ({ diagnostics }) => diagnostics.at(-1).code === 'device' && /attribute/i.test(diagnostics.at(-1).message));
});

test('a module that was linked earlier needs no translator', async () => {
  const stored = (/** @type {Uint8Array} */ spirv) => JSON.parse(JSON.stringify(tincture.link(spirv)));
  await createPipeline(device, stored(shader('js/web/examples/histogram.comp')), { constants: { exposure: 2 } });
  await assert.rejects(createPipeline(device, stored(powers), { constants: { 0: 5 } }), /was fixed at 2/);
  await assert.rejects(createPipeline(device, stored(powers), { constants: { other: 5 } }), /no stage uses/);
  await assert.rejects(createPipeline(device, tincture.translate(powers)), /link the module/);
});
