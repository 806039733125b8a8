// Pointers into a feature's memory, and loads and stores through them, for the original and for its twin.
//
// A place is {space, pointer, type, layout?}. A space is {storage, isUntyped?, isOverlaid?}; overlaid memory is seen as
// several types. In a twin the pointer is an offset into the arena.
import { uint, unsigned } from '../../invocations.mjs';
import { UINT, stepOf, walk } from '../../types.mjs';
import { loadScalar, storeScalar } from './arena.mjs';

// Older assemblers do not know SPV_KHR_untyped_pointers, so its instructions are words that follow an OpNoLine.
const UNTYPED = { Pointer: 4417, Variable: 4418, AccessChain: 4419, PtrAccessChain: 4423 };
const STORAGE_BUFFER = '!12';
const untypedLine = (op, ...operands) =>
  `OpNoLine !0x${((operands.length + 1) * 2 ** 16 + UNTYPED[op]).toString(16)} ${operands.join(' ')}`;

const UNTYPED_POINTER = {
  needs: ['!4473', 'SPV_KHR_untyped_pointers'],
  declare(asm) {
    asm.declareLine(untypedLine('Pointer', '%untyped', STORAGE_BUFFER));
    return '%untyped';
  },
};

export const pointerType = ({ storage, isUntyped }, pointee) => (isUntyped ? UNTYPED_POINTER : { pointee, storage });
export const isInArena = (f, { space }) => f.program.isTwin && space.storage !== 'Image';
export const scalarsOf = ({ type, layout = {} }) =>
  [walk(type, layout, (scalar, offset, path) => ({ scalar, offset, path }))].flat();

/** Adds a storage buffer. Gives a function (f, id, block) for its place as a variable of that name and type. */
export function addBuffer(program, space, binding, data) {
  const arenaOffset = program.arena.add(data);
  program.resources.push({ binding, type: 'storage', data, arenaOffset });
  const declare = ({ asm }, id, type) => {
    if (space.isOverlaid) asm.decorate(id, 'Aliased');
    if (!space.isUntyped) return asm.resource(id, type, 'StorageBuffer', binding);
    asm.declareLine(untypedLine('Variable', asm.type(UNTYPED_POINTER), id, STORAGE_BUFFER, asm.type(type)), id);
    return { id: asm.decorate(id, 'DescriptorSet 0', `Binding ${binding}`) };
  };
  return (f, id, type) => ({
    space,
    type,
    pointer: program.isTwin
      ? f.asm.constant(UINT, arenaOffset)
      : f.asm.once(`buffer ${id}`, () => declare(f, id, type)),
  });
}

/** The same for workgroup memory, which must be set before it is read. */
export function addWorkgroupMemory(program, space, bytes) {
  const { invocations } = program;
  const words = Math.ceil(bytes / 4);
  const arenaOffset = program.arena.add(new Uint32Array((words * invocations.count) / invocations.groupSize));
  return (f, id, type) => {
    if (program.isTwin) {
      return { space, type, pointer: uint(f, 'IAdd', uint(f, 'IMul', invocations.group(f), 4 * words), arenaOffset) };
    }
    if (space.isOverlaid) f.asm.decorate(id, 'Aliased');
    return { space, type, pointer: f.asm.once(id, () => f.asm.variable(id, type, 'Workgroup')) };
  };
}

/** Each index is a number or a value. `move` is {by, stride}, for OpPtrAccessChain. */
export function chain(f, place, indices, move = null) {
  if (indices.length === 0 && !move) return place;
  let { type, layout = {} } = place;
  const steps = move ? [[move.by, move.stride]] : [];
  for (const index of indices) {
    const member = type.layouts?.[index];
    steps.push(member ? [1, member.offset] : [index, stepOf(type, layout)]);
    [type, layout] = [type.parts[member ? index : 0], member ?? layout];
  }
  const offset = (sum, [count, bytes]) => uint(f, 'IAdd', sum, uint(f, 'IMul', unsigned(f, count), bytes));
  const pointer = isInArena(f, place) ? steps.reduce(offset, place.pointer) : typedChain(f, place, type, indices, move);
  return { space: place.space, pointer, type, layout };
}

function typedChain(f, { space, pointer, type }, pointee, indices, move) {
  const operands = [...(move ? [move.by] : []), ...indices].map((index) =>
    index.id ? index : f.asm.constant(UINT, index),
  );
  const op = move ? 'PtrAccessChain' : 'AccessChain';
  const result = { id: f.asm.newId('t'), type: pointerType(space, pointee) };
  if (move && space.storage !== 'Workgroup') {
    f.asm.decorate(f.asm.type(pointerType(space, type)), `ArrayStride ${move.stride}`);
  }
  if (!space.isUntyped) return f.temporary(op, result.type, pointer, ...operands);
  const ids = [pointer, ...operands].map(({ id }) => id);
  f.lines.push(`  ${untypedLine(op, f.asm.type(result.type), result.id, f.asm.type(type), ...ids)}`);
  return result;
}

function alignment(place) {
  if (place.space.storage !== 'PhysicalStorageBuffer') return [];
  return ['Aligned', Math.max(...scalarsOf(place).map(({ scalar }) => scalar.bytes))];
}

/** The type of the values that a place is loaded as. */
export const carrierOf = (type) => type.scalar?.carrier?.withLanes(type.lanes) ?? type;
export const widened = (f, value) =>
  value.type.scalar?.carrier ? f.temporary(value.type.scalar.widen, carrierOf(value.type), value) : value;
export const narrowed = (f, value, type) =>
  type.scalar?.carrier ? f.temporary(type.scalar.narrow, type, value) : value;

export function load(f, place) {
  const { pointer, type, layout = {} } = place;
  if (!isInArena(f, place)) return widened(f, f.temporary('Load', type, pointer, ...alignment(place)));
  const leaf = (scalar, offset) => loadScalar(f, scalar, uint(f, 'IAdd', pointer, offset));
  const join = (whole, parts) => f.temporary('CompositeConstruct', carrierOf(whole), ...parts);
  return { id: walk(type, layout, leaf, join).id, type: carrierOf(type) };
}

export function store(f, place, value) {
  if (!isInArena(f, place))
    return f.statement('Store', place.pointer, narrowed(f, value, place.type), ...alignment(place));
  return scalarsOf(place).forEach(({ scalar, offset, path }) => {
    const part = path.length > 0 ? f.temporary('CompositeExtract', carrierOf(scalar), value, ...path) : value;
    storeScalar(f, scalar, uint(f, 'IAdd', place.pointer, offset), part);
  });
}

/** The places have one type and layout, and do not overlap. */
export function copy(f, to, from) {
  if (!isInArena(f, to)) return f.statement('CopyMemory', to.pointer, from.pointer, ...alignment(to));
  return scalarsOf(to).forEach(({ scalar, offset }) => {
    const value = loadScalar(f, scalar, uint(f, 'IAdd', from.pointer, offset));
    storeScalar(f, scalar, uint(f, 'IAdd', to.pointer, offset), value);
  });
}
