// Draws each vertex and fragment shader together: the originals on Vulkan, and their linked translation on WebGPU, set
// up from its reflection alone. Then it compares the pixels. See docs/testing.md.
import process from 'node:process';
import { parseArgs } from 'node:util';

import { BUILD } from '../harness/environment.mjs';
import { findPrograms, link } from '../harness/pipelines.mjs';
import { describeDifferences, differences, isTelling } from './compare.mjs';
import { wideFormat } from './formats.mjs';
import { PROFILES } from './inputs.mjs';
import { inspect } from './module.mjs';
import { HEIGHT, STAGES, Scene, Unsupported, WIDTH, comparesOnlyWhenAsked } from './scene.mjs';
import { BadReflection, hostChoices, referenceJob, translatedJob, withImagesFromBuffers } from './sides.mjs';
import { openWorkers } from './workers.mjs';

const USAGE = `usage: node test/differential/pairs.mjs [OPTION]... PATH...
A PATH is a NAME.vert or NAME.vert.spv that has its NAME.frag or NAME.frag.spv, or a folder of them.
  --targets LIST   the targets to link for, unless a "targets:" line names them (core)
  --flags=FLAGS    more options for tint
  --seed TEXT      for the inputs (1)
  --strict         every pair must agree, unless the driver lacks a capability of the originals`;
const OPTIONS = {
  targets: { type: 'string', default: 'core' },
  flags: { type: 'string', default: '' },
  seed: { type: 'string', default: '1' },
  strict: { type: 'boolean' },
};
const CONCLUSIVE_RUNS = 2;
// Sets the ids of the vertex shader apart from those of the fragment shader.
const VERTEX_ID_OFFSET = 1 << 24;
// The colour targets are wide, so that they show small differences.
const WIDE_TARGETS = ['--target-limits', 'maxColorAttachmentBytesPerSample=128'];

const verdict = (name, reason = '') => ({ verdict: name, reason });
const isResource = ({ kind }) => kind !== 'input' && kind !== 'output';

/** What SPIRV-Cross and `inspect` say of a module's entry point for a stage. */
async function describeStage(vulkan, code, stage) {
  const { entryPoints = [], error } = await vulkan.request({ command: 'describe', code });
  const entry = entryPoints.find(({ model }) => STAGES[model] === stage);
  if (!entry) throw new Unsupported(`SPIRV-Cross finds no ${stage} shader: ${error}`);
  if (Object.keys(entry.pointees).length > 0) throw new Unsupported('buffer addresses in a pair');
  return { code, entry, facts: inspect(code) };
}

/** Two scenes: `geometry` has the vertices and the draws, and `shading` the targets and both stages' resources. */
function setUp(vertex, fragment, attempt, choices) {
  const geometry = new Scene(vertex.entry, vertex.facts, attempt, choices);
  const apart = (id) => id + VERTEX_ID_OFFSET;
  const borrowed = vertex.entry.variables.filter(isResource).map((each) => ({ ...each, id: apart(each.id) }));
  const entry = {
    ...fragment.entry,
    variables: [...borrowed, ...fragment.entry.variables],
    constants: [...vertex.entry.constants, ...fragment.entry.constants],
  };
  const facts = {
    ...fragment.facts,
    compared: new Set([...fragment.facts.compared, ...[...vertex.facts.compared].map(apart)]),
    sampled: [...fragment.facts.sampled, ...vertex.facts.sampled.map((ids) => ids.map(apart))],
  };
  const shading = new Scene(entry, facts, attempt, choices);
  if (geometry.pushConstants?.length > shading.pushConstants?.length) shading.pushConstants = geometry.pushConstants;
  return { geometry, shading };
}

/** Puts a real vertex shader in the place of the one that feeds a fragment shader under test, whose buffer is last. */
function withVertexStage(job, { geometry }, shader, attributes, topology) {
  const pass = job.passes.at(-1);
  pass.pipeline.layout.pop();
  pass.bound.pop();
  Object.assign(pass.pipeline, {
    vertex: shader,
    attributes: attributes.map(({ location, texel }) => ({ location, format: wideFormat(texel), offset: location * 16 })),
    vertexStride: geometry.vertices.stride,
    ...topology,
  });
  Object.assign(pass, geometry.draw, { vertices: attributes.length > 0 ? geometry.vertices.data : undefined });
  if (topology.points || topology.quads) {
    pass.draws = [{ viewport: [0, 0, WIDTH, HEIGHT], count: geometry.draw.indices.length }];
  }
  return job;
}

function originalJob(scenes, vertex, fragment, flags) {
  const job = referenceJob(scenes.shading, fragment.code, {});
  const { constants } = job.passes.at(-1).pipeline.fragment;
  const attributes = [...new Map(scenes.geometry.inputs.map((input) => [input.location, input])).values()];
  const shader = { code: vertex.code, entryPoint: vertex.entry.name, constants };
  job.passes.at(-1).yDown = flags.includes('--flip-y');
  return withVertexStage(job, scenes, shader, attributes, { points: flags.includes('--points-as-quads') });
}

