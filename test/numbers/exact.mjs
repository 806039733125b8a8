// Floats as bits, and the exact arithmetic on them that JavaScript lacks.

/** @typedef {{width: bigint, fraction: bigint}} Format */
/** @typedef {{value: bigint, exponent: bigint}} Exact The number value * 2^exponent. */
/** @typedef {'RTE' | 'RTZ' | 'RTP' | 'RTN'} Rounding */

/** @type {Format} */
export const F16 = { width: 16n, fraction: 10n };
/** @type {Format} */
export const F32 = { width: 32n, fraction: 23n };
/** @type {Format} */
export const F64 = { width: 64n, fraction: 52n };

const view = new DataView(new ArrayBuffer(8));

/** @param {Format} format */
export const signOf = ({ width }) => 1n << (width - 1n);
/** @param {Format} format */
export const infinityOf = (format) => signOf(format) - (1n << format.fraction);
/** @param {Format} format */
export const biasOf = ({ width, fraction }) => (1n << (width - fraction - 2n)) - 1n;

/**
 * @param {Format} format
 * @param {bigint} bits
 * @returns {number}
 */
export function decode(format, bits) {
  if (format === F64) {
    view.setBigUint64(0, bits);
    return view.getFloat64(0);
  }
  const size = bits & (signOf(format) - 1n);
  if (size > infinityOf(format)) return NaN;
  const { value, exponent } = split(format, size);
  const magnitude = size === infinityOf(format) ? Infinity : Number(value) * 2 ** Number(exponent);
  return bits & signOf(format) ? -magnitude : magnitude;
}

/**
 * @param {Format} format
 * @param {number} number
 * @param {Rounding} rounding
 * @returns {bigint}
 */
export function encode(format, number, rounding = 'RTE') {
  view.setFloat64(0, number);
  const bits = view.getBigUint64(0);
  if (format === F64) return bits;
  if (Number.isNaN(number)) return infinityOf(format) + 1n;
  if (Number.isFinite(number) && number !== 0) return round(format, split(F64, bits), rounding);
  return (bits >> 63n ? signOf(format) : 0n) | (number === 0 ? 0n : infinityOf(format));
}

/**
 * @param {Format} format
 * @param {bigint} bits Of a finite float.
 * @returns {Exact}
 */
export function split(format, bits) {
  const unit = 1n << format.fraction;
  const field = (bits & (signOf(format) - 1n)) >> format.fraction;
  const size = (bits & (unit - 1n)) + (field ? unit : 0n);
  return { value: bits & signOf(format) ? -size : size, exponent: (field || 1n) - biasOf(format) - format.fraction };
}

/** @param {bigint} size */
export const bitLength = (size) => (size === 0n ? 0n : BigInt(size.toString(2).length));

/**
 * @param {Format} format
 * @param {Exact} exact
 * @param {Rounding} rounding
 * @returns {bigint}
 */
export function round(format, { value, exponent }, rounding = 'RTE') {
  if (value === 0n) return 0n;
  const size = value < 0n ? -value : value;
  const lowest = 1n - biasOf(format) - format.fraction;
  const natural = exponent + bitLength(size) - 1n - format.fraction;
  const last = natural > lowest ? natural : lowest;
  const dropped = last - exponent;
  const kept = size >> dropped;
  const twiceRest = dropped > 0n ? 2n * (size - (kept << dropped)) : 0n;
  const goesOut = rounding === (value < 0n ? 'RTN' : 'RTP');
  const goesUp = twiceRest > 0n && (rounding === 'RTE' ? twiceRest + (kept & 1n) > 1n << dropped : goesOut);
  const bits = ((last - lowest) << format.fraction) + kept + BigInt(goesUp);
  const largest = infinityOf(format) - (rounding === 'RTE' || goesOut ? 0n : 1n);
  return (value < 0n ? signOf(format) : 0n) | (bits < largest ? bits : largest);
}

/**
 * a * b + c, rounded once.
 * @param {Format} format
 * @param {bigint[]} operands
 * @returns {bigint}
 */
export function fusedMultiplyAdd(format, operands) {
  const [a, b, c] = operands.map((bits) => decode(format, bits));
  if (!Number.isFinite(a) || !Number.isFinite(b) || a === 0 || b === 0) return encode(format, a * b + c);
  if (!Number.isFinite(c)) return encode(format, c);
  const [x, y, z] = operands.map((bits) => split(format, bits));
  const productExponent = x.exponent + y.exponent;
  const exponent = productExponent < z.exponent ? productExponent : z.exponent;
  const value = ((x.value * y.value) << (productExponent - exponent)) + (z.value << (z.exponent - exponent));
  return round(format, { value, exponent });
}
