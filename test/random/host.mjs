// Binds a program's resources for one run: as Vulkan has them, or where a translation's reflection says.
//
// A resource is {binding, type, data}, in set 0. `type` is a kind of layout entry (differential/job.mjs), or
// "push-constants". It may have:
//   image          {view, format, size, levels?}
//   element        its index in a table
//   addresses      the offsets at which it holds one; `isHeap` if they point into it
//   arenaOffset    where a twin keeps it, in the resource that `isArena`
// Each function gives {job, results(reply)}, and the results are the final bytes of each resource, in order.
import { bytesOf } from '../differential/message.mjs';

const IMAGE_HEADER_BYTES = 256;
const ROW_ALIGNMENT = 256;
const NEAREST = {
  ...Object.fromEntries(['magFilter', 'minFilter', 'mipmapFilter'].map((name) => [name, 'nearest'])),
  ...Object.fromEntries(['U', 'V', 'W'].map((axis) => [`addressMode${axis}`, 'repeat'])),
};

class Bindings {
  job = { buffers: [], textures: [], samplers: [] };
  layout = [];
  bound = [];
  /** For each resource that may change, a function of the reply. */
  readers = new Map();

  buffer(resource, data = resource.data, decode = (bytes) => bytes) {
    const buffer = this.job.buffers.push({ data, addresses: resource.addresses, read: true }) - 1;
    this.readers.set(resource, (reply) => decode(reply.buffers[buffer]));
    return { buffer };
  }

  /** Any resource, in its plain form. An image may get another view. */
  add(resource, view = resource.image?.view) {
    const { type, image, data } = resource;
    if (type === 'sampler') return { sampler: this.job.samplers.push(NEAREST) - 1 };
    if (!image) return this.buffer(resource);
    if (view === 'buffer') return { ...this.buffer(resource), format: image.format };
    const storage = type === 'storage-texture';
    const texture = this.job.textures.push({ ...image, view, data, storage, read: storage }) - 1;
    if (storage) this.readers.set(resource, (reply) => reply.textures[texture]);
    return { texture };
  }

  /** An image in a buffer, as docs/bindings.md has it. Its rows and layers have padding, which must stay. */
  imageBuffer(resource) {
    const { format, size } = resource.image;
    const [width, height, layers] = size;
    const rowBytes = width * format.bytes;
    const [bytesPerRow, rowsPerImage] = [Math.ceil(rowBytes / ROW_ALIGNMENT) * ROW_ALIGNMENT, height + 1];
    const startOf = (row) =>
      IMAGE_HEADER_BYTES + (Math.floor(row / height) * rowsPerImage + (row % height)) * bytesPerRow;
    const rows = [...Array(height * layers).keys()];
    const encode = (texels) => {
      const bytes = Buffer.alloc(startOf(height * layers), 0xa5);
      bytesOf(new Uint32Array([...size, bytesPerRow, rowsPerImage])).copy(bytes);
      for (const row of rows) texels.copy(bytes, startOf(row), row * rowBytes, (row + 1) * rowBytes);
      return bytes;
    };
    return this.buffer(resource, encode(bytesOf(resource.data)), (bytes) => {
      const texels = Buffer.concat(rows.map((row) => bytes.subarray(startOf(row), startOf(row) + rowBytes)));
      return encode(texels).equals(bytes) ? texels : bytes;
    });
  }

  finish({ resources, dispatch }, code, { pushed, heaps } = {}) {
    const compute = { code, entryPoint: 'main', constants: [] };
    const pipeline = { layout: this.layout, pushConstantBytes: pushed?.data.byteLength, compute };
    const pass = {
      pipeline,
      bound: this.bound,
      pushConstants: pushed?.data,
      pushAddresses: pushed?.addresses,
      dispatch,
    };
    const result = (reply, resource) =>
      this.readers.get(resource)?.(reply) ?? bytesOf(resource.data ?? new Uint8Array());
    return {
      job: { ...this.job, heaps, passes: [pass] },
      results: (reply) => resources.filter(({ isArena }) => !isArena).map((resource) => result(reply, resource)),
    };
  }
}

/** For a program or a twin, untranslated. */
export function sourceRun(program, code) {
  const bindings = new Bindings();
  const arena = program.resources.find(({ isArena }) => isArena);
  const native = { heaps: undefined, pushed: undefined };
  for (const resource of program.resources) {
    const { binding, type, element, arenaOffset, addresses, data } = resource;
    if (arena && arenaOffset) {
      bindings.readers.set(resource, (reply) =>
        bindings.readers.get(arena)(reply).subarray(arenaOffset).subarray(0, data.byteLength),
      );
    } else if (arena && addresses) {
      continue;
    } else if (resource.isHeap) {
      (native.heaps ??= []).push(bindings.add(resource).buffer);
    } else if (type === 'push-constants') {
      native.pushed = resource;
    } else if (element > 0) {
      bindings.layout.at(-1).count = bindings.bound.at(-1).push(bindings.add(resource));
    } else {
      bindings.layout.push({ group: 0, binding, kind: type });
      bindings.bound.push([bindings.add(resource)]);
    }
  }
  return bindings.finish(program, code, native);
}

function fits({ image }, { layout, origin }) {
  if (origin.texelFormat) return image.format.name === origin.texelFormat;
  const { viewDimension, format, sampleType } = layout.texture ?? layout.storageTexture;
  return (
    image.view === viewDimension && (format ? image.format.name === format : sampleType.endsWith(image.format.texel))
  );
}

// Each type in a table has a binding for every element. Those of other types get a copy of one that fits.
function resourceFor(resources, reflected) {
  const { origin } = reflected;
  const binding = origin.binding ?? reflected.binding;
  const atBinding = resources.filter((resource) => resource.binding === binding);
  if (atBinding.length === 1) return atBinding[0];
  const fitting = atBinding.filter((resource) => fits(resource, reflected));
  return fitting.find(({ element }) => element === origin.element) ?? { ...fitting[0] };
}

function kindOf({ buffer, texture, sampler }) {
  if (buffer) return buffer.type === 'uniform' ? 'uniform' : 'storage';
  if (sampler) return 'sampler';
  return texture ? 'texture' : 'storage-texture';
}

/** For WGSL or hardened SPIR-V, with its entry point's reflection. */
export function translatedRun(program, code, { resources }) {
  const bindings = new Bindings();
  for (const reflected of resources) {
    const { group, binding, layout, origin } = reflected;
    const resource = resourceFor(program.resources, reflected);
    const view = (layout.texture ?? layout.storageTexture)?.viewDimension;
    bindings.layout.push({ group, binding, kind: kindOf(layout), webgpu: layout });
    if (origin.role === 'image-buffer') bindings.bound.push([bindings.imageBuffer(resource)]);
    else bindings.bound.push([layout.buffer ? bindings.buffer(resource) : bindings.add(resource, view)]);
  }
  return bindings.finish(program, code);
}
