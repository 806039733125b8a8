// Shows that reflection is enough for a host. Each NAME.vert and NAME.frag (or NAME.vert.spv and NAME.frag.spv) are
// translated separately, and Dawn must create a render pipeline from the two reflections alone, on a device that has
// only the features and limits that they ask for.
// usage: node test/pipelines.mjs [--allow=NAMES] [FOLDER...], by default test/shaders/pairs
import { mkdtempSync, readFileSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import process from 'node:process';
import { parseArgs } from 'node:util';

import { create } from 'webgpu';

import { ROOT } from './harness/environment.mjs';
import { createPipeline, requirementsOf, varyingFlags } from './harness/render_host.mjs';
import { compile, optionsOf, translate } from './harness/shaders.mjs';
import { Tally } from './harness/tally.mjs';

const { values: flags, positionals } = parseArgs({ allowPositionals: true, options: { allow: { type: 'string' } } });
const scratch = mkdtempSync(join(tmpdir(), 'pipelines-'));
// On the global object: Dawn crashes if its instance is collected.
globalThis.gpu = create(['backend=null']);
const devices = new Map();

function findPairs(folder) {
  const entries = readdirSync(folder, { withFileTypes: true });
  const names = entries.map(({ name }) => name).sort();
  const fragmentOf = (name) => name.replace(/\.vert(\.spv)?$/, '.frag$1');
  const own = names.filter((name) => fragmentOf(name) !== name && names.includes(fragmentOf(name)));
  return [
    ...own.map((name) => [join(folder, name), join(folder, fragmentOf(name))]),
    ...entries.filter((entry) => entry.isDirectory()).flatMap(({ name }) => findPairs(join(folder, name))),
  ];
}

function translateStage(path, stage, extraFlags) {
  const isBinary = path.endsWith('.spv');
  const file = join(scratch, 'reflection.json');
  const code = translate(isBinary ? readFileSync(path) : compile(path), [
    '--format=wgsl', '--reflect', file, ...extraFlags,
    ...flags.allow ? [`--allow=${flags.allow}`] : [],
    ...isBinary ? [] : optionsOf(readFileSync(path, 'utf8')),
  ]);
  const entry = JSON.parse(readFileSync(file, 'utf8')).entryPoints.find((each) => each.stage === stage);
  if (!entry) throw new Error(`no ${stage} entry point`);
  return { code: String(code), entry };
}

// A limit that is within the default leaves the default, so most pairs share a device.
async function deviceFor({ requiredFeatures, requiredLimits }) {
  const request = async (descriptor) => {
    const key = JSON.stringify(descriptor);
    if (!devices.has(key)) devices.set(key, await (await globalThis.gpu.requestAdapter()).requestDevice(descriptor));
    return devices.get(key);
  };
  const { limits } = await request({ requiredFeatures: [], requiredLimits: {} });
  const raised = Object.entries(requiredLimits).filter(([name, value]) => !(value <= limits[name]));
  return request({ requiredFeatures, requiredLimits: Object.fromEntries(raised) });
}

async function complaintAbout(vertexPath, fragmentPath) {
  const fragment = translateStage(fragmentPath, 'fragment', []);
  const vertex = translateStage(vertexPath, 'vertex', varyingFlags(fragment.entry));
  const device = await deviceFor(requirementsOf([vertex.entry, fragment.entry]));
  device.pushErrorScope('validation');
  createPipeline(device, vertex, fragment);
  return (await device.popErrorScope())?.message;
}

const tally = new Tally();
for (const pair of (positionals.length > 0 ? positionals : [join(ROOT, 'test', 'shaders', 'pairs')]).flatMap(findPairs)) {
  tally.record(relative('.', pair[0]), await complaintAbout(...pair).catch((error) => error.message));
}
rmSync(scratch, { recursive: true });
tally.finish('pipelines');
process.exit();
