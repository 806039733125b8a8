// This browser's own device, as a target and as a judge of the output.
import { createPipeline } from './tincture/src/index.js';

/** @type {Promise<GPUDevice> | undefined} */
let opening;

async function open() {
  const adapter = await navigator.gpu?.requestAdapter() ?? await navigator.gpu?.requestAdapter({ featureLevel: 'compatibility' });
  if (!adapter) throw new Error('this browser has no WebGPU device; choose another target');
  const requiredLimits = {};
  for (const name in adapter.limits) {
    if (typeof adapter.limits[name] === 'number') requiredLimits[name] = adapter.limits[name];
  }
  const device = await adapter.requestDevice({ requiredFeatures: [...adapter.features], requiredLimits });
  device.lost.then(() => { opening = undefined; });
  return device;
}

/** A device with every feature and limit of the adapter. */
export function ownDevice() {
  return opening ??= open().catch((error) => {
    opening = undefined;
    throw error;
  });
}

/** @param {GPUDevice} device @param {string} code */
async function tryModule(device, code) {
  device.pushErrorScope('validation');
  device.createShaderModule({ code });
  const error = await device.popErrorScope();
  if (error) throw new Error(`the device refused the shader module: ${error.message}`);
  return 'The shader module was compiled on this device. A pipeline needs one compute shader, or a vertex shader to go with a fragment shader.';
}

/** @param {GPUDevice} device @param {import('./tincture/src/index.js').Linked} linked */
async function tryPipeline(device, linked) {
  const required = linked.reflection.entryPoints.flatMap(({ overrides }) => overrides).filter((override) => override.required);
  const { fragment, depthStencil } = linked.reflection.pipeline;
  // A render pipeline needs some attachment.
  const hasAttachment = depthStencil || fragment?.targets.some(Boolean);
  await createPipeline(device, linked, {
    constants: Object.fromEntries(required.map(({ key }) => [key, 1])),
    depthStencil: hasAttachment ? undefined : { format: 'depth32float', depthWriteEnabled: true, depthCompare: 'less' },
  });
  const names = [...new Set(required.map(({ name }) => name))];
  return `The pipeline was created on this device${names.length ? `, with 1 for ${names.join(', ')}` : ''}.`;
}

/**
 * @param {GPUDevice} device
 * @param {import('./tincture/src/index.js').AnyResult} result
 * @returns {Promise<{ ok: boolean, message: string }>}
 */
export async function tryOnDevice(device, result) {
  try {
    if (!result.ok) throw new Error('there is no translation');
    return { ok: true, message: await (result.reflection.pipeline ? tryPipeline(device, result) : tryModule(device, result.text)) };
  } catch (error) {
    return { ok: false, message: `No pipeline was created on this device: ${error.message.replace(/\n +at .*/g, '').trim()}` };
  }
}
