// Only compiled: the package's types fit WebGPU's own, and refuse what is wrong.
import { Heap, bindGroupLayouts, createPipeline, deviceRequirements, load, targetOf } from 'tincture';

export async function use(adapter: GPUAdapter, spirv: Uint32Array): Promise<string> {
  const tincture = await load(fetch('tincture.wasm'));
  const result = tincture.translate(spirv, { allow: ['doubles'], remap: { '0:1': { group: 2, binding: 0 } } });
  // @ts-expect-error: there is no text until `ok` has been tested.
  result.text;
  if (!result.ok) return result.diagnostics[0].message;

  const [entry] = result.reflection.entryPoints;
  const device = await adapter.requestDevice(deviceRequirements(entry));
  device.createShaderModule({ code: result.text });
  device.createBindGroupLayout({ entries: entry.resources.map(({ layout }) => layout) });
  bindGroupLayouts(entry).map((layout) => device.createBindGroupLayout(layout));

  const mapped = tincture.translate(spirv, { sourceMap: true });
  if (mapped.ok && mapped.sourceMap && tincture.heldBytes > mapped.sourceMap.length) tincture.release();

  const hardened = tincture.translate(spirv, { format: 'spirv' });
  // @ts-expect-error: there is no such approximation.
  tincture.translate(spirv, { allow: ['anything'] });
  return tincture.convertSpirV2WGSL(hardened.ok ? hardened.words : spirv);
}

export async function draw(device: GPUDevice, pass: GPURenderPassEncoder, texture: GPUTexture, spirv: Uint32Array) {
  const tincture = await load();
  const made = await tincture.createRenderPipeline(device, {
    vertex: { spirv },
    fragment: { spirv, targets: [{ format: 'rgba8unorm' }, null] },
    constants: { 0: 4 },
    options: { flipY: true },
  });
  pass.setPipeline(made.pipeline);
  made.bind({ '0:0': { texture, sampler: device.createSampler() }, heap: new Heap(device, 64) }).setOn(pass, new Float32Array(4));

  const linked = tincture.link(spirv, null, { target: targetOf(device), colorTargets: ['r8unorm', null] });
  // @ts-expect-error: there is no such format.
  tincture.link(spirv, null, { colorTargets: ['r9unorm'] });
  if (!linked.ok) return;
  linked.reflection.pipeline.bindGroupLayouts.map((layout) => device.createBindGroupLayout(layout));
  await createPipeline(device, linked);
}
