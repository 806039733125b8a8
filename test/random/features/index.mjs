// The features that WebGPU lacks. Each is a function (program, random) that gives:
//
//   statements           [weight, generate(f)] for a Body `f`
//   types?               for the program's phis, variables, parameters and results
//   start?, end?         (f), run at those ends of the entry point
//   modes?, flags?       execution modes; flags for the translator
//   isOnEveryDriver?     its code is the same in a twin
//   isNewerThanTools?    spirv-val and spirv-opt may not know it
//   isInvalidForVulkan?  SPIR-V has it, but no validator or driver takes it
//
// A feature is called again for the twin, with `program.isTwin`. It must then make the same draws, put values of the
// same types in scope, and compute the same with 32-bit numbers and one buffer of words (common/arena.mjs).
import { Random, mix } from '../random.mjs';
import { addresses } from './addresses.mjs';
import { atomics } from './atomics.mjs';
import { bindings } from './bindings.mjs';
import { derivatives } from './derivatives.mjs';
import { doubles } from './doubles.mjs';
import { images } from './images.mjs';
import { pointers, untyped } from './pointers.mjs';
import { workgroup } from './workgroup.mjs';

const FEATURES = { doubles, addresses, pointers, untyped, images, workgroup, derivatives, bindings, atomics };

/** Each program goes without some statements, since one use of a variable can decide how all others are lowered. */
export function makeFeature(name, program, random) {
  const swarm = new Random(random.next());
  const feature = FEATURES[name](program, random);
  const share = swarm.pick([0.4, 0.8, 1]);
  const statements = swarm.shuffled(feature.statements).slice(0, Math.ceil(share * feature.statements.length));
  return { ...feature, statements, types: swarm.chance(share) ? feature.types : [] };
}

// These would take the same bindings, or more than a device has.
const CLASHES = [
  ['pointers', 'untyped'],
  ['images', 'bindings'],
  ['addresses', 'bindings'],
];

// A quad's invocations must find the same data, which no other feature gives them.
function canMix(names) {
  if (names.includes('derivatives')) return names.length === 1;
  return !CLASHES.some((pair) => pair.every((name) => names.includes(name)));
}

/** The features of one seed. `choice` is "none", "each" (one, in turn), "mixed" (any three), or names with commas. */
export function featuresOf(choice, seed) {
  const all = Object.keys(FEATURES);
  if (choice === 'none') return [];
  if (choice === 'each') return [all[seed % all.length]];
  for (const random = new Random(mix(seed, all.length)); choice === 'mixed';) {
    const names = random.shuffled(all).slice(0, 3);
    if (canMix(names)) return names;
  }
  const names = choice.split(',');
  if (!names.every((name) => all.includes(name))) throw new Error(`the features are ${all.join(', ')}`);
  if (!canMix(names)) throw new Error(`${choice} cannot be in one program`);
  return names;
}
