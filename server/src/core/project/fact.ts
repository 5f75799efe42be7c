import { UserError } from '../../base/errors.ts';
import type { Range } from '../syntax/edits.ts';

/** Where in the project something is written. */
export interface Place {
  readonly uri: string;
  readonly range: Range;
}

/**
 * Something that is said about a project. It is known, known to be absent, or unknown. The value can be reached only by
 * looking at `state`, or through a function below that says what happens to an unknown fact.
 */
export type Fact<T> =
  | { readonly state: 'known'; readonly value: T; readonly place: Place }
  | { readonly state: 'absent' }
  | {
      readonly state: 'unknown';
      /** Completes a sentence such as "This was not checked, because …". */
      readonly reason: string;
      /** What is known all the same, such as the literal items of a list. It may hold an `UnknownPart`. */
      readonly part?: T;
    };

export const ABSENT: Fact<never> = { state: 'absent' };

export function knownFact<T>(value: T, place: Place): Fact<T> {
  return { state: 'known', value, place };
}

export function unknownFact<T = never>(reason: string, part?: T): Fact<T> {
  return { state: 'unknown', reason, part };
}

/** Stops work that would otherwise rest on a guess. The message is the fact's reason. */
export class FactUnknown extends UserError {}

/** For a fact that an answer depends on. Gives undefined if it is absent, and throws if it is unknown. */
export function relyOn<T>(fact: Fact<T>): T | undefined {
  if (fact.state === 'unknown') throw new FactUnknown(fact.reason);
  return fact.state === 'known' ? fact.value : undefined;
}

/** For a fact that can only add to a list that is never taken as complete, such as a site's redirects. */
export function asFarAsKnown<T>(fact: Fact<T>): T | undefined {
  return fact.state === 'known' ? fact.value : fact.state === 'unknown' ? fact.part : undefined;
}

/** Stands for an unknown value inside data that is otherwise known. To most readers it is an object with nothing in it. */
export class UnknownPart {
  readonly #reason: string;

  constructor(reason: string) {
    this.#reason = reason;
  }

  /** For a part that an answer depends on. Throws if it is unknown. */
  static relyOn(part: unknown): unknown {
    if (part instanceof UnknownPart) throw new FactUnknown(part.#reason);
    return part;
  }
}
