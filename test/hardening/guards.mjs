// Runs the undefined case of each guard. test/run/harden has those that need only buffers and that WGSL defines alike.
import assert from 'node:assert/strict';

import { FORMATS } from '../differential/formats.mjs';
import { translate } from '../harness/shaders.mjs';
import { Dispatch, original, repeated, run, runOnWords, shader } from './dispatch.mjs';

const ARRAY_BINDING_STRIDE = 30;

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

/** Draws into a target of 2 by 2 words, and gives those and the buffer's. @param {string[]} flags @param {string[]} names */
async function drawWords(flags, names, { points = false } = {}) {
  const dispatch = new Dispatch();
  dispatch.bind(0, 'storage', dispatch.buffer(repeated(4, 0)));
  const target = dispatch.texture({ view: '2d', size: [2, 2, 1], attachment: true, read: true, data: undefined, clear: 9 }, []);
  const [vertex, fragment] = names.map((name) => shader(name, flags));
  const { buffers, textures } = await dispatch.runPass(
    { vertex, fragment, attributes: [], targets: [{ format: FORMATS.r32uint }], samples: 1, points },
    { targets: [target], indices: Uint32Array.of(0, 1, 2), draws: [{ viewport: [0, 0, 2, 2], count: points ? 1 : 3 }] },
  );
  return { pixels: textures[0], words: buffers[0] };
}

/** @type {Record<string, (flags: string[], isNative: boolean) => Promise<void>>} */
export const GUARDS = {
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
    assert.deepEqual(await runOnWords('lanes.comp', flags, [256, ...repeated(32, 9)]), [256, ...repeated(32, 1)]);
  },

  async 'a cluster past the subgroup has a defined sum'(flags, isNative) {
    const values = [5, 3, 9, 4];
    const results = values.flatMap((own, lane) => [lane === 0 ? 5 : 3, isNative ? own : 21]);
    assert.deepEqual(await runOnWords('scans.comp', flags, [...values, ...repeated(8, 0)]), [...values, ...results]);
  },

  async 'the arithmetic in a length is guarded, and a length is at least 1'(flags) {
    const lengthsFor = { 0: [4, 1, 3, 1], 3: [1, 8, 4, 3], 33: [1, 2, 31, 33], '-1': [1, 1, 3, 1] };
    for (const [value, lengths] of Object.entries(lengthsFor)) {
      const dispatch = new Dispatch();
      dispatch.bind(0, 'storage', dispatch.buffer([40, ...repeated(4, 0)]));
      const constants = [{ id: 1, bytes: new Uint8Array(Int32Array.of(Number(value)).buffer) }];
      assert.deepEqual((await dispatch.run({ ...shader('computed-lengths.comp', flags), constants })).buffers[0], [40, ...lengths]);
    }
  },

  async 'a store leaves padding alone'(flags) {
    const column = [0, 0, 0, 7];
    assert.deepEqual(await runOnWords('padding.comp', flags, repeated(72, 7)), [0, 7, 7, 7, ...repeated(17, column).flat()]);
  },

  // No device makes 2^64 turns, so the output is changed to start its counter near the end.
  async 'a loop that never ends is stopped'(flags) {
    const text = String(translate(original('endless.comp'), ['--format=spvasm', ...flags]));
    const turnsFrom = async (low, high) => {
      const code = text
        .replace(/%uint = OpTypeInt 32 0\n/, `$&%first_low = OpConstant %uint ${low}\n%first_high = OpConstant %uint ${high}\n`)
        .replace(/(OpStore %tint_turns_(low|high)) %uint_0\n/g, '$1 %first_$2\n');
      const dispatch = new Dispatch();
      dispatch.bind(0, 'storage', dispatch.buffer([0, 100]));
      return (await dispatch.run({ code, entryPoint: 'main', constants: [] })).buffers[0][0];
    };
    assert.equal(await turnsFrom(2 ** 32 - 16, 2 ** 32 - 2), 2 * 15);
    // The low word alone does not stop it.
    assert.equal(await turnsFrom(2 ** 32 - 16, 2 ** 32 - 3), 100);
  },

  async 'an index into an unsized array of buffers stays within its stated length'(flags, isNative) {
    const dispatch = new Dispatch();
    const elements = [5, 0].map((word) => dispatch.buffer([word]));
    if (isNative) dispatch.bind(0, 'storage', ...elements);
    else elements.forEach((element, index) => dispatch.bind(index * ARRAY_BINDING_STRIDE, 'storage', element));
    assert.deepEqual((await dispatch.run(shader('unsized.comp', [...flags, '--array-length=0:0=2']))).buffers, [[5], [1]]);
  },

  async 'a sample that does not exist reads as zero'(flags, isNative) {
    const dispatch = new Dispatch();
    dispatch.bind(0, 'storage', dispatch.buffer([4, 99, 99]));
    const samples = dispatch.texture({ view: '2d', size: [1, 1, 1], samples: 4, attachment: true, data: undefined, clear: 9 }, []);
    const [vertex, fragment] = ['cover.vert', 'unwritten.frag'].map((name) => shader(name, flags));
    const pipeline = { layout: [], vertex, fragment, attributes: [], targets: [{ format: FORMATS.r32uint }], samples: 4 };
    dispatch.earlierPasses.push({ pipeline, bound: [], targets: [samples], indices: Uint32Array.of(0), draws: [] });
    dispatch.bind(1, isNative ? 'combined' : 'texture', isNative ? { ...samples, sampler: 0 } : samples);
    assert.deepEqual((await dispatch.run(shader('samples.comp', flags))).buffers[0], [4, 9, 0]);
  },

  async 'a discarded fragment writes nothing, and its neighbours keep their derivatives'(flags) {
    assert.deepEqual(await drawWords(flags, ['cover.vert', 'discard.frag']), { pixels: [9, 5, 5, 5], words: [0, 1, 1, 1] });
  },

  async 'an output that was not written is zero'(flags) {
    assert.deepEqual((await drawWords(flags, ['cover.vert', 'unwritten.frag'])).pixels, [0, 5, 0, 5]);
  },

  async 'a depth is clamped'(flags, isNative) {
    const pushed = [...flags, '--push-constants=immediate'];
    assert.deepEqual(await drawDepths([...pushed, '--depth-range-offset=8'], [9, 0, 0.25, 0.75]), [0.25, 0.5, 0.75]);
    if (!isNative) assert.deepEqual(await drawDepths(pushed, [9]), [0, 0.5, 1]);
  },
};

export const WEBGPU_GUARDS = {
  async 'a point without a size covers one pixel'(flags) {
    assert.deepEqual((await drawWords(flags, ['point.vert', 'unwritten.frag'], { points: true })).pixels, [9, 9, 9, 5]);
  },
};
