// The variables and expressions of a source-style function, as glslang compiles them: every variable is in memory.
// A variable joins the function's scope when it is assigned, so the scope holds what every path has assigned.
import { newTarget } from '../body.mjs';
import { mix } from '../random.mjs';
import { BOOL, UINT } from '../types.mjs';

export const PAIR = UINT.withLanes(2);
const NAMES = ['sum', 'best', 'last', 'found', 'hit', 'done', 'keep', 'temp', 'a', 'b'];

export const randomType = (random) =>
  random.weighted([
    [6, UINT],
    [3, BOOL],
    [1, PAIR],
  ]);

export function declare(f, pointee, name = f.shape.pick(NAMES)) {
  const variable = { id: f.asm.newId('x'), type: { pointee, storage: 'Function' }, key: f.shape.next(), uses: 0 };
  f.variables.push(`  ${variable.id} = OpVariable ${f.asm.type(variable.type)} Function`);
  f.asm.name(variable.id, name);
  return variable;
}

export const load = (f, variable) => f.temporary('Load', variable.type.pointee, variable);

export function store(f, variable, value) {
  f.statement('Store', variable, value);
  if (!f.scope.includes(variable)) f.scope = [...f.scope, variable];
  if (variable === f.staged?.temporary) f.staged.hasBegun = true;
}

// While a value is staged in a temporary, the variable that it is meant for rests. Both are likelier than others.
function choose(f, candidates, type) {
  const { target, temporary, hasBegun } = f.staged ?? {};
  const salt = f.random.next();
  const score = (variable) => mix(salt, variable.key) + (variable === target || variable === temporary ? 2 ** 31 : 0);
  return candidates
    .filter((variable) => variable.type.pointee && (!type || variable.type.pointee === type))
    .filter((variable) => !(hasBegun && variable === target))
    .reduce((best, next) => (best && score(best) > score(next) ? best : next), null);
}

/** An assigned variable, of any type if none is given, or null. */
export const readable = (f, type) => choose(f, f.scope, type);

/** A variable that may be assigned. It may be a new one. */
export function writable(f, type) {
  const found = choose(f, f.assignable, type);
  if (found && f.random.chance(0.85)) return found;
  f.assignable.push(declare(f, type));
  return f.assignable.at(-1);
}

function operand(f, type) {
  const variable = readable(f, type);
  if (variable && f.random.chance(0.8)) return load(f, variable);
  if (type === PAIR) return f.temporary('CompositeConstruct', PAIR, operand(f, UINT), operand(f, UINT));
  if (type === BOOL) return comparison(f);
  return f.random.chance(0.6) ? f.random.pick(f.inputs) : f.asm.constant(UINT, f.random.range(0, 9));
}

function comparison(f) {
  if (f.random.chance(0.4)) return f.temporary('ULessThan', BOOL, operand(f, UINT), operand(f, UINT));
  const bit = f.masked(operand(f, UINT), 1 << f.random.range(0, 2));
  return f.temporary('INotEqual', BOOL, bit, f.asm.constant(UINT, 0));
}

/** `if (condition) {...} else {...}`. The arms are functions, and the second may be left out. */
export function branch(f, condition, ...arms) {
  const merge = newTarget(f);
  const targets = arms.map(() => newTarget(f));
  f.statement('SelectionMerge', merge, 'None');
  f.terminate('BranchConditional', condition, targets[0], targets[1] ?? merge);
  arms.forEach((arm, index) => {
    f.enter(targets[index]);
    arm();
    if (f.label) f.terminate('Branch', merge);
  });
  enterMerge(f, merge);
}

export function enterMerge(f, merge) {
  f.enter(merge);
  if (merge.edges.length === 0) f.terminate('Unreachable');
}

// `a && b` or `a || b`.
function shortCircuit(f, depth) {
  const left = expression(f, BOOL, depth);
  const edges = [left, f.label];
  const goesOn = f.random.chance(0.5) ? left : f.temporary('LogicalNot', BOOL, left);
  branch(f, goesOn, () => edges.push(expression(f, BOOL, depth), f.label));
  return f.temporary('Phi', BOOL, ...edges);
}

// `c ? a : b`.
function conditional(f, type, depth) {
  const result = declare(f, type, 'temp');
  const arm = () => f.statement('Store', result, expression(f, type, depth));
  branch(f, expression(f, BOOL, depth), arm, arm);
  return load(f, result);
}

export function expression(f, type, depth = 2) {
  if (depth === 0 || f.random.chance(0.3)) return operand(f, type);
  if (f.random.chance(0.08)) return conditional(f, type, depth - 1);
  if (type !== BOOL) {
    const op = f.random.pick(['IAdd', 'IAdd', 'ISub', 'IMul', 'BitwiseXor']);
    return f.temporary(op, type, expression(f, type, depth - 1), operand(f, type));
  }
  if (f.random.chance(0.3)) return shortCircuit(f, depth - 1);
  return f.random.chance(0.2) ? f.temporary('LogicalNot', BOOL, operand(f, BOOL)) : comparison(f);
}
