// How numbers lie in memory, and when two words of output count as the same.

/** What a variant of the module puts where the shader sets nothing. Half floats hold it exactly. */
export const JUNK = 1232;

const RELATIVE_TOLERANCE = 1e-4;
const ABSOLUTE_TOLERANCE = 1e-6;
const HALF_TOLERANCE = 2 ** -9; // Two units in the last place.
const SMALLEST_NORMAL_HALF = 2 ** -14;
const DOUBLE_TOLERANCE = 1e-11;

const float = new Float32Array(1);
const floatWord = new Uint32Array(float.buffer);

export function floatBits(value) {
  float[0] = value;
  return floatWord[0];
}

export function floatOf(bits) {
  floatWord[0] = bits;
  return float[0];
}

const double = new Float64Array(1);
const doubleWords = new Uint32Array(double.buffer);

export function doubleBits(value) {
  double[0] = value;
  return [...doubleWords];
}

function doubleOf(low, high) {
  doubleWords.set([low, high]);
  return double[0];
}

/** Truncates, and flushes what is too small for a normal half. */
export function halfBits(value) {
  const bits = floatBits(value);
  const magnitude = Math.abs(value) < SMALLEST_NORMAL_HALF ? 0 : ((bits & 0x7fffffff) >>> 13) - (112 << 10);
  return ((bits >>> 16) & 0x8000) | magnitude;
}

function halfOf(bits) {
  const exponent = (bits >>> 10) & 31;
  const fraction = (bits & 1023) / 1024;
  if (exponent === 31) return NaN;
  return (
    (bits & 0x8000 ? -1 : 1) *
    (exponent === 0 ? fraction * SMALLEST_NORMAL_HALF : (1 + fraction) * 2 ** (exponent - 15))
  );
}

// WGSL promises nothing where a result would be infinite or NaN, so such a reference value asks for nothing.
const near = (expected, actual, relative, absolute) =>
  !Number.isFinite(expected) || Math.abs(expected - actual) <= relative * Math.abs(expected) + absolute;

const fields = (bits, signed) => (word) =>
  Array.from({ length: 32 / bits }, (_, i) =>
    signed ? (word << (32 - bits * (i + 1))) >> (32 - bits) : (word >>> (bits * i)) & (2 ** bits - 1),
  );
const normalized = (bits, signed) => ({ values: fields(bits, signed), close: (a, b) => Math.abs(a - b) <= 1 });

const packed = (...widths) => ({
  values: (word) => widths.map((bits, i) => (word >>> widths.slice(0, i).reduce((a, b) => a + b, 0)) & (2 ** bits - 1)),
  close: (a, b) => Math.abs(a - b) <= 1,
});
const closeDoubles = (a, b) => near(a, b, DOUBLE_TOLERANCE, DOUBLE_TOLERANCE / 100);

const KINDS = {
  exact: { values: (word) => [word], close: (a, b) => a === b },
  ignored: { values: () => [], close: () => true },
  float32: { values: (word) => [floatOf(word)], close: (a, b) => near(a, b, RELATIVE_TOLERANCE, ABSOLUTE_TOLERANCE) },
  float16: {
    values: (word) => fields(16, false)(word).map(halfOf),
    close: (a, b) => near(a, b, HALF_TOLERANCE, SMALLEST_NORMAL_HALF),
  },
  float64Low: { values: (word, at, words) => [doubleOf(word, words[at + 1])], close: closeDoubles },
  float64High: { values: (word, at, words) => [doubleOf(words[at - 1], word)], close: closeDoubles },
  rgb10a2unorm: packed(10, 10, 10, 2),
  rg11b10ufloat: packed(11, 11, 10),
  unorm8: normalized(8, false),
  snorm8: normalized(8, true),
  unorm16: normalized(16, false),
  snorm16: normalized(16, true),
};

/** Each kind of 32-bit word: the numbers in it, and whether a number is close enough to the expected one. */
export const WORD_KINDS = Object.values(KINDS);
export const Word = Object.fromEntries(Object.keys(KINDS).map((name, index) => [name, index]));
export const wordOfLane = (lane) => Word[lane] ?? Word.exact;

const scrambled = (value) => Math.imul(floatBits(value), 0x9e3779b1);
const TOP_EXPONENT_BITS = (1 << 10) | (1 << 21) | (1 << 31);

const WRITERS = {
  rgb10a2unorm: (view, at, value) => view.setUint32(at, scrambled(value), true),
  rg11b10ufloat: (view, at, value) => view.setUint32(at, scrambled(value) & ~TOP_EXPONENT_BITS, true),
  float16: (view, at, value) => view.setUint16(at, halfBits(value), true),
  float32: (view, at, value) => view.setFloat32(at, value, true),
  float64: (view, at, value) => view.setFloat64(at, value, true),
  unorm8: (view, at, value) => view.setUint8(at, Math.abs(value % 1) * 255),
  snorm8: (view, at, value) => view.setInt8(at, (value % 1) * 127),
  unorm16: (view, at, value) => view.setUint16(at, Math.abs(value % 1) * 65535, true),
  snorm16: (view, at, value) => view.setInt16(at, (value % 1) * 32767, true),
  int8: (view, at, value) => view.setUint8(at, value),
  int16: (view, at, value) => view.setUint16(at, value, true),
  int32: (view, at, value) => view.setUint32(at, value, true),
  int64: (view, at, value) => view.setBigInt64(at, BigInt(value) * (value > 0xffff ? 0x10001n : 1n), true),
};

/** A lane is an encoding and a width, such as "uint16". Gives a function (DataView, offset, number). */
export const laneWriter = (lane) => WRITERS[lane.replace(/^[su]int/, 'int')];
export const isIntegerLane = (lane) => lane.includes('int');
