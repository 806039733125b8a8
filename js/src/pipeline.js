// Makes a pipeline from a linked module and its reflection. It needs no WebAssembly.
import { Bindings } from './bindings.js';
import { errorOf } from './errors.js';

/** @import { Diagnostic, Linked, LinkedReflection, PipelineDescriptor, Resources, Target } from './index.js' */

/**
 * @param {GPUDevice} device
 * @param {Iterable<string>} [wgslLanguageFeatures] Without `navigator.gpu`, the one that every implementation has.
 * @returns {Required<Target>}
 */
export function targetOf({ features, limits }, wgslLanguageFeatures = globalThis.navigator?.gpu?.wgslLanguageFeatures) {
  /** @type {Record<string, number>} */
  const amounts = {};
  for (const name in limits) {
    const amount = /** @type {any} */ (limits)[name];
    if (typeof amount === 'number') amounts[name] = amount;
  }
  // An implementation from before compatibility mode has neither the feature nor this limit.
  const isCompatibility = !features.has('core-features-and-limits') && 'maxStorageBuffersInVertexStage' in amounts;
  return {
    featureLevel: isCompatibility ? 'compatibility' : 'core',
    features: [...features],
    limits: amounts,
    wgslLanguageFeatures: [...wgslLanguageFeatures ?? ['readonly_and_readwrite_storage_textures']],
  };
}

/**
 * For each stage, WebGPU's `constants`.
 * @param {LinkedReflection} reflection
 * @param {Record<string, number | boolean>} given By name or specialization id.
 */
function constantsByStage({ entryPoints, frozenConstants }, given) {
  /** @type {Record<string, Record<string, number>>} */
  const byStage = Object.fromEntries(entryPoints.map(({ stage }) => [stage, {}]));
  for (const [name, value] of Object.entries(given)) {
    /** @param {{ originalName: string, specId?: number, standsFor?: string, key?: string }} constant */
    const matches = ({ originalName, specId, standsFor, key }) => [originalName, specId?.toString(), standsFor, key].includes(name);
    const frozen = frozenConstants.find(matches);
    if (frozen && Math.fround(Number(value)) !== Math.fround(frozen.value ?? NaN)) {
      throw new Error(`constant '${name}' was fixed at ${frozen.value} in the translation`);
    }
    const uses = entryPoints.flatMap(({ stage, overrides }) => overrides.filter(matches).map(({ key }) => [stage, key]));
    if (!frozen && uses.length === 0) throw new Error(`no stage uses a constant '${name}'`);
    for (const [stage, key] of uses) byStage[stage][key] = Number(value);
  }
  return byStage;
}

/** One buffer that holds the attributes in order, with no gaps. @param {{ shaderLocation: number, format: GPUVertexFormat }[]} wanted */
function packedBuffers(wanted) {
  let arrayStride = 0;
  const attributes = wanted.map((attribute) => {
    const [, bits, count = 1] = /(\d+)(?:x(\d))?$/.exec(attribute.format) ?? [];
    const offset = arrayStride;
    arrayStride += Math.ceil(Number(bits) * Number(count) / 32) * 4;
    return { ...attribute, offset };
  });
  return attributes.length ? [{ arrayStride, attributes }] : [];
}

/**
 * The parts of a GPURenderPipelineDescriptor that are not the module and the layout.
 * @param {LinkedReflection['pipeline']} facts
 * @param {PipelineDescriptor} given
 */
function renderState(facts, { vertex, fragment, primitive, depthStencil, multisample }) {
  const buffers = [...vertex?.buffers ?? packedBuffers(facts.vertex?.attributes ?? [])];
  const fitted = facts.fragment?.targets ?? [];
  const targets = [...fragment?.targets ?? fitted];
  const hasDepth = facts.depthStencil?.format !== 'stencil8';
  const depthTest = hasDepth ? { depthWriteEnabled: true, depthCompare: /** @type {const} */ ('less') } : {};
  return {
    buffers: buffers.map((buffer) => (buffer && facts.pointsAsQuads ? { ...buffer, stepMode: facts.pointsAsQuads.stepMode } : buffer ?? null)),
    targets: targets.map((target, slot) => (target && fitted[slot]?.writeMask === 0 ? { ...target, writeMask: 0 } : target ?? null)),
    primitive: { ...primitive, ...facts.primitive },
    depthStencil: depthStencil ?? (facts.depthStencil && { ...facts.depthStencil, ...depthTest }),
    multisample,
  };
}

/** @param {GPUDevice} device @param {Linked} linked @param {PipelineDescriptor} given */
function startCreation(device, { text, reflection }, given) {
  const { pipeline: facts } = reflection;
  const { label } = given;
  const constants = constantsByStage(reflection, given.constants ?? {});
  const push = reflection.entryPoints.flatMap(({ resources }) => resources).find(({ origin }) => origin.role === 'push-constants');
  const bindGroupLayouts = facts.bindGroupLayouts.map(({ entries }, group) => device.createBindGroupLayout({
    label,
    entries: entries.map((entry) => (group === push?.group && entry.binding === push.binding
      ? { ...entry, buffer: { ...entry.buffer, hasDynamicOffset: true } }
      : entry)),
  }));
  const layout = device.createPipelineLayout({ label, bindGroupLayouts, immediateSize: facts.immediateSize });
  const module = device.createShaderModule({ label, code: text });
  const stage = (/** @type {'compute' | 'vertex' | 'fragment'} */ name) =>
    ({ module, entryPoint: facts[name]?.entryPoint, constants: constants[name] });

  const { buffers, targets, ...state } = renderState(facts, given);
  const promise = facts.compute
    ? device.createComputePipelineAsync({ label, layout, compute: stage('compute') })
    : device.createRenderPipelineAsync({
      label, layout, ...state, vertex: { ...stage('vertex'), buffers }, fragment: facts.fragment && { ...stage('fragment'), targets },
    });
  return { module, bindGroupLayouts, layout, promise };
}

/** @param {GPUDevice} device @param {Linked} linked @param {PipelineDescriptor} [descriptor] */
export async function createPipeline(device, linked, descriptor = {}) {
  const { text, reflection, diagnostics = [] } = linked;
  if (!reflection?.pipeline) throw diagnostics.some(({ severity }) => severity === 'error')
    ? errorOf(diagnostics)
    : new TypeError('the reflection has no pipeline: link the module');

  // The pipeline's own error says only that a part of it is invalid. The scope has the reason.
  let started, scope;
  device.pushErrorScope('validation');
  try {
    started = startCreation(device, linked, descriptor);
  } finally {
    scope = device.popErrorScope();
  }
  const { promise, ...parts } = started;
  const [[created], invalid] = await Promise.all([Promise.allSettled([promise]), scope]);
  if (invalid || created.status === 'rejected') {
    const { message } = invalid ?? /** @type {PromiseRejectedResult} */ (created).reason;
    /** @type {Diagnostic} */
    const refusal = { severity: 'error', code: 'device', message: `the device refused the pipeline: ${message}` };
    throw errorOf([...diagnostics, refusal]);
  }
  const made = { ...parts, pipeline: created.value, text, reflection, diagnostics };
  return { ...made, bind: (/** @type {Resources} */ resources = {}) => new Bindings(device, made, resources) };
}
