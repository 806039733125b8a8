// Shows that reflection is enough for a host. Each pipeline is linked for core and for compatibility mode, and Dawn
// must create it by the code in docs/porting.md, on a device with that level's default limits and no feature.
// A pair with an `apart:` line must also make a pipeline when its stages are translated by themselves.
// usage: node test/pipelines.mjs [--allow=NAMES] [--targets core,compat] [--min PERCENT] [PATH...]
// With --min, refusals that name a limit or a feature are counted, and only the share that is created must be met.
import { execSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join, relative } from 'node:path';
import process from 'node:process';
import { parseArgs } from 'node:util';

import { create } from 'webgpu';

import { BUILD, ROOT } from './harness/environment.mjs';
import { findPrograms, link } from './harness/pipelines.mjs';
import { createPipeline as createFromStages, varyingFlags } from './harness/render_host.mjs';
import { compile, translate } from './harness/shaders.mjs';
import { Tally } from './harness/tally.mjs';

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { allow: { type: 'string' }, targets: { type: 'string', default: 'core,compat' }, min: { type: 'string' } },
});
const FEATURE_LEVELS = { core: 'core', compat: 'compatibility' };
const NAMES_LIMIT_OR_FEATURE = /needs a max\w+ of \d+|needs? the (WGSL language )?feature [\w-]+|WGSL's limit is/;

const guide = readFileSync(join(ROOT, 'docs/porting.md'), 'utf8');
const example = (language) => new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 's').exec(guide)[1];
const { createPipeline } = await import(`data:text/javascript,${encodeURIComponent(example('js'))}`);

// On the global object: Dawn crashes if its instance is collected.
globalThis.gpu = create(['backend=null']);

async function openDevice(target) {
  const device = await (await globalThis.gpu.requestAdapter({ featureLevel: FEATURE_LEVELS[target] })).requestDevice();
  if (device.features.has('core-features-and-limits') !== (target === 'core')) throw new Error(`no ${target} device`);
  return device;
}

async function complaintOf(device, action) {
  device.pushErrorScope('validation');
  action();
  return (await device.popErrorScope())?.message;
}

function createLinked(device, code, { entryPoints, pipeline }) {
  const attributes = (pipeline.vertex?.attributes ?? []).map((each, index) => ({ ...each, offset: 16 * index }));
  const buffers = [{ arrayStride: 16 * attributes.length, stepMode: pipeline.pointsAsQuads?.stepMode, attributes }];
  const required = entryPoints.flatMap(({ overrides }) => overrides).filter((each) => each.required);
  // A render pipeline needs one attachment at least.
  const depthStencil = pipeline.fragment?.targets.some(Boolean) ? undefined : { format: 'depth32float' };
  const constants = Object.fromEntries(required.map(({ key }) => [key, 1]));
  return complaintOf(device, () => createPipeline(device, code, { depthStencil, ...pipeline }, { buffers, constants }));
}

function createApart(device, { stages }) {
  const translateStage = (input, options) => ({
    code: String(translate(input, options)),
    entry: JSON.parse(translate(input, [...options, '--format=none', '--reflect=-'])).entryPoints[0],
  });
  const fragment = translateStage(stages[1], []);
  return complaintOf(device, () =>
    createFromStages(device, translateStage(stages[0], varyingFlags(fragment.entry)), fragment),
  );
}

async function followGuide(device) {
  const folder = mkdtempSync(join(tmpdir(), 'tincture-porting-'));
  try {
    for (const stage of ['vert', 'frag']) {
      writeFileSync(join(folder, `mesh.${stage}.spv`), compile(join(ROOT, `test/shaders/pairs/lit.${stage}`)));
    }
    execSync(example('sh'), { cwd: folder, env: { ...process.env, PATH: BUILD + delimiter + process.env.PATH } });
    const read = (name) => readFileSync(join(folder, name), 'utf8');
    return await createLinked(device, read('mesh.wgsl'), JSON.parse(read('mesh.json')));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const tally = new Tally();
const paths = positionals.length > 0 ? positionals : [join(ROOT, 'test/shaders/pairs')];
const programs = paths.flatMap((path) => [...findPrograms(path)]);
for (const target of flags.targets.split(',')) {
  const device = await openDevice(target);
  let [created, refused] = [0, 0];
  for (const program of programs) {
    const name = `${relative('.', program.path)} (${target})`;
    if (program.header('targets').some((line) => !line.split(' ').includes(target))) continue;
    const { code, reflection, refusal } = link(program, ['--target', target, `--allow=${flags.allow ?? ''}`]);
    // A lone module that turns out to be a fragment shader.
    if (refusal?.includes('has no vertex shader to go with it')) continue;
    if (flags.min && NAMES_LIMIT_OR_FEATURE.test(refusal)) {
      refused++;
      continue;
    }
    const complaint = refusal ?? (await createLinked(device, code, reflection));
    tally.record(name, complaint);
    if (!complaint) created++;
    if (target === 'core' && program.header('apart').length > 0) {
      tally.record(`${name}, apart`, await createApart(device, program));
    }
  }
  if (target === 'core') tally.record('docs/porting.md', await followGuide(device));
  if (!flags.min) continue;
  const share = (100 * created) / (created + refused);
  console.log(`${target}: ${created} created, ${refused} refused for a limit or feature (${share.toFixed(1)}% created)`);
  tally.record(`the share for ${target}`, share >= Number(flags.min) ? '' : `under ${flags.min}%`);
}
tally.finish('pipelines');
process.exit();
