// The shape of a program's workgroups, and how its invocations are numbered.
//
// A workgroup is one invocation unless the program has features. With derivatives, the four invocations of a quad are
// a team: they get the same inputs, and so take the same path. Otherwise each invocation is a team of its own.
// A twin has the same numbering, but runs each invocation alone, away from a driver's faults in divergent code.
import { INT, UINT, roundUp } from './types.mjs';

const LEAST_COUNT = 16;
// prettier-ignore
const SHAPES = {
  Quads: [[2, 2, 1], [4, 2, 1], [2, 4, 1], [4, 4, 1], [6, 2, 1], [2, 2, 2], [4, 2, 2]],
  Linear: [[4, 1, 1], [8, 1, 1], [16, 1, 1], [2, 4, 1], [3, 4, 1], [1, 2, 4]],
  features: [[1, 1, 1], [4, 1, 1]],
  plain: [[1, 1, 1]],
};

function builtIn(f, id, name, type) {
  const variable = f.asm.once(id, () => f.asm.variable(f.asm.decorate(id, `BuiltIn ${name}`), type, 'Input'));
  return f.temporary('Load', type, variable);
}

/** An instruction on `uint`s, any of which may be given as a number. */
export const uint = (f, op, ...operands) =>
  f.temporary(op, UINT, ...operands.map((operand) => (operand.id ? operand : f.asm.constant(UINT, operand))));

/** spirv-opt forgets the change of type when it folds `x + 0`, so a value that may be an `int` is cast first. */
export const unsigned = (f, value) => (value.type === INT ? uint(f, 'Bitcast', value) : value);

const workgroupId = (f) =>
  f.temporary('CompositeExtract', UINT, builtIn(f, '%group', 'WorkgroupId', UINT.withLanes(3)), 0);

export class Invocations {
  #isTwin;

  constructor({ features }, isTwin, random) {
    this.#isTwin = isTwin;
    /** "Quads", "Linear" or null. */
    this.derivativeGroup = features.includes('derivatives') ? random.pick(['Quads', 'Linear']) : null;
    this.shape = random.pick(SHAPES[this.derivativeGroup ?? (features.length > 0 ? 'features' : 'plain')]);
    this.groupSize = this.shape.reduce((product, extent) => product * extent);
    this.teamSize = this.derivativeGroup ? 4 : 1;
    /** How many have inputs. */
    this.count = roundUp(LEAST_COUNT, this.groupSize);
  }

  get localSize() {
    return this.#isTwin ? [1, 1, 1] : this.shape;
  }

  /** The workgroups to dispatch, so that at least so many invocations run. */
  workgroups(least) {
    return roundUp(least, this.groupSize) / (this.#isTwin ? 1 : this.groupSize);
  }

  group(f) {
    return this.#isTwin ? uint(f, 'UDiv', workgroupId(f), this.groupSize) : workgroupId(f);
  }

  /** The index in the workgroup. In a quad, its two low bits are x and y. */
  local(f) {
    if (this.#isTwin) return uint(f, 'UMod', workgroupId(f), this.groupSize);
    if (this.derivativeGroup !== 'Quads') return builtIn(f, '%local_index', 'LocalInvocationIndex', UINT);
    const id = builtIn(f, '%local_id', 'LocalInvocationId', UINT.withLanes(3));
    const [x, y, z] = [0, 1, 2].map((axis) => f.temporary('CompositeExtract', UINT, id, axis));
    const [width, height] = this.shape;
    return [
      f.masked(x, 1),
      uint(f, 'IMul', f.masked(y, 1), 2),
      uint(f, 'IMul', f.masked(x, ~1), 2),
      uint(f, 'IMul', f.masked(y, ~1), width),
      uint(f, 'IMul', z, width * height),
    ].reduce((sum, term) => uint(f, 'IAdd', sum, term));
  }

  index(f) {
    if (this.#isTwin || this.groupSize === 1) return workgroupId(f);
    return uint(f, 'IAdd', uint(f, 'IMul', this.group(f), this.groupSize), this.local(f));
  }

  team(f) {
    return this.teamSize === 1 ? this.index(f) : uint(f, 'UDiv', this.index(f), this.teamSize);
  }
}
