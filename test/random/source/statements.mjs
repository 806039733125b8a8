// The statements that programmers write: copies and swaps, flags copied from conditions, values staged in temporaries,
// `in`, `out` and `inout` arguments, and loops with exits anywhere among them. Every loop counts, so it ends.
import { Body, newTarget } from '../body.mjs';
import { mix, times } from '../random.mjs';
import { BOOL, UINT, VOID } from '../types.mjs';
import {
  PAIR,
  branch,
  declare,
  enterMerge,
  expression,
  load,
  randomType,
  readable,
  store,
  writable,
} from './variables.mjs';

const MAX_ITERATIONS = 3;
const MAX_CALL_DEPTH = 2;

function observe(f, variable = readable(f)) {
  if (variable) f.temporary('FunctionCall', VOID, f.program.observer(variable.type.pointee), load(f, variable));
}

function assign(f, variable = writable(f, randomType(f.shape))) {
  store(f, variable, expression(f, variable.type.pointee));
}

function assignLane(f) {
  const pair = writable(f, PAIR);
  if (!f.scope.includes(pair)) return assign(f, pair);
  const lane = f.asm.constant(UINT, f.shape.range(0, 1));
  const value = expression(f, UINT);
  return f.statement('Store', f.temporary('AccessChain', { ...pair.type, pointee: UINT }, pair, lane), value);
}

function copy(f) {
  const from = readable(f);
  if (from) store(f, writable(f, from.type.pointee), load(f, from));
}

function swap(f) {
  const type = randomType(f.shape);
  const [a, b] = times(2, () => writable(f, type));
  for (const variable of [a, b]) if (!f.scope.includes(variable)) assign(f, variable);
  const temporary = declare(f, type, 'temp');
  store(f, temporary, load(f, a));
  store(f, a, load(f, b));
  store(f, b, load(f, temporary));
}

// glslang passes each argument in a variable of its own, and copies back those that are `out` or `inout`.
function call(f, first = writable(f, randomType(f.shape))) {
  if (f.depth === MAX_CALL_DEPTH) return assign(f, first);
  const variables = [first, ...times(f.shape.range(0, 2), () => writable(f, randomType(f.shape)))];
  const modes = variables.map((variable, index) =>
    f.scope.includes(variable) ? f.shape.pick(['inout', 'out', index === 0 ? 'inout' : 'in']) : 'out',
  );
  const types = variables.map(({ type }) => type.pointee);
  const callee = subroutine(f, types, modes);
  const copies = types.map((type) => declare(f, type, 'param'));
  modes.forEach((mode, index) => mode !== 'out' && f.statement('Store', copies[index], load(f, variables[index])));
  f.temporary('FunctionCall', VOID, callee, f.inputs[0], ...copies);
  return modes.forEach((mode, index) => mode !== 'in' && store(f, variables[index], load(f, copies[index])));
}

function subroutine(caller, types, modes) {
  const pointers = types.map((pointee) => ({ pointee, storage: 'Function' }));
  const f = new Body(caller.program, VOID, [UINT, ...pointers], caller.shape.next());
  const [input, ...params] = f.params;
  f.scope = params.filter((_, index) => modes[index] !== 'out');
  const outputs = params.filter((_, index) => modes[index] !== 'in');
  Object.assign(f, { inputs: [input], assignable: params, outputs, depth: caller.depth + 1 });
  block(f, f.shape.range(1, 3));
  if (f.label) leaveFunction(f);
  return f.finish(f.asm.newId('function'));
}

function leaveFunction(f) {
  for (const output of f.outputs) if (!f.scope.includes(output)) assign(f, output);
  if (f.result === VOID) f.terminate('Return');
  else f.terminate('ReturnValue', expression(f, f.result));
}

function guardedExit(f) {
  const targets = [f.exits.break, f.exits.break, f.exits.continue].filter(Boolean);
  if (targets.length === 0 && f.shape.chance(0.6)) return;
  branch(f, expression(f, BOOL), () => {
    if (f.shape.chance(0.3)) f.shape.pick([assign, copy, observe])(f);
    if (targets.length > 0 && f.shape.chance(0.9)) f.terminate('Branch', f.shape.pick(targets));
    else leaveFunction(f);
  });
}

function ifElse(f, size) {
  const thenSize = f.shape.range(1, size);
  const arms = [thenSize, size - thenSize].filter(Boolean).map((share) => () => block(f, share));
  branch(f, expression(f, BOOL), ...arms);
}

// `hit = ...; found = hit; if (hit) { ...; found = ...; }`, often as the body of a search.
function copiedFlag(f, size) {
  const [hit, found] = [declare(f, BOOL), writable(f, BOOL)];
  const step = () => {
    assign(f, hit);
    store(f, found, load(f, hit));
    const condition = f.shape.chance(0.7) ? load(f, hit) : f.temporary('LogicalNot', BOOL, load(f, hit));
    branch(f, condition, () => {
      if (f.shape.chance(0.6)) guardedExit(f);
      block(f, f.shape.range(0, size - 1));
      if (f.label) assign(f, found);
    });
  };
  if (!f.scope.includes(found)) assign(f, found);
  if (f.shape.chance(0.6)) repeat(f, step);
  else step();
  if (f.label && f.shape.chance(0.7)) observe(f, found);
}

