// Binds what Vulkan's descriptors would hold, wherever the translation put each resource.
import { Heap, ImageBuffer, PushBuffer, resized } from './buffers.js';

/** @import { Descriptor, LayoutEntry, Origin, Pipeline, Resources } from './index.js' */

/** @param {Origin} origin */
const keyOf = ({ role, set, binding }) => (role === 'heap' ? 'heap' : `${set}:${binding}`);

/** @param {Origin} origin */
function describe(origin) {
  const element = origin.element === undefined ? '' : `, element ${origin.element}`;
  return origin.role === 'heap' ? `the heap${element}` : `'${origin.name}' at ${keyOf(origin)}${element}`;
}

/**
 * Gives a bare object the field that it belongs in.
 * @param {any} given
 * @param {LayoutEntry} entry
 * @returns {Descriptor}
 */
function asDescriptor(given, entry) {
  if (given === undefined || given === null) return {};
  if (given instanceof Heap) return { buffer: given.buffer };
  if (given.mapAsync) return { buffer: given };
  if (given.createView) return { texture: given };
  if (['buffer', 'texture', 'sampler', 'comparisonSampler', 'nearestSampler'].some((field) => field in given)) return given;
  // A view and a sampler have no member to tell them by.
  const tag = `${Object.prototype.toString.call(given)} ${given.constructor?.name}`;
  const isSampler = /GPUSampler/.test(tag) || (entry.sampler !== undefined && !/GPUTextureView/.test(tag));
  return isSampler ? { sampler: given } : { texture: given };
}

/** @param {Descriptor} descriptor @param {LayoutEntry} entry */
function viewOf({ texture, mipLevel }, entry) {
  if (!texture || !('createView' in texture)) return texture;
  const depthAspect = texture.format.startsWith('depth') ? 'depth-only' : 'all';
  return texture.createView({
    dimension: (entry.texture ?? entry.storageTexture)?.viewDimension,
    aspect: entry.texture?.sampleType === 'uint' && texture.format.includes('stencil') ? 'stencil-only' : depthAspect,
    baseMipLevel: mipLevel,
    mipLevelCount: entry.storageTexture ? 1 : undefined,
  });
}

export class Bindings {
  #device;
  #made;
  /** @type {GPUBindGroupEntry[][]} Without the push constants. */
  #entries;
  /** @type {(GPUBindGroup | undefined)[]} */
  #groups;
  /** @type {{ group: number, binding: number, slots: PushBuffer, buffer?: GPUBuffer } | undefined} */
  #push;
  /** @type {{ texture: GPUTexture, mipLevel: number, image: ImageBuffer }[]} */
  #images = [];
  #isCopiedIn = false;
  #hasHeap;

