import type { Text } from './text.ts';
import { nextSerial, Unknown } from './values.ts';

/** The answer that one path through the code takes for an unknown condition. */
export interface Decision {
  readonly question: Unknown | string;
  readonly subject: Unknown;
  readonly answer: boolean;
  /** Asks the same question on the path that is current then. */
  readonly ask: () => boolean;
  /** What the answer says about a variable, in words such as "VERCEL_ENV is preview". */
  readonly assumption?: string;
}

/**
 * One path through some code. Each unknown condition takes the next of `answers`, or true if none is left. A later path
 * gets the opposite answer, so that the paths together cover all the code.
 */
export class Path {
  /** Whatever has a lower serial number was made before the path began. */
  readonly serial = nextSerial();
  readonly answers: boolean[];
  readonly taken: Decision[] = [];

  constructor(answers: readonly boolean[]) {
    this.answers = [...answers];
  }

  /** The answers of the next path, in which the last true becomes false. Undefined if no path is left. */
  nextAnswers(): boolean[] | undefined {
    const last = this.answers.lastIndexOf(true);
    return last < 0 ? undefined : [...this.answers.slice(0, last), false];
  }
}

/** What a run has decided about unknown conditions. A question that is asked twice gets the same answer. */
export class Decisions {
  readonly main: Path;
  /** The paths that are only being tried, the outermost first. Their decisions are taken back when they end. */
  readonly trials: Path[] = [];
  /** An answer that is taken back stays as undefined. To delete and add the same key again and again makes a Map slow. */
  private readonly answered = new Map<Unknown | string, boolean | undefined>();
  /** The variables whose exact value is decided, each with the question that did it. */
  private readonly values = new Map<string, { readonly question: string; readonly value: Text | undefined }>();

  constructor(answers: readonly boolean[]) {
    this.main = new Path(answers);
  }

  /** What the main path assumes about variables, in words. */
  get assumptions(): string[] {
    const last = new Map(this.main.taken.map(({ subject, assumption }) => [subject.variable, assumption]));
    return [...last.values()].flatMap((assumption) => assumption ?? []);
  }

  endTrial(): void {
    for (const { question } of this.trials.pop()?.taken ?? []) this.answered.set(question, undefined);
  }

  /** The value that a variable was decided to have, if it was. */
  valueOf(variable: string): { readonly value: Text | undefined } | undefined {
    const decided = this.values.get(variable);
    return decided && this.answered.get(decided.question) ? decided : undefined;
  }

  isTrue(subject: Unknown): boolean {
    const { variable } = subject;
    const ask = (): boolean => this.isTrue(subject);
    if (variable === undefined) return this.decide({ question: subject, subject, ask });
    const decided = this.valueOf(variable);
    if (decided) return Boolean(decided.value?.value);
    return this.decide({ question: variable, subject, ask }, (is) => `${variable} is ${is ? '' : 'not '}set`);
  }

  /** Decides whether a variable has this value, in agreement with all that was decided about it before. */
  isValueOf(variable: string, value: Text | undefined): boolean {
    const decided = this.valueOf(variable);
    if (decided) return decided.value?.value === value?.value;
    if (this.answered.get(variable) === !value?.value) return false;
    const question = value ? `${variable}=${value.value}` : `${variable} is unset`;
    const subject = Object.assign(new Unknown(variable, value?.origin), { variable });
    const answer = this.decide({ question, subject, ask: () => this.isValueOf(variable, value) }, (is) =>
      value ? `${variable} is ${is ? '' : 'not '}${value.value}` : `${variable} is ${is ? 'not ' : ''}set`,
    );
    if (answer) this.values.set(variable, { question, value });
    return answer;
  }

  private decide({ question, subject, ask }: Omit<Decision, 'answer'>, inWords?: (answer: boolean) => string): boolean {
    const earlier = this.answered.get(question);
    if (earlier !== undefined) return earlier;
    const { answers, taken } = this.trials.at(-1) ?? this.main;
    if (answers.length === taken.length) answers.push(true);
    const answer = answers[taken.length] as boolean;
    taken.push({ question, subject, ask, answer, assumption: inWords?.(answer) });
    this.answered.set(question, answer);
    return answer;
  }
}
