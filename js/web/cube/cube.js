// Draws with Vulkan's shaders as they are, bound by the sets and bindings that they declare.
import { load } from '../tincture/src/index.js';
import { cubeAttributes, letterPixels, turned, vulkanViewProjection } from './model.js';

const canvas = document.querySelector('canvas');
/** @param {string} text */
const report = (text) => { document.getElementById('status').textContent = text; };

/** @param {string} name */
async function download(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`cannot load ${name}: HTTP ${response.status}`);
  return response.arrayBuffer();
}

/** @param {GPUDevice} device */
function createTexture(device, size = 256) {
  const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST;
  const texture = device.createTexture({ size: [size, size], format: 'rgba8unorm', usage });
  device.queue.writeTexture({ texture }, letterPixels(size), { bytesPerRow: size * 4 }, [size, size]);
  return texture;
}

/** @param {GPUDevice} device @param {number} usage @param {number[]} values */
function createBuffer(device, usage, values) {
  const buffer = device.createBuffer({ size: values.length * 4, usage: usage | GPUBufferUsage.COPY_DST });
  device.queue.writeBuffer(buffer, 0, new Float32Array(values));
  return buffer;
}

async function main() {
  const adapter = await navigator.gpu?.requestAdapter();
  if (!adapter) throw new Error('This browser has no WebGPU.');
  const [tincture, device, vertex, fragment] =
    await Promise.all([load(), adapter.requestDevice(), download('cube.vert.spv'), download('cube.frag.spv')]);
  device.addEventListener('uncapturederror', ({ error }) => report(error.message));
  const format = navigator.gpu.getPreferredCanvasFormat();
  const context = canvas.getContext('webgpu');
  context.configure({ device, format });

  const { position, normal, uv } = cubeAttributes();
  const inputs = [position, normal, uv].map((values) => createBuffer(device, GPUBufferUsage.VERTEX, values));
  const buffers = [3, 3, 2].map((count, shaderLocation) =>
    ({ arrayStride: count * 4, attributes: [{ shaderLocation, offset: 0, format: `float32x${count}` }] }));
  const pipeline = await tincture.createRenderPipeline(device, {
    vertex: { spirv: vertex, buffers },
    fragment: { spirv: fragment, targets: [{ format }] },
    primitive: { cullMode: 'back' },
    options: { flipY: true },
  });

  const distance = 6;
  const scene = [...vulkanViewProjection(canvas.width / canvas.height, distance), 0, 0, distance, 0, 0.45, 0.8, 0.7, 0];
  const bindings = pipeline.bind({
    '0:0': createBuffer(device, GPUBufferUsage.UNIFORM, scene),
    '1:0': { texture: createTexture(device), sampler: device.createSampler({ magFilter: 'linear', minFilter: 'linear' }) },
  });

  const isStill = matchMedia('(prefers-reduced-motion: reduce)').matches;
  const draw = (/** @type {number} */ time) => {
    const encoder = device.createCommandEncoder();
    const view = context.getCurrentTexture().createView();
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view, clearValue: [0.06, 0.07, 0.09, 1], loadOp: 'clear', storeOp: 'store' }],
    });
    const [tint, shininess] = [[1, 1, 1], 24];
    bindings.setOn(pass, Float32Array.of(...turned(0.6 + time / 2000, 0.5), ...tint, shininess));
    inputs.forEach((buffer, slot) => pass.setVertexBuffer(slot, buffer));
    pass.draw(position.length / 3);
    pass.end();
    device.queue.submit([encoder.finish()]);
    if (!isStill) requestAnimationFrame(draw);
  };
  const groups = pipeline.reflection.pipeline.bindGroupLayouts;
  report(`Drawn with ${groups.flatMap(({ entries }) => entries).length} bindings in ${groups.length} groups.`);
  draw(0);
}

main().catch((error) => report(error.message));
