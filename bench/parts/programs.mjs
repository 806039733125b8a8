// The modules that a report is about, and the translators that it compares.
//
// A peer is another translator. `PEER IN.spv -` prints WGSL, and `PEER --bench FILE...` what tincture_timing does.
import { spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import process from 'node:process';

import { BUILD } from '../../test/harness/environment.mjs';

// The harness asks for these checks, which no user pays for.
delete process.env.TINCTURE_VERIFY_PASSES;

export const OUR_TIMING = JSON.stringify(join(BUILD, 'tincture_timing'));

/** The .spv files in a folder and below it, in order. @param {string} path @returns {string[]} */
export function findModules(path) {
  if (!statSync(path).isDirectory()) return path.endsWith('.spv') ? [path] : [];
  return readdirSync(path).sort().flatMap((name) => findModules(join(path, name)));
}

/**
 * Runs a command line of the shell with more arguments.
 * @param {string} command @param {string[]} args @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export const runWith = (command, args, options) =>
  spawnSync('sh', ['-c', `${command} "$@"`, 'sh', ...args], { encoding: 'utf8', maxBuffer: 1 << 28, ...options });

/** Undefined if the peer refuses. @param {string} peer @param {string} path @returns {string | undefined} */
export function peerWgsl(peer, path) {
  const { status, stdout, stderr } = runWith(peer, [path, '-']);
  if (status === 126 || status === 127) throw new Error(stderr);
  return status === 0 ? stdout : undefined;
}
