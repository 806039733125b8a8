// Finds the test shaders, compiles them, and runs the command on them.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, readdirSync, renameSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import process from 'node:process';

import { BUILD, TINT } from './environment.mjs';

/** The sources in a folder and below it, in order, or the one that `path` names. */
export function findShaders(path) {
  if (!statSync(path).isDirectory()) return /\.(vert|frag|comp|spvasm)$/.test(path) ? [path] : [];
  return readdirSync(path).sort().flatMap((name) => findShaders(join(path, name)));
}

/** What follows `// key:` or `; key:`, for each such line. */
export function headerLines(source, key) {
  return [...source.matchAll(new RegExp(`^(?://|;) ${key}:(.*)$`, 'gm'))].map(([, rest]) => rest.trim());
}

/** The flags on a source's `options:` lines, or on those with another key. */
export function optionsOf(source, key = 'options') {
  const words = headerLines(source, key).join(' ').match(/"[^"]*"|\S+/g) ?? [];
  return words.map((word) => word.replaceAll('"', ''));
}

/** The flags without those that describe a WebGPU device. Each of these has a value. */
export function withoutTarget(flags) {
  return flags.filter((flag, index) => !flag.startsWith('--target') && !/^--target[^=]*$/.test(flags[index - 1] ?? ''));
}

/** Bytes that the command reads: assembly as it is, and GLSL compiled for Vulkan 1.1 or the `target:` that it names. */
export function compile(path) {
  const source = readFileSync(path);
  if (path.endsWith('.spvasm')) return source;
  const folder = join(BUILD, 'shaders');
  const binary = join(folder, `${basename(path)}.${createHash('sha1').update(source).digest('hex')}.spv`);
  if (!existsSync(binary)) {
    mkdirSync(folder, { recursive: true });
    const [target = 'vulkan1.1'] = headerLines(String(source), 'target');
    const partial = `${binary}.${process.pid}`;
    const { status, stdout, error } = spawnSync('glslangValidator', ['-V', '--target-env', target, path, '-o', partial]);
    if (status !== 0) throw new Error(`glslangValidator: ${error ?? stdout}`);
    renameSync(partial, binary);
  }
  return readFileSync(binary);
}

/** The command's output as bytes. Throws its messages if it fails. */
export function translate(input, flags) {
  const { status, signal, stdout, stderr, error } = spawnSync(TINT, [...flags, '-'], { input, maxBuffer: 1 << 28 });
  if (status !== 0) throw new Error(`${status === 1 ? 'refused' : `crashed (${signal ?? error ?? status})`}: ${stderr}`);
  return stdout;
}

/** Throws unless the command refuses the input with a message that holds `words`. */
export function expectRefusal(input, flags, words) {
  try {
    translate(input, flags);
  } catch (error) {
    if (error.message.startsWith('refused') && error.message.includes(words)) return;
    throw error;
  }
  throw new Error(`translated, but should be refused with: ${words}`);
}
