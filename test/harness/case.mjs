// The header of a runnable case, whose comments say how to run it and what it must compute. See test/README.md.
import { headerLines } from './shaders.mjs';

const view = new DataView(new ArrayBuffer(4));

function floatBits(value) {
  view.setFloat32(0, value);
  return view.getUint32(0);
}

function bitsFloat(word) {
  view.setUint32(0, word);
  return view.getFloat32(0);
}

const FLOAT_WORDS = { inf: Infinity, '-inf': -Infinity, nan: NaN };
const TYPES = {
  u32: { encode: (text) => Number(text) >>> 0, show: String },
  i32: { encode: (text) => Number(text) >>> 0, show: (word) => word | 0 },
  hex: { encode: (text) => parseInt(text, 16) >>> 0, show: (word) => `0x${word.toString(16)}` },
  f32: { encode: (text) => floatBits(FLOAT_WORDS[text.toLowerCase()] ?? Number(text)), show: bitsFloat },
};

function isWellFormed(type, text) {
  if (type === 'hex') return /^(0x)?[\da-f]+$/i.test(text);
  return text.toLowerCase() in FLOAT_WORDS || !Number.isNaN(Number(text));
}

function parseValues(tokens) {
  const values = [];
  let type = 'u32';
  for (const token of tokens) {
    if (token in TYPES || token === 'addr') {
      type = token;
      continue;
    }
    if (type === 'addr') {
      const [low, high] = parseValues([token, '0']);
      values.push({ ...low, startsAddress: true }, high);
      continue;
    }
    const [text, count = '1'] = token.split('*');
    if (text !== '_' && !isWellFormed(type, text)) throw new Error(`'${token}' is not a ${type}`);
    for (let i = 0; i < Number(count); i++) values.push(text === '_' ? null : { type, word: TYPES[type].encode(text) });
  }
  return values;
}

export function parseCase(source) {
  const [dispatch = '1 1 1'] = headerLines(source, 'dispatch');
  const result = { dispatch: dispatch.split(/\s+/).map(Number), buffers: [], expects: [] };
  for (const [, key, group, binding, rest] of source.matchAll(/^(?:\/\/|;)\s*(storage|uniform|expect) (\d+):(\d+)(.*)$/gm)) {
    const slot = { group: Number(group), binding: Number(binding) };
    const values = parseValues(rest.trim().split(/\s+/));
    if (key === 'expect') {
      result.expects.push({ ...slot, values });
      continue;
    }
    const words = values.map(({ word }) => word);
    while (key === 'uniform' && words.length % 4 !== 0) words.push(0);
    const addresses = values.flatMap(({ startsAddress }, index) => (startsAddress ? [4 * index] : []));
    result.buffers.push({ ...slot, type: key, data: new Uint32Array(words), addresses });
  }
  if (result.expects.length === 0) throw new Error('the case has no `expect` line');
  return result;
}

function matches({ type, word }, got) {
  if (word === got) return true;
  if (type !== 'f32' || got === undefined) return false;
  const [want, have] = [bitsFloat(word), bitsFloat(got)];
  if (!Number.isFinite(want)) return Number.isNaN(want) && Number.isNaN(have);
  return Math.abs(want - have) <= (want === 0 ? 1e-6 : 1e-4 * Math.abs(want));
}

/** Throws at the first word that differs. `after` has the bytes of each of the case's buffers. */
export function checkCase({ buffers, expects }, after) {
  for (const { group, binding, values } of expects) {
    const bytes = after[buffers.findIndex((buffer) => buffer.group === group && buffer.binding === binding)] ?? [];
    const words = new Uint32Array(Uint8Array.from(bytes).buffer);
    const index = values.findIndex((value, at) => value && !matches(value, words[at]));
    if (index < 0) continue;
    const { show } = TYPES[values[index].type];
    const got = index < words.length ? show(words[index]) : 'no such word';
    throw new Error(`buffer ${group}:${binding} word ${index}: expected ${show(values[index].word)}, got ${got}`);
  }
}
