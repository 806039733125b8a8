// Seeded random numbers, the same on every platform.

/** A 32-bit hash of two 32-bit numbers. */
export function mix(a, b) {
  let x = Math.imul(a ^ (a >>> 15), 0x2c1b3c6d) + Math.imul(b + 1, 0x9e3779b1);
  x = Math.imul(x ^ (x >>> 16), 0x21f0aaad);
  x = Math.imul(x ^ (x >>> 15), 0x735a2d97);
  return (x ^ (x >>> 15)) >>> 0;
}

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

const EDGE_WORDS = [0, 1, 2, 31, 32, 255, 0xffff, 0x7fffffff, 0x80000000, 0x80000001, 0xfffffffe, 0xffffffff];

export class Random {
  #seed;
  #count = 0;

  constructor(seed) {
    this.#seed = seed;
  }

  next() {
    return mix(this.#seed, this.#count++);
  }

  /** From `low` to `high`, both included. */
  range(low, high) {
    return low + (this.next() % (high - low + 1));
  }

  chance(probability) {
    return this.next() < probability * 2 ** 32;
  }

  pick(items) {
    return items[this.next() % items.length];
  }

  /** From a list of [weight, item]. */
  weighted(entries) {
    let rest = (this.next() / 2 ** 32) * entries.reduce((sum, [weight]) => sum + weight, 0);
    return entries.find(([weight]) => (rest -= weight) < 0)[1];
  }

  shuffled(items) {
    return items
      .map((item) => [this.next(), item])
      .sort(([a], [b]) => a - b)
      .map(([, item]) => item);
  }

  /** The bits of an integer: small, at an edge, or any. */
  word() {
    return this.pick([this.range(-8, 8) >>> 0, this.pick(EDGE_WORDS), this.next(), this.next()]);
  }
}
