// Seeded operands, three at a time, as bits. Uniform bits seldom tie, cancel or underflow, so most are shaped to.
import { F32, F64, biasOf, decode, encode, infinityOf, signOf } from './exact.mjs';

/** @typedef {import('./exact.mjs').Format} Format */
/** @typedef {import('../random/random.mjs').Random} Random */

/** @param {Random} random @param {bigint} width */
const anyBits = (random, width) => BigInt.asUintN(Number(width), (BigInt(random.next()) << 32n) | BigInt(random.next()));

/** @param {Random} random @param {bigint} width */
function patternedBits(random, width) {
  const ones = () => (1n << BigInt(random.range(0, Number(width)))) - 1n;
  switch (random.range(0, 4)) {
    case 0:
      return ones() ^ ones();
    case 1:
      return anyBits(random, width) & ones();
    case 2:
      return anyBits(random, width) & ~ones();
    case 3:
      return anyBits(random, width) | ones();
    default:
      return anyBits(random, width);
  }
}

/** @param {Format} format */
function edgesOf(format) {
  const unit = 1n << format.fraction;
  const one = biasOf(format) * unit;
  const infinity = infinityOf(format);
  const sizes = [0n, 1n, unit - 1n, unit, one - unit, one - 1n, one, one + 1n, infinity - 1n, infinity, infinity + unit / 2n];
  return sizes.flatMap((size) => [size, size | signOf(format)]);
}

/** @param {Random} random @param {Format} format @param {number} field The biased exponent to stay near. */
function floatNear(random, format, field) {
  const spread = random.pick([1, 3, Number(format.fraction) + 12]);
  const near = Math.min(Math.max(field + random.range(-spread, spread), 0), 2 * Number(biasOf(format)));
  return (random.chance(0.5) ? signOf(format) : 0n) | (BigInt(near) << format.fraction) | patternedBits(random, format.fraction);
}

/**
 * The first operands pair each edge with each.
 * @param {Format} format
 * @returns {(random: Random, index: number) => bigint[]}
 */
export function floats(format) {
  const edges = edgesOf(format);
  const bias = Number(biasOf(format));
  // Where sums overflow, products underflow, and narrower floats do either.
  const fields = [0, bias >> 1, bias, bias, bias, bias + 30, (3 * bias) >> 1, 2 * bias];
  if (format === F64) fields.push(bias - 135, bias + 127);
  if (format === F64 || format === F32) fields.push(bias - 20, bias + 15);
  return (random, index) => {
    if (index < edges.length ** 2) return [edges[index % edges.length], edges[Math.floor(index / edges.length)], random.pick(edges)];
    const field = random.pick(fields);
    const operands = [0, 1, 2].map(() => {
      if (random.chance(0.03)) return random.pick(edges);
      return random.chance(0.1) ? anyBits(random, format.width) : floatNear(random, format, random.chance(0.7) ? field : random.pick(fields));
    });
    const [a, b, c] = operands.map((bits) => decode(format, bits));
    const near = (number) => BigInt.asUintN(Number(format.width), encode(format, number) + BigInt(random.range(-1, 1)));
    const relation = random.range(0, 11);
    if (relation === 0) operands[1] = near(random.pick([a, -a]));
    if (relation === 1) operands[2] = near(-a * b);
    if (relation === 2) operands[0] = near(b * c);
    if (relation === 3) operands[0] = near(b * b);
    return operands;
  };
}

/**
 * @param {Random} random
 * @returns {bigint[]}
 */
export function integers(random) {
  const operands = [0, 1, 2].map(() => {
    const bits = patternedBits(random, 64n) >> BigInt(random.pick([0, 0, 32, random.range(0, 63)]));
    return random.chance(0.15) ? -bits : bits;
  });
  // A dividend next to a multiple of the divisor.
  if (random.chance(0.25) && operands[1] > 0n) operands[0] -= (operands[0] % operands[1]) + BigInt(random.range(0, 1));
  return operands.map((bits) => BigInt.asUintN(64, bits));
}
