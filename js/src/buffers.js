// The buffers that stand for what WebGPU lacks: push constants, the heap, and images that no texture can hold.

// GPUBufferUsage and GPUTextureUsage, which are no globals in Node.
const BUFFER = { COPY_SRC: 4, COPY_DST: 8, UNIFORM: 64, STORAGE: 128 };
const TEXTURE = { COPY_SRC: 1, COPY_DST: 2 };

// Of dynamic offsets on every device, and of the rows of a copy.
const ALIGNMENT = 256;
const MOST_PUSHES_IN_A_BUFFER = 256;
const IMAGE_HEADER_BYTES = 256;

/** @param {number} size @param {number} unit */
export const roundUp = (size, unit) => Math.ceil(size / unit) * unit;

/** Exactly `size` bytes: cut short, or filled with zeros. @param {BufferSource | undefined} data @param {number} size */
export function resized(data, size) {
  const bytes = new Uint8Array(size);
  if (data === undefined) return bytes;
  if (!(data.byteLength >= 0)) throw new TypeError('data for a buffer must be a typed array, a DataView or an ArrayBuffer');
  const given = ArrayBuffer.isView(data) ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength) : new Uint8Array(data);
  bytes.set(given.subarray(0, size));
  return bytes;
}

/**
 * A queue's writes all happen before the next submit, so each push needs memory of its own. Pushes take the next slot of
 * a buffer and never reuse one; a full buffer is dropped, and lives on for as long as commands refer to it.
 */
export class PushBuffer {
  #device;
  #usage;
  #slots = 0;
  #usedSlots = 0;
  /** @type {GPUBuffer | undefined} */
  #buffer;

  /** @param {GPUDevice} device @param {{ type: string, minBindingSize: number }} layout */
  constructor(device, { type, minBindingSize }) {
    this.#device = device;
    this.#usage = (type === 'uniform' ? BUFFER.UNIFORM : BUFFER.STORAGE) | BUFFER.COPY_DST;
    this.size = roundUp(minBindingSize, 4);
  }

  /** @param {BufferSource | undefined} data */
  push(data) {
    const stride = roundUp(this.size, ALIGNMENT);
    if (!this.#buffer || this.#usedSlots === this.#slots) {
      this.#slots = Math.min(this.#slots * 4 || 1, MOST_PUSHES_IN_A_BUFFER);
      this.#usedSlots = 0;
      this.#buffer = this.#device.createBuffer({ label: 'push constants', size: stride * this.#slots, usage: this.#usage });
    }
    const offset = stride * this.#usedSlots++;
    this.#device.queue.writeBuffer(this.#buffer, offset, resized(data, this.size));
    return { buffer: this.#buffer, offset };
  }
}

export class Heap {
  #device;
  #index;
  // Address 0 stays null.
  #used = 1;

  /** @param {GPUDevice} device @param {number} size */
  constructor(device, size, index = 0) {
    this.#device = device;
    this.#index = index;
    this.buffer = device.createBuffer({ label: 'heap', size: roundUp(size, 16), usage: BUFFER.STORAGE | BUFFER.COPY_SRC | BUFFER.COPY_DST });
  }

  /** @param {BufferSource | number} data */
  add(data, alignment = 16) {
    const size = roundUp(typeof data === 'number' ? data : data.byteLength, 4);
    const offset = roundUp(this.#used, Math.max(alignment, 4));
    if (!(size >= 0 && offset + size <= this.buffer.size)) {
      throw new RangeError(`a heap of ${this.buffer.size} bytes has no room for ${size} more at offset ${offset}`);
    }
    if (typeof data !== 'number') this.#device.queue.writeBuffer(this.buffer, offset, resized(data, size));
    this.#used = offset + size;
    return BigInt(this.#index) << 32n | BigInt(offset);
  }
}

/** @param {string} format */
function texelBytes(format) {
  if (/^(rgb10a2|rg11b10|rgb9e5)/.test(format)) return 4;
  const [, channels = '', bits] = /^([rgba]+)(\d+)/.exec(format) ?? [];
  return channels.length * Number(bits) / 8;
}

/** One level of a texture, as a header and the texels as copyTextureToBuffer lays them out. */
export class ImageBuffer {
  #image;
  #size;
  #texels;
  isWritten = false;

  /** @param {GPUDevice} device @param {GPUTexture} texture @param {number} mipLevel */
  constructor(device, texture, mipLevel) {
    const atLevel = (/** @type {number} */ size) => Math.max(size >> mipLevel, 1);
    const layers = texture.dimension === '3d' ? atLevel(texture.depthOrArrayLayers) : texture.depthOrArrayLayers;
    const [width, height] = [atLevel(texture.width), atLevel(texture.height)];
    const bytesPerRow = roundUp(width * texelBytes(texture.format), ALIGNMENT);
    const size = IMAGE_HEADER_BYTES + bytesPerRow * height * layers;
    this.buffer = device.createBuffer({ label: texture.label, size, usage: BUFFER.STORAGE | BUFFER.COPY_SRC | BUFFER.COPY_DST });
    device.queue.writeBuffer(this.buffer, 0, Uint32Array.of(width, height, layers, bytesPerRow, height));
    this.#image = { texture, mipLevel };
    this.#size = [width, height, layers];
    this.#texels = { buffer: this.buffer, offset: IMAGE_HEADER_BYTES, bytesPerRow, rowsPerImage: height };
  }

  /** What keeps a texture from serving, or ''. @param {GPUTexture} texture @param {string} format @param {boolean} isWritten */
  static objection(texture, format, isWritten) {
    if (texelBytes(texture.format) !== texelBytes(format)) return `has texels of ${format}, not ${texture.format}`;
    const usage = TEXTURE.COPY_SRC | (isWritten ? TEXTURE.COPY_DST : 0);
    return (texture.usage & usage) === usage ? '' : `needs a texture with the usage COPY_SRC${isWritten ? ' | COPY_DST' : ''}`;
  }

  /** @param {GPUCommandEncoder} encoder */
  copyIn(encoder) { encoder.copyTextureToBuffer(this.#image, this.#texels, this.#size); }

  /** @param {GPUCommandEncoder} encoder */
  copyOut(encoder) {
    if (this.isWritten) encoder.copyBufferToTexture(this.#texels, this.#image, this.#size);
  }
}
