// Lists of statements, and structured control flow with every exit that SPIR-V allows. Values stay in scope as far as
// they dominate, which is often past the end of their construct. Every loop counts, so it ends.
import { newTarget } from './body.mjs';
import { MEMORY } from './memory.mjs';
import { mix, times } from './random.mjs';
import { BOOL, INT, UINT, VOID } from './types.mjs';
import { VALUES, randomPath } from './values.mjs';

const MAX_ITERATIONS = 3;
const STRAIGHT = [...VALUES, ...MEMORY];
const FEATURE_SHARE = 0.5;

const featureStatement = (f) => f.shape.weighted(f.shape.pick(f.program.features).statements)(f);

// Folds a value, or one part of a large one, into the program's result.
function observe(f, value) {
  if (value.type.observed) {
    f.words([value]);
    value = value.type.observed(f, value);
  } else if (!value.type.lanes) {
    const { path, type } = randomPath(f.random, value.type, ({ lanes }) => !lanes);
    value = f.temporary('CompositeExtract', type, value, ...path);
  }
  f.program.observe(f, value);
}

/** About `size` statements. What they compute and do not use is observed at their end. */
export function statements(f, size, isStraight = false) {
  const before = f.scope;
  const key = f.shape.next();
  for (let index = 0, rest = size; rest > 0 && f.label; index++) {
    const draw = mix(key, index);
    const share = !isStraight && rest > 1 && draw % 100 < 30 ? 2 + ((draw >>> 8) % (rest - 1)) : 1;
    rest -= share;
    f.part(mix(draw, 0), () => {
      if (share > 1)
        f.shape.weighted([
          [5, selection],
          [4, loop],
          [2, multiway],
        ])(f, share - 1);
      else if (!isStraight && f.shape.chance(0.12)) conditionalExit(f);
      else if (f.program.features.length > 0 && f.shape.chance(FEATURE_SHARE)) featureStatement(f);
      else f.shape.weighted(STRAIGHT)(f);
    });
  }
  const unused = f.label
    ? f.scope.filter((value) => value.uses === 0 && !value.type.pointee && !before.includes(value))
    : [];
  for (const value of unused) f.part(value.key, () => f.shape.chance(0.8) && observe(f, value));
}

export function returnFrom(f) {
  if (f.result === VOID) f.terminate('Return');
  else f.terminate('ReturnValue', f.value(f.result));
}

function exitTargets({ exits }) {
  return [exits.loop, exits.next, exits.switch, exits.selection].filter(Boolean);
}

// A conditional branch without a merge of its own.
function conditionalExit(f) {
  const targets = exitTargets(f);
  if (targets.length === 0) return;
  const rest = newTarget(f);
  f.terminate('BranchConditional', f.value(BOOL), ...f.shape.shuffled([f.shape.pick(targets), rest]));
  join(f, rest);
}

// Ends an arm at `next`, or somewhere else.
function leave(f, next) {
  const key = f.shape.next();
  if (!f.label) return;
  f.part(key, () => {
    const targets = exitTargets(f);
    // A continue construct must reach its back edge.
    const kind = f.exits.inContinue
      ? 'none'
      : f.shape.weighted([
          [12, 'none'],
          [5, 'branch'],
          [2, 'either'],
          [2, 'return'],
        ]);
    if (kind === 'return') returnFrom(f);
    if (targets.length === 0) return;
    if (kind === 'branch') f.terminate('Branch', f.shape.pick(targets));
    if (kind === 'either')
      f.terminate('BranchConditional', f.value(BOOL), ...f.shape.shuffled([f.shape.pick(targets), next]));
  });
  if (f.label) f.terminate('Branch', next);
}

function phiType(f, scope) {
  const { featureTypes } = f.program;
  if (featureTypes.length > 0 && f.shape.chance(0.4)) return f.shape.pick(featureTypes);
  const found = f.find((type) => !type.pointee, scope);
  return found && f.shape.chance(0.7) ? found.type : f.shape.pick([INT, UINT, BOOL]);
}

const phiOperands = (f, type, edges) => edges.flatMap(({ from, scope }) => [f.existing(type, scope), from]);

// Enters a block, with some phis.
function join(f, target) {
  const key = f.shape.next();
  f.enter(target);
  if (target.edges.length === 0) f.terminate('Unreachable');
  for (let index = 0; index < 3 && f.label; index++) {
    f.part(mix(key, index), () => {
      if (!f.shape.chance(target.edges.length > 1 ? 0.45 : 0.03)) return;
      const type = phiType(f, target.edges.at(-1).scope);
      f.emit('Phi', type, ...phiOperands(f, type, target.edges));
    });
  }
}

function within(f, exits, generate) {
  const outer = f.exits;
  f.exits = exits;
  generate();
  f.exits = outer;
}

function arm(f, target, size, next) {
  join(f, target);
  statements(f, size);
  leave(f, next);
}

// Splits `size` among `count` arms.
function split(random, size, count) {
  const cuts = [0, ...times(count - 1, () => random.range(0, size)).sort((a, b) => a - b), size];
  return times(count, (index) => cuts[index + 1] - cuts[index]);
}