  /** @param {GPUDevice} device @param {Omit<Pipeline, 'bind'>} made @param {Resources} resources */
  constructor(device, made, resources) {
    this.#device = device;
    this.#made = made;
    const used = made.reflection.entryPoints.flatMap((stage) => stage.resources);
    this.#hasHeap = used.some(({ origin }) => origin.role === 'heap');
    this.#entries = made.reflection.pipeline.bindGroupLayouts.map(({ entries }, group) => entries.flatMap((entry) => {
      const { binding } = entry;
      const { origin } = used.filter((resource) => resource.group === group && resource.binding === binding)[0];
      if (origin.role !== 'push-constants' || !entry.buffer) return [{ binding, resource: this.#resolve(origin, entry, resources) }];
      this.#push = { group, binding, slots: new PushBuffer(device, entry.buffer) };
      return [];
    }));
    this.#groups = this.#entries.map((_, group) => (group === this.#push?.group ? undefined : this.#createGroup(group)));
  }

  /**
   * @param {GPUComputePassEncoder | GPURenderPassEncoder | GPURenderBundleEncoder} pass
   * @param {BufferSource} [pushConstants]
   */
  setOn(pass, pushConstants) {
    if (this.#images.length > 0 && !this.#isCopiedIn) {
      throw new Error('an image is kept in a buffer: record this pass inside withImages(), or use dispatch()');
    }
    const { immediateSize } = this.#made.reflection.pipeline;
    if ((this.#push || immediateSize > 0) && pushConstants === undefined) throw new Error('the shaders need push constants');
    pass.setPipeline(/** @type {any} */ (this.#made.pipeline));
    if (immediateSize > 0) pass.setImmediates(0, resized(pushConstants, immediateSize));
    const offsets = this.#upload(pushConstants);
    this.#groups.forEach((group, index) => pass.setBindGroup(index, group, index === this.#push?.group ? offsets : []));
  }

  /** @param {GPUCommandEncoder} encoder @param {() => void} recordPasses */
  withImages(encoder, recordPasses) {
    if (this.#isCopiedIn) return recordPasses();
    for (const { image } of this.#images) image.copyIn(encoder);
    this.#isCopiedIn = true;
    try {
      recordPasses();
    } finally {
      this.#isCopiedIn = false;
    }
    for (const { image } of this.#images) image.copyOut(encoder);
  }

  /** @param {GPUCommandEncoder} encoder @param {number | readonly number[]} workgroups @param {BufferSource} [pushConstants] */
  dispatch(encoder, workgroups, pushConstants) {
    const [x, y, z] = [workgroups].flat();
    this.withImages(encoder, () => {
      const pass = encoder.beginComputePass();
      try {
        this.setOn(pass, pushConstants);
        pass.dispatchWorkgroups(x, y ?? 1, z ?? 1);
      } finally {
        pass.end();
      }
    });
  }

  /** Returns the dynamic offsets. @param {BufferSource | undefined} pushConstants */
  #upload(pushConstants) {
    const push = this.#push;
    if (!push) return [];
    const { buffer, offset } = push.slots.push(pushConstants);
    if (buffer !== push.buffer) {
      push.buffer = buffer;
      this.#groups[push.group] = this.#createGroup(push.group, { binding: push.binding, resource: { buffer, size: push.slots.size } });
    }
    return [offset];
  }

  /** @param {number} group @param {GPUBindGroupEntry[]} more */
  #createGroup(group, ...more) {
    return this.#device.createBindGroup({ layout: this.#made.bindGroupLayouts[group], entries: [...this.#entries[group], ...more] });
  }

  /** @param {Origin} origin @param {LayoutEntry} entry @param {Resources} resources @returns {GPUBindingResource} */
  #resolve(origin, entry, resources) {
    // A variable may be called "heap", which is the key of the heap if the shaders have one.
    const isTaken = origin.role === 'heap' || (origin.name === 'heap' && this.#hasHeap);
    const isNamed = !isTaken && Object.hasOwn(resources, origin.name);
    const given = [resources[isNamed ? origin.name : keyOf(origin)]].flat()[origin.element ?? 0];
    const descriptor = asDescriptor(given, entry);
    const { buffer, offset, size, texture, mipLevel = 0, sampler, comparisonSampler, nearestSampler } = descriptor;
    /** @template T @param {T | undefined} resource @param {string} kind */
    const need = (resource, kind) => {
      if (resource === undefined) throw new Error(`${describe(origin)} needs a ${kind}`);
      return resource;
    };

    if (origin.role === 'image-buffer' && !buffer) {
      const whole = need(texture && 'createView' in texture ? texture : undefined, 'GPUTexture, for it is kept in a buffer');
      return { buffer: this.#imageFor(whole, mipLevel, origin, entry).buffer };
    }
    if (entry.buffer) return { buffer: need(buffer, 'buffer'), offset, size };
    if (origin.was1d && texture && 'dimension' in texture && texture.dimension === '1d') {
      throw new Error(`${describe(origin)} needs a 2D texture that is one texel high`);
    }
    if (!entry.sampler) return need(viewOf(descriptor, entry), 'texture');
    if (origin.comparisonCopy) return need(comparisonSampler, 'comparisonSampler too, for it is used both ways');
    return need({ comparison: comparisonSampler, 'non-filtering': nearestSampler, filtering: sampler }[entry.sampler.type] ?? sampler, 'sampler');
  }

  /** @param {GPUTexture} texture @param {number} mipLevel @param {Origin} origin @param {LayoutEntry} entry */
  #imageFor(texture, mipLevel, origin, entry) {
    const isWritten = entry.buffer?.type === 'storage';
    const objection = ImageBuffer.objection(texture, origin.texelFormat ?? texture.format, isWritten);
    if (objection) throw new Error(`${describe(origin)} is kept in a buffer, and ${objection}`);
    let known = this.#images.find((each) => each.texture === texture && each.mipLevel === mipLevel);
    if (!known) this.#images.push(known = { texture, mipLevel, image: new ImageBuffer(this.#device, texture, mipLevel) });
    known.image.isWritten ||= isWritten;
    return known.image;
  }
}
