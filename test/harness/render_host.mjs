// What a host does with the reflections of two stages that were translated apart, as docs/reflection.md describes it.
// A stage is { code, entry }: its WGSL, and its entry point's reflection.

const VERTEX_FORMATS = { f32: 'float32', f16: 'float16', i32: 'sint32', u32: 'uint32' };
const TARGET_FORMATS = { f32: 'r16float', f16: 'r16float', i32: 'r32sint', u32: 'r32uint' };

const atLocations = (variables) => variables.filter(({ builtin }) => !builtin);

/** The flags that make a vertex stage's outputs agree with this fragment stage's inputs. */
export function varyingFlags(fragmentEntry) {
  return atLocations(fragmentEntry.inputs).map(({ location, interpolation, sampling, components }) =>
    `--varying=${location}=${interpolation}:${sampling}:${components}`);
}

function mergeEntries(first, second) {
  const merged = structuredClone(first);
  merged.visibility |= second.visibility;
  if (merged.buffer && second.buffer) {
    merged.buffer.minBindingSize = Math.max(first.buffer.minBindingSize, second.buffer.minBindingSize);
  }
  if (merged.texture?.sampleType === 'unfilterable-float' && second.texture) merged.texture = second.texture;
  if (merged.sampler?.type === 'filtering' && second.sampler) merged.sampler = second.sampler;
  return merged;
}

function createLayout(device, entries) {
  const groups = [];
  for (const { group, binding, layout } of entries.flatMap(({ resources }) => resources)) {
    const bindings = (groups[group] ??= new Map());
    bindings.set(binding, bindings.has(binding) ? mergeEntries(bindings.get(binding), layout) : layout);
  }
  return device.createPipelineLayout({
    bindGroupLayouts: Array.from(groups, (bindings) =>
      device.createBindGroupLayout({ entries: [...bindings?.values() ?? []] })),
    immediateSize: Math.max(...entries.map(({ immediate }) => immediate?.size ?? 0)),
  });
}

function programmableStage(device, { code, entry }) {
  const settable = entry.overrides.filter((override) => !override.derived && override.default !== null);
  return {
    module: device.createShaderModule({ code }),
    entryPoint: entry.name,
    constants: Object.fromEntries(settable.map((override) => [override.key, override.default])),
  };
}

function vertexBuffers(entry) {
  const attributes = atLocations(entry.inputs).map(({ location, type, components }, index) => ({
    shaderLocation: location,
    offset: 16 * index,
    format: `${VERTEX_FORMATS[type]}x${components > 2 ? 4 : 2}`,
  }));
  return [{ arrayStride: 16 * attributes.length, attributes }];
}

function colorTargets(entry) {
  const targets = [];
  for (const { location, type } of atLocations(entry.outputs)) targets[location] = { format: TARGET_FORMATS[type] };
  return Array.from(targets, (target) => target ?? null);
}

export function createPipeline(device, vertex, fragment) {
  return device.createRenderPipeline({
    layout: createLayout(device, [vertex.entry, fragment.entry]),
    vertex: { ...programmableStage(device, vertex), buffers: vertexBuffers(vertex.entry) },
    fragment: { ...programmableStage(device, fragment), targets: colorTargets(fragment.entry) },
    depthStencil: { format: 'depth32float', depthWriteEnabled: true, depthCompare: 'less' },
  });
}