// Works in a temporary, gives that its last value in a call or in branches, and copies it to a variable.
function stagedValue(f, size) {
  const type = randomType(f.shape);
  const [target, temporary] = [writable(f, type), declare(f, type, 'temp')];
  const outer = f.staged;
  if (!f.scope.includes(target)) assign(f, target);
  f.assignable.push(temporary);
  f.staged = { target, temporary, hasBegun: false };
  const work = () => {
    if (f.shape.chance(0.6)) observe(f, target);
    if (f.shape.chance(0.6)) assign(f, temporary);
    block(f, size);
  };
  if (f.shape.chance(0.6)) repeat(f, work);
  else work();
  const arm = () => {
    observe(f);
    assign(f, temporary);
  };
  if (f.label && f.shape.chance(0.3)) call(f, temporary);
  else if (f.label) branch(f, expression(f, BOOL), arm, arm);
  f.staged = outer;
  f.assignable = f.assignable.filter((variable) => variable !== temporary);
  if (!f.label) return;
  store(f, target, load(f, temporary));
  if (f.shape.chance(0.7)) observe(f, target);
  f.scope = f.scope.filter((variable) => variable !== temporary);
}

function within(f, exits, generate) {
  const outer = f.exits;
  f.exits = { ...outer, ...exits };
  generate();
  f.exits = outer;
}

// A `for` or a `do`.
function repeat(f, generate) {
  const [header, test, body, next, merge] = times(5, () => newTarget(f));
  const counter = declare(f, UINT, 'i');
  const limit = f.shape.chance(0.5) ? f.asm.constant(UINT, MAX_ITERATIONS) : f.masked(f.inputs.at(-1), MAX_ITERATIONS);
  const testsFirst = f.shape.chance(0.75);
  const goOnTo = (target) =>
    f.terminate('BranchConditional', f.temporary('ULessThan', BOOL, load(f, counter), limit), target, merge);
  store(f, counter, f.asm.constant(UINT, 0));
  f.terminate('Branch', header);
  f.enter(header);
  f.statement('LoopMerge', merge, next, 'None');
  f.terminate('Branch', testsFirst ? test : body);
  if (testsFirst) {
    f.enter(test);
    goOnTo(body);
  }
  f.enter(body);
  within(f, { break: merge, continue: next }, generate);
  if (f.label) f.terminate('Branch', next);
  f.enter(next);
  f.statement('Store', counter, f.temporary('IAdd', UINT, load(f, counter), f.asm.constant(UINT, 1)));
  if (testsFirst || next.edges.length === 0) f.terminate('Branch', header);
  else goOnTo(header);
  enterMerge(f, merge);
}

const loop = (f, size) => repeat(f, () => block(f, size));

function switchCases(f, size) {
  const merge = newTarget(f);
  const cases = times(f.shape.range(2, 3), () => newTarget(f));
  const selector = f.masked(expression(f, UINT), 3);
  f.statement('SelectionMerge', merge, 'None');
  f.terminate('Switch', selector, cases.at(-1), ...cases.slice(0, -1).flatMap((target, index) => [index, target]));
  cases.forEach((target, index) => {
    f.enter(target);
    within(f, { break: merge }, () => block(f, Math.ceil(size / cases.length)));
    if (f.label) f.terminate('Branch', (index + 2 < cases.length && f.shape.chance(0.3) && cases[index + 1]) || merge);
  });
  enterMerge(f, merge);
}

const SIMPLE = [
  [6, assign],
  [4, copy],
  [4, observe],
  [3, guardedExit],
  [2, call],
  [1, swap],
  [1, assignLane],
];
const COMPOUND = [
  [4, loop],
  [3, ifElse],
  [3, copiedFlag],
  [3, stagedValue],
  [1, switchCases],
];

/** About `size` statements. */
function block(f, size) {
  const key = f.shape.next();
  for (let index = 0, rest = size; rest > 0 && f.label; index++) {
    const draw = mix(key, index);
    const share = rest > 1 && draw % 100 < 40 ? 2 + ((draw >>> 8) % Math.min(rest - 1, 8)) : 1;
    rest -= share;
    f.part(mix(draw, 0), () => (share > 1 ? f.shape.weighted(COMPOUND)(f, share - 1) : f.shape.weighted(SIMPLE)(f)));
  }
}

/**
 * Fills the main function, which ends by observing most of its variables.
 * @param {Body} f
 * @param {number} size
 */
export function sourceFunction(f, size) {
  const inputs = f.params.filter(({ type }) => type === UINT);
  const assignable = [UINT, UINT, BOOL].map((type) => declare(f, type));
  Object.assign(f, { inputs, assignable: [...assignable], outputs: [], depth: 0, scope: [] });
  for (const variable of assignable) assign(f, variable);
  if (f.shape.chance(0.3)) {
    const global = { ...f.program.global(UINT, 'Private'), key: f.shape.next(), uses: 0 };
    f.assignable.push(global);
    f.scope = [...f.scope, global];
  }
  block(f, size);
  if (!f.label) return;
  for (const variable of f.scope) {
    if (f.assignable.includes(variable)) f.part(variable.key, () => f.shape.chance(0.85) && observe(f, variable));
  }
  leaveFunction(f);
}
