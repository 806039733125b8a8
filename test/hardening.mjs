// Runs what Vulkan leaves undefined, on a device with robust access turned off, and expects the defined result with
// both interfaces. test/run/harden has the cases that need only buffers and that WGSL defines alike.
// usage: node test/hardening.mjs
import assert from 'node:assert/strict';
import { join } from 'node:path';
import process from 'node:process';

import { FORMATS } from './differential/formats.mjs';
import { openWorkers } from './differential/workers.mjs';
import { BUILD, ROOT } from './harness/environment.mjs';
import { compile, translate } from './harness/shaders.mjs';
import { Tally } from './harness/tally.mjs';

process.env.TINCTURE_NO_ROBUST_ACCESS = '1';
const workers = openWorkers(BUILD);

const GUARD = 0xdead0000;
const GUARD_WORDS = 1024;
const ARRAY_BINDING_STRIDE = 30;

/** @typedef {{binding: number, kind: string, elements: object[]}} Binding */

/** @param {Uint8Array} bytes */
const wordsOf = (bytes) => [...new Uint32Array(Uint8Array.from(bytes).buffer)];
/** @param {number} count @param {number} word */
const repeated = (count, word) => Array(count).fill(word);

/** @param {string} name @param {string[]} flags */
function shader(name, flags) {
  const code = translate(compile(join(ROOT, 'test/hardening', name)), ['--format=spirv', '--validate', ...flags]);
  return { code, entryPoint: 'main', constants: [] };
}

/** @param {object} job */
async function run(job) {
  const result = await workers.vulkan.run({ buffers: [], textures: [], samplers: [], ...job });
  if (result.error) throw new Error(result.error);
  return result;
}

/** Gathers the resources of a dispatch. Each buffer is bound in the middle of guard bytes. */
class Dispatch {
  buffers = [];
  textures = [];
  /** @type {Binding[]} */
  bindings = [];

  /** @param {number[]} words */
  buffer(words) {
    const guard = repeated(GUARD_WORDS, GUARD);
    const buffer = this.buffers.push({ data: Uint32Array.from([...guard, ...words, ...guard]), read: true }) - 1;
    return { buffer, offset: 4 * GUARD_WORDS, size: 4 * words.length };
  }

  /** @param {object} texture @param {number[]} texels */
  texture(texture, texels) {
    return { texture: this.textures.push({ format: FORMATS.r32uint, data: Uint32Array.from(texels), ...texture }) - 1 };
  }

  /** @param {number} binding @param {string} kind @param {...object} elements */
  bind(binding, kind, ...elements) {
    this.bindings.push({ binding, kind, elements });
  }

  /** Gives the words inside each buffer, and fails if any guard byte changed. @param {object} compute */
  async run(compute) {
    const layout = this.bindings.map(({ binding, kind, elements }) => ({ group: 0, binding, kind, count: elements.length }));
    const nearest = { magFilter: 'nearest', minFilter: 'nearest', mipmapFilter: 'nearest' };
    const { buffers, textures } = await run({
      buffers: this.buffers,
      textures: this.textures,
      samplers: [{ ...nearest, addressModeU: 'repeat', addressModeV: 'repeat', addressModeW: 'repeat' }],
      passes: [{ pipeline: { layout, compute }, bound: this.bindings.map(({ elements }) => elements), dispatch: [1, 1, 1] }],
    });
    const inside = buffers.map(wordsOf).map((words, index) => {
      const guards = [...words.slice(0, GUARD_WORDS), ...words.slice(-GUARD_WORDS)];
      assert(guards.every((word) => word === GUARD), `guard bytes of buffer ${index} changed`);
      return words.slice(GUARD_WORDS, -GUARD_WORDS);
    });
    return { buffers: inside, textures: textures.map((bytes) => bytes && wordsOf(bytes)) };
  }
}

/** Runs a shader that has one buffer. @param {string} name @param {string[]} flags @param {number[]} words */
async function runOnWords(name, flags, words) {
  const dispatch = new Dispatch();
  dispatch.bind(0, 'storage', dispatch.buffer(words));
  return (await dispatch.run(shader(name, flags))).buffers[0];
}

/** The depths of three pixels. @param {string[]} flags @param {number[]} floats */
async function drawDepths(flags, floats) {
  const pushConstants = new Uint8Array(Float32Array.from(floats).buffer);
  const [vertex, fragment] = ['cover.vert', 'depth.frag'].map((name) => shader(name, flags));
  const format = FORMATS.depth32float;
  const pipeline = { layout: [], pushConstantBytes: pushConstants.length, vertex, fragment, attributes: [], targets: [], depth: { format }, samples: 1 };
  const draws = [{ viewport: [0, 0, 3, 1], count: 3 }];
  const { textures } = await run({
    textures: [{ format, view: '2d', size: [3, 1, 1], attachment: true, clear: 0.125, read: true }],
    passes: [{ pipeline, bound: [], pushConstants, targets: [], depth: 0, indices: Uint32Array.of(0, 1, 2), draws }],
  });
  return [...new Float32Array(Uint8Array.from(textures[0]).buffer)];
}

