// Only compiled: the package's types fit WebGPU's own, and refuse what is wrong.
import { bindGroupLayouts, deviceRequirements, load } from 'tincture';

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

  const hardened = tincture.translate(spirv, { format: 'spirv' });
  // @ts-expect-error: there is no such approximation.
  tincture.translate(spirv, { allow: ['anything'] });
  return tincture.convertSpirV2WGSL(hardened.ok ? hardened.words : spirv);
}
