// The memory that a scene's buffer addresses point into. Each address gets an object of its pointer's type, filled like
// a buffer, so lists, trees and tables of addresses come out well formed, and without cycles.
import { bufferContents } from './inputs.mjs';

const ALIGNMENT = 64;
// Arithmetic on an address may go a little past its object, and must not leave the driver's allocation.
const MARGIN = 4096;
const MAX_NESTING = 4;
const [MAX_OBJECTS, MAX_BYTES] = [64, 1 << 20];
const NULL = [0, 0];

/** Makes addresses of the integer members in an entry point's description that `casts` (module.mjs) lists. */
export function markCastMembers({ variables, pointees }, casts) {
  const mark = ({ type: { id, members = [] } }) =>
    members.forEach((member, index) => {
      const pointer = casts.get(`${id}.${index}`);
      if (pointer) Object.assign(member.type, { class: 'address', bits: 64, rows: 1, pointer });
      mark(member);
    });
  [...variables, ...Object.values(pointees)].forEach(mark);
}

// A pointer with a stride is one into an array.
function objectType({ type, arrayStride, pointerStride }) {
  const member = pointerStride
    ? { type: { ...type, lengths: [{ value: 0 }, ...type.lengths] }, arrayStride: pointerStride }
    : { type, arrayStride };
  return { lengths: [], members: [member] };
}

export class Heaps {
  #pointees;
  #valuesFor;
  #heaps;
  #types = new Map();
  #count = 0;

  /** `pointees` is from SPIRV-Cross's description. `valuesFor(name)` gives a source of numbers. */
  constructor(pointees, count, valuesFor) {
    this.#pointees = pointees;
    this.#valuesFor = valuesFor;
    this.#heaps = Array.from({ length: count }, () => ({ size: MARGIN, objects: [] }));
  }

  /** The two words of an address for the pointer type. When there are many objects, addresses start to repeat. */
  addressFor(pointer) {
    if (!this.#types.has(pointer)) this.#types.set(pointer, { made: [], bytes: 0, nesting: 0, reused: 0 });
    const type = this.#types.get(pointer);
    if (type.nesting === MAX_NESTING) return NULL;
    if (type.made.length >= MAX_OBJECTS || type.bytes >= MAX_BYTES) return type.made[type.reused++ % type.made.length];
    const order = this.#count++;
    type.nesting++;
    const contents = bufferContents([objectType(this.#pointees[pointer])], this.#valuesFor(`object ${order}`), this);
    type.nesting--;
    const number = order % this.#heaps.length;
    const heap = this.#heaps[number];
    heap.objects.push({ ...contents, offset: heap.size });
    type.made.push([heap.size, number]);
    type.bytes += contents.data.length;
    heap.size += Math.ceil(contents.data.length / ALIGNMENT) * ALIGNMENT;
    return type.made.at(-1);
  }

  /** {data, kinds, addresses} for each heap. */
  contents() {
    return this.#heaps.map(({ size, objects }) => {
      const data = Buffer.alloc(size + MARGIN);
      const kinds = new Uint8Array(data.length / 4);
      for (const object of objects) {
        data.set(object.data, object.offset);
        kinds.set(object.kinds, object.offset / 4);
      }
      return { data, kinds, addresses: objects.flatMap(({ offset, addresses }) => addresses.map((at) => offset + at)) };
    });
  }
}
