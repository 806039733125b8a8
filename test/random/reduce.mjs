// Shrinks a failing program, and writes it as a case for test/run.
import { generate } from './program.mjs';

/** Leaves out ever smaller runs of parts, for as long as `stillFails(program)`. */
export async function reduce(program, stillFails) {
  const attempt = async (changes) => {
    const smaller = generate({ ...program.recipe, ...changes });
    const fails = await stillFails(smaller);
    if (fails) program = smaller;
    return fails;
  };
  for (let before = Infinity; program.parts.length < before;) {
    before = program.parts.length;
    for (let run = Math.ceil(before / 4); run > 0; run >>= 1) {
      for (let end = program.parts.length; end > 0; end = Math.min(end - run, program.parts.length)) {
        const parts = program.parts.slice(Math.max(0, end - run), end);
        await attempt({ omitted: new Set([...program.recipe.omitted, ...parts]) });
      }
    }
  }
  for (let invocations = 1; invocations < program.recipe.invocations; invocations *= 2) await attempt({ invocations });
  return program;
}

const hex = (bytes) =>
  [...new Uint32Array(bytes.buffer, bytes.byteOffset, bytes.byteLength / 4)].map((word) => word.toString(16));

/** `expected` has the final bytes of each of the program's resources. A case has no images, so those are left out. */
export function asCase({ recipe, dispatch, resources, flags }, assembly, expected) {
  const isUsed = ({ binding, addresses, image, data }) =>
    addresses ?? (data && !image && assembly.includes(`Binding ${binding}`));
  const used = [...resources.entries()].filter(([, resource]) => isUsed(resource));
  const line = (key, { binding }, bytes) => `; ${key} 0:${binding} hex ${hex(bytes).join(' ')}`;
  return [
    `; what: Reduced from random program ${recipe.seed}.`,
    ...flags.map((flag) => `; options: ${flag}`),
    `; dispatch: ${dispatch.join(' ')}`,
    ...used.map(([, buffer]) => line(buffer.type === 'storage' ? 'storage' : 'uniform', buffer, buffer.data)),
    ...used
      .filter(([, { type }]) => type === 'storage')
      .map(([index, buffer]) => line('expect', buffer, expected[index])),
    assembly,
  ].join('\n');
}
