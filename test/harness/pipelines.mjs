// Finds the shaders that make up pipelines, and links them.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { TINT } from './environment.mjs';
import { compile, headerLines, optionsOf } from './shaders.mjs';

/**
 * @typedef {object} Program
 * @property {string} path Of its first stage.
 * @property {Buffer[]} stages A vertex and a fragment shader, or one other shader, as SPIR-V.
 * @property {string[]} flags From the `options:` and `link-options:` lines of the first stage's source.
 * @property {(key: string) => string[]} header The rest of that source's lines that start with `key:`.
 */

/** @param {string[]} paths */
function loadProgram(paths) {
  const isBinary = paths[0].endsWith('.spv');
  const source = isBinary ? '' : readFileSync(paths[0], 'utf8');
  return {
    path: paths[0],
    stages: paths.map((path) => (isBinary ? readFileSync(path) : compile(path))),
    flags: [...optionsOf(source), ...optionsOf(source, 'link-options')],
    header: (key) => headerLines(source, key),
  };
}

/**
 * Each NAME.vert with its NAME.frag, and each NAME.comp, in a folder and below it. So for binaries, where any module
 * that is no NAME.vert.spv or NAME.frag.spv stands alone. A path may also name the first stage.
 * @param {string} path
 * @returns {Generator<Program>}
 */
export function* findPrograms(path) {
  if (statSync(path).isDirectory()) {
    for (const name of readdirSync(path).sort()) yield* findPrograms(join(path, name));
    return;
  }
  // A source that lies beside its binary is left out.
  if (!path.endsWith('.spv') && [`${path}.spv`, path.replace(/\.\w+$/, '.spv')].some(existsSync)) return;
  const fragment = path.replace(/\.vert(\.spv)?$/, '.frag$1');
  if (fragment !== path) {
    if (existsSync(fragment)) yield loadProgram([path, fragment]);
  } else if (/\.(comp|spv)$/.test(path) && !path.endsWith('.frag.spv')) {
    yield loadProgram([path]);
  }
}

/**
 * Runs `tint --link`. Throws if it crashes.
 * @param {Program} program
 * @param {string[]} flags
 * @returns {{code: string, reflection: object} | {refusal: string}}
 */
export function link({ stages, flags: own }, flags) {
  const scratch = mkdtempSync(join(tmpdir(), 'tincture-link-'));
  try {
    const inputs = stages.map((_, index) => join(scratch, `${index}.spv`));
    inputs.forEach((input, index) => writeFileSync(input, stages[index]));
    const json = join(scratch, 'reflection.json');
    const { status, signal, stdout, stderr, error } = spawnSync(
      TINT,
      ['--link', ...inputs, '--quiet', '--reflect', json, ...own, ...flags],
      { encoding: 'utf8', maxBuffer: 1 << 28 },
    );
    if (status === 1 && !stderr.includes('internal error')) return { refusal: /error: (.*)/.exec(stderr)?.[1] ?? stderr };
    if (status !== 0) throw new Error(`tint crashed (${signal ?? error ?? status}): ${stderr}`);
    return { code: stdout, reflection: JSON.parse(readFileSync(json, 'utf8')) };
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
