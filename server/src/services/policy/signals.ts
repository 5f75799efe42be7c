import { UserError } from '../../base/errors.ts';
import type { Purpose } from '../../core/crawlers/crawler.ts';
import { chooseGroup, profileFor } from '../../core/matching/choice.ts';
import { extrasInForce } from '../../core/matching/extras.ts';
import type { Line, RobotsFile } from '../../core/syntax/file.ts';
import { isManaged } from '../../core/syntax/managed-block.ts';
import { type SignalDirective, type SignalKey, VOCABULARIES } from '../../core/syntax/signals.ts';
import type { Action } from '../../protocol/policy.ts';
import { type Draft, LineChanges } from './draft.ts';
import { addGroups } from './file-style.ts';
import { spell } from './spelling.ts';

/** The crawler purposes that each signal topic refers to. */
const PURPOSES_BY_TOPIC: Readonly<Record<SignalKey['topic'], readonly Purpose[]>> = {
  search: ['search'],
  'ai-input': ['ai-search', 'ai-user'],
  'ai-training': ['ai-training'],
  reuse: [],
};

export const SIGNAL_DIRECTIVES = ['content-signal', 'content-usage'] as const;
export const SIGNAL_PURPOSES: readonly Purpose[] = Object.values(PURPOSES_BY_TOPIC).flat();

function impliedBy(directive: SignalDirective, policy: ReadonlyMap<Purpose, Action>): Map<string, string> {
  const { keys, yes, no } = VOCABULARIES[directive];
  const preferences = new Map<string, string>();
  for (const { key, topic } of keys) {
    const stated = PURPOSES_BY_TOPIC[topic].filter((purpose) => policy.has(purpose));
    const [permits, ...others] = new Set(stated.map((purpose) => policy.get(purpose) !== 'block'));
    if (permits !== undefined && others.length === 0) preferences.set(key, permits ? yes : no);
  }
  return preferences;
}

function preferencesFor(directive: SignalDirective, policy: ReadonlyMap<Purpose, Action>): Map<string, string> {
  const preferences = impliedBy(directive, policy);
  if (preferences.size > 0) return preferences;
  throw new UserError(
    `Signal lines are about whole purposes, not single crawlers. Block or allow one of ${SIGNAL_PURPOSES.join(', ')}.`,
  );
}

/** The lines for a group that has no signals yet. */
export function signalLines(file: RobotsFile, policy: ReadonlyMap<Purpose, Action>): string[] {
  return SIGNAL_DIRECTIVES.map((directive) =>
    spell(file, directive, [...preferencesFor(directive, policy)].map((pair) => pair.join('=')).join(', ')),
  );
}

function keyOf(item: string): string {
  return item.split('=')[0]?.trim().toLowerCase() ?? '';
}

/** Returns the line with new values for its existing keys, and with the `missing` pairs added at its end. */
function restated({ text, value }: Line, preferences: ReadonlyMap<string, string>, missing: readonly string[]): string {
  const items = value.text.split(',').map((item) => {
    const answer = preferences.get(keyOf(item));
    return answer ? `${/^\s*/.exec(item)?.[0]}${keyOf(item)}=${answer}` : item;
  });
  const said = [items.join(','), ...missing].filter(Boolean).join(/,\S/.test(value.text) ? ',' : ', ');
  return text.slice(0, value.start) + said + text.slice(value.end);
}

function isForWholeSite({ value }: Line): boolean {
  return !/^[/*]/.test(value.text);
}

/** The signal lines for the whole site, in any group, that say the opposite of the policy. */
export function contradictedSignals(file: RobotsFile, policy: ReadonlyMap<Purpose, Action>): Line[] {
  return SIGNAL_DIRECTIVES.flatMap((directive) => {
    const [preferences, { yes, no }] = [impliedBy(directive, policy), VOCABULARIES[directive]];
    const isOpposite = (item: string): boolean =>
      preferences.get(keyOf(item)) === { [yes]: no, [no]: yes }[item.split('=')[1]?.trim().toLowerCase() ?? ''] &&
      preferences.has(keyOf(item));
    return file.lines.filter(
      (line) =>
        line.directive === directive &&
        isForWholeSite(line) &&
        !isManaged(file, line.index) &&
        line.value.text.split(',').some(isOpposite),
    );
  });
}

/** States the wishes for whole purposes in the `*` group, and wherever a line says the opposite. A line that is limited to a path is left alone. */
export function stateSignals(draft: Draft, policy: ReadonlyMap<Purpose, Action>): Draft {
  const { file } = draft;
  const star = chooseGroup(file, profileFor('*'));
  const changes = new LineChanges();
  const added: string[] = [];
  for (const directive of SIGNAL_DIRECTIVES) {
    const preferences = preferencesFor(directive, policy);
    const lines = extrasInForce(star, directive)
      .map(({ line }) => line)
      .filter(isForWholeSite);
    const stated = new Set(lines.flatMap(({ value }) => value.text.split(',').map(keyOf)));
    const missing = [...preferences].filter(([key]) => !stated.has(key)).map((pair) => pair.join('='));
    if (lines.length === 0) added.push(spell(file, directive, missing.join(', ')));
    const opposed = contradictedSignals(file, policy).filter((line) => line.directive === directive);
    for (const line of new Set([...lines, ...opposed])) {
      const text = restated(line, preferences, line === lines[0] ? missing : []);
      if (text !== line.text) changes.replace(line, [text]);
    }
  }
  const lastAgent = star.groupAgents[0]?.group.agents.at(-1);
  if (added.length === 0) return draft.with(changes);
  if (!lastAgent)
    return addGroups(draft.with(changes), [[spell(file, 'user-agent', '*'), ...added, spell(file, 'allow', '/')]]);
  changes.addBelow(lastAgent.line.index, added);
  return draft.with(changes);
}