function linkedJob(scenes, code, { entryPoints, pipeline }) {
  const [vertex, fragment] = entryPoints;
  const listed = entryPoints.flatMap((entry) => entry.resources);
  const resources = pipeline.bindGroupLayouts.flatMap(({ entries }, group) =>
    entries.map((layout) => ({ ...listed.find((each) => each.group === group && each.binding === layout.binding), layout })),
  );
  const immediate = pipeline.immediateSize > 0 ? { size: pipeline.immediateSize } : undefined;
  const job = translatedJob(scenes.shading, 'wgsl', code, { ...fragment, resources, immediate, inputs: [], overrides: [] });

  const { baseVertex, firstInstance } = scenes.geometry.draw;
  const state = {
    'base-vertex': baseVertex,
    'base-instance': firstInstance,
    'viewport-width': WIDTH,
    'viewport-height': HEIGHT,
  };
  const shaderOf = ({ entryPoint }, { overrides }) => ({
    code,
    entryPoint,
    constants: overrides.flatMap(({ key, specId, standsFor, derived }) => {
      const given = scenes.shading.constants.find((constant) => constant.specId === specId)?.value;
      const value = standsFor ? (state[standsFor] ?? 0) : given;
      return derived || value === undefined ? [] : { key, value };
    }),
  });
  job.passes.at(-1).pipeline.fragment = shaderOf(pipeline.fragment, fragment);
  const attributes = pipeline.vertex.attributes.map(({ shaderLocation, format }) => ({
    location: shaderLocation,
    texel: /^[a-z]+/.exec(format)[0],
  }));
  const quads = pipeline.pointsAsQuads && { ...pipeline.pointsAsQuads, primitive: pipeline.primitive };
  return withVertexStage(job, scenes, shaderOf(pipeline.vertex, vertex), attributes, { quads });
}

async function tryPair(program, flags, seed, { vulkan, webgpu }) {
  const vertex = await describeStage(vulkan, program.stages[0], 'vertex');
  const fragment = await describeStage(vulkan, program.stages[1], 'fragment');
  const first = link(program, [...flags, ...WIDE_TARGETS, '--sample-count=1']);
  if (first.refusal) return verdict('refused', first.refusal);
  const { name, missingCapabilities } = await vulkan.request({ command: 'info' });
  const missing = missingCapabilities.filter((id) => [vertex, fragment].some(({ facts }) => facts.capabilities.includes(id)));
  if (missing.length > 0) return { ...verdict('unsupported', `the driver lacks capability ${missing.join(', ')}`), cannotRun: true };
  const choices = hostChoices({ resources: first.reflection.entryPoints.flatMap((entry) => entry.resources) });
  const canSpecialize = first.reflection.frozenConstants.length === 0;

  let agreed = 0;
  for (const [number, profile] of PROFILES.filter(({ wild }) => !wild).entries()) {
    const specialized = canSpecialize && number % 2 === 1;
    const scenes = setUp(vertex, fragment, { seed: `${seed}.${number}`, profile, specialized, multisampled: true }, choices);
    if (scenes.shading.samplesBothWays && !comparesOnlyWhenAsked(name))
      return { ...verdict('unsupported', 'the driver lacks samplers that compare only when asked to'), cannotRun: true };
    const expected = await vulkan.run(originalJob(scenes, vertex, fragment, [...program.flags, ...flags]));
    if (expected.error) return verdict('unsupported', `the originals do not run: ${expected.error}`);
    if (!isTelling(scenes.shading, expected, expected)) continue;

    const formats = scenes.shading.targets.map((target) => target?.format.name ?? '');
    const attachments = [`--color-targets=${formats.join() || 'none'}`, `--sample-count=${scenes.shading.samples}`];
    const linked = link(program, [...flags, ...WIDE_TARGETS, ...attachments]);
    if (linked.refusal) return verdict('refused', linked.refusal);
    const job = linkedJob(scenes, linked.code, linked.reflection);
    const actual = await webgpu.run(job);
    if (actual.error) return verdict('differs', actual.error);
    const found = differences(scenes.shading, expected, withImagesFromBuffers(job, actual), expected);
    if (found.length > 0) return verdict('differs', `seed ${seed}.${number}: ${describeDifferences(found)}`);
    if (++agreed === CONCLUSIVE_RUNS) break;
  }
  return agreed > 0 ? verdict('agrees') : verdict('inconclusive', 'nothing is drawn');
}

function verdictOfError(error) {
  if (error instanceof Unsupported) return verdict('unsupported', error.message);
  if (error instanceof BadReflection) return verdict('differs', error.message);
  throw error;
}

async function main({ values: options, positionals }) {
  if (positionals.length === 0) {
    console.log(USAGE);
    return 2;
  }
  const workers = openWorkers(BUILD);
  const counts = { agrees: 0, inconclusive: 0, unsupported: 0, refused: 0, differs: 0 };
  let failed = false;
  try {
    for (const program of positionals.flatMap((path) => [...findPrograms(path)])) {
      if (program.stages.length !== 2) continue;
      const [targets = options.targets] = program.header('targets');
      for (const target of targets.split(/[ ,]+/).filter((name) => name !== 'none')) {
        const flags = ['--target', target, ...options.flags.split(/\s+/).filter(Boolean)];
        const result = await tryPair(program, flags, options.seed, workers).catch(verdictOfError);
        const fails = result.verdict === 'differs' || (options.strict && result.verdict !== 'agrees' && !result.cannotRun);
        if (result.verdict !== 'agrees') {
          console.log(`${fails ? 'FAIL ' : ''}${program.path}  ${target}  ${result.verdict}  ${result.reason.slice(0, 400)}`);
        }
        counts[result.verdict]++;
        failed ||= fails;
      }
    }
  } finally {
    workers.close();
  }
  console.log(`pairs: ${Object.entries(counts).map(([name, count]) => `${count} ${name}`).join(', ')}`);
  return failed || counts.agrees === 0 ? 1 : 0;
}

process.exitCode = await main(parseArgs({ options: OPTIONS, allowPositionals: true }));
