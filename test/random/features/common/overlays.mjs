// Several block types over the same bytes. Each gives an invocation a struct of its own, and all have one stride.
import { times } from '../../random.mjs';
import { Layouts, arrayOf, blockOf, roundUp } from '../../types.mjs';
import { chain } from './places.mjs';
import { layoutOptions } from './scalars.mjs';

/** Gives {structs, stride}. */
export function randomOverlays(program, random) {
  const options = layoutOptions(program, random, true);
  const made = times(random.range(2, 3), () => new Layouts(random, options).struct(1));
  return { structs: made.map(({ type }) => type), stride: roundUp(Math.max(...made.map(({ size }) => size)), 16) };
}

/** A function (f) for the invocation's struct in the variable `id`. For one invocation, it is the block. */
export function overlay(placeOf, id, struct, stride, count, indexOf) {
  if (count === 1) {
    const block = { ...struct, isBlock: true };
    return (f) => placeOf(f, id, block);
  }
  const block = blockOf(arrayOf(struct, count, stride));
  return (f) => chain(f, placeOf(f, id, block), [0, indexOf(f)]);
}
