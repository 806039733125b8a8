// How values travel to and from a worker: two 32-bit sizes, JSON, then the bytes of the value's typed arrays, each of
// which is {"$bytes": [offset, size]} in the JSON. vulkan/message.h is the other end.
export const HEADER_BYTES = 8;

const align = (size) => Math.ceil(size / 8) * 8;

/** The bytes of a typed array, not copied. */
export const bytesOf = (view) => Buffer.from(view.buffer, view.byteOffset, view.byteLength);

export function encode(value) {
  const parts = [];
  let size = 0;
  // Not a replacer of JSON.stringify, which would first turn each Buffer into a list.
  const extract = (item) => {
    if (item === null || typeof item !== 'object') return item;
    if (Array.isArray(item)) return item.map(extract);
    if (!ArrayBuffer.isView(item))
      return Object.fromEntries(Object.entries(item).map(([key, part]) => [key, extract(part)]));
    parts.push([size, bytesOf(item)]);
    size += align(item.byteLength);
    return { $bytes: [parts.at(-1)[0], item.byteLength] };
  };
  const json = JSON.stringify(extract(value));
  const textBytes = align(Buffer.byteLength(json));
  const message = Buffer.alloc(HEADER_BYTES + textBytes + size);
  message.writeUInt32LE(textBytes, 0);
  message.writeUInt32LE(size, 4);
  message.fill(' ', HEADER_BYTES, HEADER_BYTES + textBytes).write(json, HEADER_BYTES);
  for (const [offset, part] of parts) part.copy(message, HEADER_BYTES + textBytes + offset);
  return message;
}

export const messageSize = (header) => HEADER_BYTES + header.readUInt32LE(0) + header.readUInt32LE(4);

/** Typed arrays come back as Buffers that are aligned for any other view. */
export function decode(message) {
  const start = HEADER_BYTES + message.readUInt32LE(0);
  const { buffer } = new Uint8Array(message.subarray(start));
  return JSON.parse(message.toString('utf8', HEADER_BYTES, start), (key, item) =>
    item?.$bytes ? Buffer.from(buffer, ...item.$bytes) : item,
  );
}
