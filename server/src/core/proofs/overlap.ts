import type { Budget } from './budget.ts';

/**
 * A shape is a path with placeholders: `*` means any text. No pattern contains a literal star, so a pattern that
 * matches a shape as a plain string matches every URL of that shape.
 */
export type Shape = string;

/** The shapes that together cover what a pattern matches. Every path starts with a slash. */
export function shapesOf(pattern: string): Shape[] {
  const shape = (pattern.endsWith('$') ? pattern.slice(0, -1) : `${pattern}*`).replace(/\*{2,}/g, '*');
  if (shape.startsWith('/')) return [shape];
  if (!shape.startsWith('*')) return [];
  return shape.startsWith('*/') ? [shape.slice(1), `/${shape}`] : [`/${shape}`];
}

interface Walk {
  readonly inA: number;
  readonly inB: number;
  readonly written: string;
}

/**
 * A quick check that the shapes' endings are compatible. If they are not, every walk would fail, but only at its last
 * step.
 */
function endAlike(a: Shape, b: Shape): boolean {
  const [endOfA, endOfB] = [a.slice(a.lastIndexOf('*') + 1), b.slice(b.lastIndexOf('*') + 1)];
  return endOfA.endsWith(endOfB) || endOfB.endsWith(endOfA);
}

function pushNextWalks(a: Shape, b: Shape, { inA, inB, written }: Walk, pending: Walk[]): void {
  const fromA = a.charAt(inA);
  const fromB = b.charAt(inB);
  if (fromA === '*' && fromB === '*') {
    pending.push({ inA, inB: inB + 1, written: `${written}*` }, { inA: inA + 1, inB, written: `${written}*` });
  } else if (fromA === '*') {
    // A star may end here, or consume the other shape's next character.
    pending.push({ inA: inA + 1, inB, written });
    if (fromB) pending.push({ inA, inB: inB + 1, written: written + fromB });
  } else if (fromB === '*') {
    pending.push({ inA, inB: inB + 1, written });
    if (fromA) pending.push({ inA: inA + 1, inB, written: written + fromA });
  } else if (fromA === fromB) {
    pending.push({ inA: inA + 1, inB: inB + 1, written: written + fromA });
  }
}

/**
 * Yields the shapes that together cover what both `a` and `b` match. Their number grows exponentially with the number
 * of stars, so the walk yields `undefined` and stops once the budget has spent `stopAt` steps.
 */
export function* overlaps(a: Shape, b: Shape, budget: Budget, stopAt: number): Generator<Shape | undefined> {
  if (!endAlike(a, b)) return;
  const seen = new Set<Shape>();
  const pending: Walk[] = [{ inA: 0, inB: 0, written: '' }];
  for (let walk = pending.pop(); walk; walk = pending.pop()) {
    budget.spend(1);
    if (budget.spent > stopAt) {
      budget.hasGivenUp = true;
      return yield undefined;
    }
    if (walk.inA < a.length || walk.inB < b.length) {
      pushNextWalks(a, b, walk, pending);
      continue;
    }
    budget.spend(4 + (walk.written.length >> 2));
    const shape = walk.written.replace(/\*{2,}/g, '*');
    if (!seen.has(shape)) yield shape;
    seen.add(shape);
  }
}

/** How many steps the walk of two patterns may take. */
export const STEPS_PER_PAIR = 100_000;

/** Yields the shapes that together cover what two patterns both match, or `undefined` where the walk gave up. */
export function* sharedShapes(a: string, b: string, budget: Budget): Generator<Shape | undefined> {
  const stopAt = budget.spent + STEPS_PER_PAIR;
  for (const own of shapesOf(a)) for (const other of shapesOf(b)) yield* overlaps(own, other, budget, stopAt);
}
