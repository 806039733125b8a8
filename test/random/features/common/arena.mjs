// A twin's memory: one buffer of words, which holds all the buffers, heaps and workgroup variables of its features.
// A pointer into it is a byte offset, and each scalar is loaded or stored by itself.
import { uint } from '../../invocations.mjs';
import { DEVICE_SCOPE } from '../../memory.mjs';
import { INT, UINT, blockOf, runtimeArrayOf } from '../../types.mjs';
import { lanesOf, pairOf } from './scalars.mjs';

const BINDING = 3;

export class Arena {
  // No pointer is zero.
  #words = [0];

  /** Gives the offset of a copy of these words. */
  add(data) {
    const offset = 4 * this.#words.length;
    this.#words = [...this.#words, ...data];
    return offset;
  }

  resources() {
    return [{ binding: BINDING, type: 'storage', isArena: true, data: new Uint32Array(this.#words) }];
  }
}

function wordAt(f, offset, next = 0) {
  const arena = f.asm.resource('%arena', blockOf(runtimeArrayOf(UINT, 4)), 'StorageBuffer', BINDING);
  const index = uint(f, 'IAdd', uint(f, 'ShiftRightLogical', offset, 2), next);
  return f.temporary('AccessChain', { pointee: UINT, storage: 'StorageBuffer' }, arena, f.asm.constant(INT, 0), index);
}

const shiftAt = (f, offset) => uint(f, 'IMul', f.masked(offset, 3), 8);

// Other invocations may own the rest of the word.
const narrowBits = (f, offset) =>
  uint(f, 'ShiftRightLogical', uint(f, 'AtomicLoad', wordAt(f, offset), DEVICE_SCOPE, 0), shiftAt(f, offset));

export function loadScalar(f, scalar, offset) {
  if (scalar.bytes < 4) return scalar.fromBits(f, narrowBits(f, offset));
  const word = (next) => uint(f, 'Load', wordAt(f, offset, next));
  if (scalar.bytes === 8) return scalar.fromBits(f, pairOf(f, word(0), word(1)));
  return scalar === UINT ? word(0) : f.temporary('Bitcast', scalar, word(0));
}

export function storeScalar(f, scalar, offset, value) {
  if (scalar.bytes < 4) {
    const change = f.masked(
      uint(f, 'BitwiseXor', narrowBits(f, offset), scalar.toBits(f, value)),
      256 ** scalar.bytes - 1,
    );
    uint(f, 'AtomicXor', wordAt(f, offset), DEVICE_SCOPE, 0, uint(f, 'ShiftLeftLogical', change, shiftAt(f, offset)));
  } else if (scalar.bytes === 8) {
    lanesOf(f, scalar.toBits(f, value)).forEach((word, next) => f.statement('Store', wordAt(f, offset, next), word));
  } else {
    f.statement('Store', wordAt(f, offset), scalar === UINT ? value : uint(f, 'Bitcast', value));
  }
}