function selection(f, size) {
  const merge = newTarget(f);
  const arms = times(f.shape.range(1, 2), () => newTarget(f));
  const isDead = arms.length === 2 && !f.exits.inContinue && f.shape.chance(0.05);
  const odd = isDead && f.temporary('BitwiseOr', UINT, f.integer(1), f.asm.constant(UINT, 1));
  const condition = isDead ? f.temporary('INotEqual', BOOL, odd, f.asm.constant(UINT, 0)) : f.value(BOOL);
  f.statement('SelectionMerge', merge, 'None');
  f.terminate('BranchConditional', condition, ...(arms.length === 2 ? arms : f.shape.shuffled([arms[0], merge])));
  if (isDead) join(f, { label: arms.pop().label, edges: [] });
  within(f, { ...f.exits, selection: merge }, () => {
    split(f.shape, size, arms.length).forEach((share, index) => arm(f, arms[index], share, merge));
  });
  join(f, merge);
}

function multiway(f, size) {
  const merge = newTarget(f);
  const cases = times(f.shape.range(1, 4), () => newTarget(f));
  const fallback = f.shape.pick([...cases, merge]);
  const isSigned = f.shape.chance(0.5);
  const lowest = isSigned ? -3 : 0;
  const low = f.masked(f.integer(1), 7, isSigned ? INT : UINT);
  const selector = isSigned ? f.temporary('IAdd', INT, low, f.asm.constant(INT, lowest)) : low;
  const literals = f.shape.shuffled(times(10, (index) => lowest + index));
  const pairs = [...cases, merge].flatMap((target) => {
    const count = f.shape.range(target === fallback || target === merge ? 0 : 1, target === merge ? 1 : 2);
    return times(count, () => [literals.pop(), target]).flat();
  });
  f.statement('SelectionMerge', merge, 'None');
  f.terminate('Switch', selector, fallback, ...pairs);
  within(f, { ...f.exits, switch: merge, selection: null }, () => {
    split(f.shape, size, cases.length).forEach((share, index) => {
      arm(f, cases[index], share, (f.shape.chance(0.4) && cases[index + 1]) || merge);
    });
  });
  join(f, merge);
}

// Starts a loop's header. Its phis are written last, when the values on the back edge are known.
function beginLoop(f) {
  const header = newTarget(f);
  const counterType = f.integerType(1);
  const limit = f.shape.chance(0.5)
    ? f.asm.constant(UINT, f.shape.range(1, MAX_ITERATIONS))
    : f.masked(f.integer(1), MAX_ITERATIONS);
  f.terminate('Branch', header);
  f.enter(header);
  const line = f.lines.length;
  const counter = f.define(counterType);
  const phis = [];
  for (const key of times(3, () => f.shape.next())) {
    f.part(
      key,
      () =>
        f.shape.chance(0.55) &&
        phis.push(f.define(f.shape.chance(0.5) ? (phis.at(-1)?.type ?? INT) : phiType(f, f.scope))),
    );
  }
  const writePhis = (step) => {
    const [entry, back] = header.edges;
    const text = (phi, operands) => `  ${phi.id} = OpPhi ${f.words([f.asm.type(phi.type), ...operands])}`;
    const zero = f.asm.constant(counterType, 0);
    f.lines.splice(
      line,
      0,
      text(counter, [zero, entry.from, step ?? zero, back.from]),
      ...phis.map((phi) => text(phi, phiOperands(f, phi.type, header.edges))),
    );
  };
  return { header, counter, limit, writePhis };
}

// Gives the operands of a branch that stays in the loop while `count` is below the limit.
function loopTest(f, count, limit, inside, merge) {
  if (f.shape.chance(0.5)) return [f.temporary('SLessThan', BOOL, count, limit), inside, merge];
  return [f.temporary('UGreaterThanEqual', BOOL, count, limit), merge, inside];
}

function loop(f, size) {
  const kind = f.shape.weighted([
    [3, 'header'],
    [3, 'body'],
    [3, 'back edge'],
    [1, 'single block'],
  ]);
  const { header, counter, limit, writePhis } = beginLoop(f);
  const increment = () => f.emit('IAdd', counter.type, counter, f.asm.constant(INT, 1));
  const merge = newTarget(f);
  if (kind === 'single block') {
    statements(f, Math.min(size, 4), true);
    const step = increment();
    const test = loopTest(f, step, limit, header, merge);
    f.statement('LoopMerge', merge, header, 'None');
    f.terminate('BranchConditional', ...test);
    writePhis(step);
    return join(f, merge);
  }

  const [first, next] = times(2, () => newTarget(f));
  const continueSize = f.shape.chance(0.4) ? f.shape.range(0, size >> 1) : 0;
  if (f.shape.chance(0.2)) statements(f, 1, true);
  const test = kind === 'header' ? loopTest(f, counter, limit, first, merge) : null;
  f.statement('LoopMerge', merge, next, 'None');
  f.terminate(...(test ? ['BranchConditional', ...test] : ['Branch', first]));
  const body = kind === 'body' ? newTarget(f) : first;
  if (kind === 'body') {
    join(f, first);
    f.terminate('BranchConditional', ...loopTest(f, counter, limit, body, merge));
  }
  within(f, { loop: merge, next, inContinue: f.exits.inContinue }, () => arm(f, body, size - continueSize, next));

  let step = null;
  if (next.edges.length > 0) {
    join(f, next);
    within(f, { inContinue: true }, () => statements(f, continueSize));
    step = increment();
  } else {
    f.enter(next);
  }
  if (step && kind === 'back edge') f.terminate('BranchConditional', ...loopTest(f, step, limit, header, merge));
  else f.terminate('Branch', header);
  writePhis(step);
  return join(f, merge);
}
