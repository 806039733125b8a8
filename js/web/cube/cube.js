// Draws with Vulkan's shaders as they are. No binding, offset or location is written here: the reflection has them.
import { bindGroupLayouts, deviceRequirements, load } from '../tincture/src/index.js';
import { cubeAttributes, letterPixels, turned, vulkanViewProjection } from './model.js';

const canvas = document.querySelector('canvas');
const report = (text) => { document.getElementById('status').textContent = text; };

async function translate(tincture, url) {
  const result = tincture.translate(await (await fetch(url)).arrayBuffer(), { flipY: true });
  if (!result.ok) throw new Error(result.diagnostics.map(({ message }) => `${url}: ${message}`).join('\n'));
  return { code: result.text, ...result.reflection.entryPoints[0] };
}

function createTexture(device, size = 256) {
  const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST;
  const texture = device.createTexture({ size: [size, size], format: 'rgba8unorm', usage });
  device.queue.writeTexture({ texture }, letterPixels(size), { bytesPerRow: size * 4 }, [size, size]);
  return texture;
}

// Makes what each binding calls for. `write` sets a member of a uniform or push constant block by its name.
function createResources(device, stages, layouts) {
  const members = new Map();
  const create = ({ origin }, { buffer: wanted }) => {
    if (origin.role === 'combined-texture') return createTexture(device).createView();
    if (origin.role === 'combined-sampler') return device.createSampler({ magFilter: 'linear', minFilter: 'linear' });
    const buffer = device.createBuffer({ size: wanted.minBindingSize, usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST });
    for (const { name, offset } of origin.members) members.set(name, { buffer, offset });
    return { buffer };
  };
  const resources = stages.flatMap((stage) => stage.resources);
  const groups = layouts.map(({ entries }, group) => entries.map((entry) => ({
    binding: entry.binding,
    resource: create(resources.find((r) => r.group === group && r.binding === entry.binding), entry),
  })));
  const write = (name, values) => {
    const { buffer, offset } = members.get(name);
    device.queue.writeBuffer(buffer, offset, new Float32Array(values));
  };
  return { groups, write };
}

// A buffer for each input of the vertex stage.
function createVertexInputs(device, { inputs }, attributes) {
  return inputs.filter(({ builtin }) => !builtin).map(({ originalName, location, components }) => {
    const data = new Float32Array(attributes[originalName]);
    const buffer = device.createBuffer({ size: data.byteLength, usage: GPUBufferUsage.VERTEX | GPUBufferUsage.COPY_DST });
    device.queue.writeBuffer(buffer, 0, data);
    const attribute = { shaderLocation: location, offset: 0, format: `float32x${components}` };
    return { buffer, layout: { arrayStride: components * 4, attributes: [attribute] } };
  });
}

async function main() {
  const adapter = await navigator.gpu?.requestAdapter();
  if (!adapter) throw new Error('This browser has no WebGPU.');
  const tincture = await load();
  const stages = await Promise.all(['cube.vert.spv', 'cube.frag.spv'].map((url) => translate(tincture, url)));
  const [vertex, fragment] = stages;
  const device = await adapter.requestDevice(deviceRequirements(...stages));
  device.addEventListener('uncapturederror', ({ error }) => report(error.message));

  const layouts = bindGroupLayouts(...stages);
  const groupLayouts = layouts.map((layout) => device.createBindGroupLayout(layout));
  const { groups, write } = createResources(device, stages, layouts);
  const bindGroups = groups.map((entries, i) => device.createBindGroup({ layout: groupLayouts[i], entries }));
  const attributes = cubeAttributes();
  const inputs = createVertexInputs(device, vertex, attributes);

  const format = navigator.gpu.getPreferredCanvasFormat();
  const context = canvas.getContext('webgpu');
  context.configure({ device, format });
  const programmable = ({ code, name }) => ({ module: device.createShaderModule({ code }), entryPoint: name });
  const pipeline = await device.createRenderPipelineAsync({
    layout: device.createPipelineLayout({ bindGroupLayouts: groupLayouts }),
    vertex: { ...programmable(vertex), buffers: inputs.map(({ layout }) => layout) },
    fragment: { ...programmable(fragment), targets: [{ format }] },
    primitive: { cullMode: 'back' },
  });

  const distance = 6;
  write('view_projection', vulkanViewProjection(canvas.width / canvas.height, distance));
  write('eye', [0, 0, distance]);
  write('light_direction', [0.45, 0.8, 0.7]);
  write('tint', [1, 1, 1]);
  write('shininess', [24]);

  const isStill = matchMedia('(prefers-reduced-motion: reduce)').matches;
  const draw = (time) => {
    write('model', turned(0.6 + time / 2000, 0.5));
    const encoder = device.createCommandEncoder();
    const view = context.getCurrentTexture().createView();
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view, clearValue: [0.06, 0.07, 0.09, 1], loadOp: 'clear', storeOp: 'store' }],
    });
    pass.setPipeline(pipeline);
    bindGroups.forEach((group, i) => pass.setBindGroup(i, group));
    inputs.forEach(({ buffer }, i) => pass.setVertexBuffer(i, buffer));
    pass.draw(attributes.position.length / 3);
    pass.end();
    device.queue.submit([encoder.finish()]);
    if (!isStill) requestAnimationFrame(draw);
  };
  report(`Drawn with ${groups.flat().length} bindings in ${groups.length} groups.`);
  draw(0);
}

main().catch((error) => report(error.message));