/** @type {Record<string, (flags: string[], isNative: boolean) => Promise<void>>} */
const CHECKS = {
  async 'no index reads or writes guard bytes'(flags, isNative) {
    const wild = [-(2 ** 31), -200, -9, -2, -1, 2, 3, 4, 5, 9, 17, 40, 200, 2 ** 30, 2 ** 30 + 5, 2 ** 31 - 1];
    const dispatch = new Dispatch();
    const zeros = (count) => dispatch.buffer(repeated(count, 0));
    dispatch.bind(7, 'storage', zeros(1));
    dispatch.bind(0, 'storage', dispatch.buffer(wild.map((index) => index >>> 0)));
    Object.entries({ 1: 76, 2: 3, 3: 48, 5: 16 }).forEach(([binding, count]) => dispatch.bind(Number(binding), 'storage', zeros(count)));
    dispatch.bind(6, 'uniform', zeros(8));
    if (isNative) dispatch.bind(4, 'storage', zeros(4), zeros(4));
    else for (const binding of [4, 4 + ARRAY_BINDING_STRIDE]) dispatch.bind(binding, 'storage', zeros(4));
    const [[seen]] = (await dispatch.run(shader('every-index.comp', flags))).buffers;
    assert(seen !== 0 && seen < 256, `it read 0x${seen.toString(16)}`);
  },

  async 'without robustness an index does reach guard bytes'(flags) {
    assert.deepEqual(await runOnWords('one-index.comp', flags, [0, 0]), [0, 1]);
    await assert.rejects(runOnWords('one-index.comp', [...flags, '--disable-robustness'], [0, 0]), /guard bytes/);
  },

  async 'a texel that does not exist reads as zero and is not written'(flags, isNative) {
    const dispatch = new Dispatch();
    const texels = [11, 12, 13, 14, 15, 16, 17, 18];
    dispatch.bind(0, 'storage', dispatch.buffer([2, ...repeated(8, 99)]));
    const row = dispatch.buffer([21, 22]);
    if (isNative) dispatch.bind(3, 'storage-texels', { ...row, format: FORMATS.r32uint });
    else dispatch.bind(3, 'storage', row);
    const image = dispatch.texture({ view: '2d-array', size: [2, 2, 2], storage: true, read: true }, texels);
    const imageBuffer = [2, 2, 2, 8, 2, ...repeated(59, 0), ...texels];
    if (isNative) dispatch.bind(1, 'storage-texture', image);
    else dispatch.bind(1, 'storage', dispatch.buffer(imageBuffer));
    const levels = dispatch.texture({ view: '2d', size: [2, 2, 1], levels: 2 }, [31, 32, 33, 34, 35]);
    dispatch.bind(2, isNative ? 'combined' : 'texture', isNative ? { ...levels, sampler: 0 } : levels);
    const { buffers, textures } = await dispatch.run(shader('texels.comp', flags));
    // With WebGPU's interface a texel buffer is an array, so its index is clamped.
    assert.deepEqual(buffers[0], [2, 0, 0, 0, 0, 1, isNative ? 0 : 22, 0, 18]);
    assert.deepEqual(buffers[1], [21, isNative ? 22 : 1]);
    assert.deepEqual(isNative ? textures[0] : buffers[2].slice(-8), texels);
  },

  async 'a lane past the subgroup is one of its own'(flags) {
    assert.deepEqual(await runOnWords('lanes.comp', flags, [256, ...repeated(20, 9)]), [256, ...repeated(20, 1)]);
  },

  async 'a store leaves padding alone'(flags) {
    const column = [0, 0, 0, 7];
    assert.deepEqual(await runOnWords('padding.comp', flags, repeated(36, 7)), [0, 7, 7, 7, ...repeated(8, column).flat()]);
  },

  async 'a depth is clamped'(flags, isNative) {
    const pushed = [...flags, '--push-constants=immediate'];
    assert.deepEqual(await drawDepths([...pushed, '--depth-range-offset=8'], [9, 0, 0.25, 0.75]), [0.25, 0.5, 0.75]);
    if (!isNative) assert.deepEqual(await drawDepths(pushed, [9]), [0, 0.5, 1]);
  },
};

const tally = new Tally();
for (const [name, check] of Object.entries(CHECKS)) {
  for (const kind of ['webgpu', 'native']) {
    const complaint = await check([`--interface=${kind}`], kind === 'native').then(() => '', (error) => error.message);
    tally.record(`${name} (${kind})`, complaint);
  }
}
workers.close();
tally.finish('hardening');
