import { listNames, shorten } from '../../../base/words.ts';
import type { Origin } from '../../../core/code/text.ts';
import { type RobotsSource, unknownVariablesOf } from '../../../core/generators/source.ts';
import { chooseGroup, profileFor } from '../../../core/matching/choice.ts';
import { flawOfHost } from '../../../core/site/hosts.ts';
import type { SourceCheck } from './source-check.ts';

/** Returns the first Sitemap address that certainly does not belong to a real site. */
function strayAddress({ file, lines }: RobotsSource): { origin: Origin | undefined; url: string } | undefined {
  for (const { directive, value, branch, index } of file.lines) {
    const at = directive === 'sitemap' && !branch ? flawOfHost(value.text)?.start : undefined;
    if (at === undefined) continue;
    let column = 0;
    const piece = lines[index]?.pieces.find(({ text }) => {
      column += text.length;
      return column > value.start + at;
    });
    return { origin: piece?.origin, url: shorten(value.text, 80) };
  }
  return undefined;
}

export function isClosed({ file, absence }: RobotsSource): boolean {
  const { rules } = chooseGroup(file, profileFor('Googlebot'));
  return !absence && !file.isTemplate && ['/', '/page'].every((path) => rules.winner(path)?.allow === false);
}

export const unsetVariable: SourceCheck = {
  code: 'unset-variable',
  level: 'info',
  summary: 'Without an environment variable, a production build blocks the site or names the wrong sitemap.',
  explanation: `A variable is easy to forget on a new host, and the build succeeds without it. Robotsmith does not read your
\`.env\` files, so it cannot tell whether the variable is set.

Make sure that production sets it, or let the code fail without it. To have the file checked with your real values, give
them under \`env\` in \`robotsmith.json\`. This finding then goes away for those variables.`,
  sources: [],
  inSource({ source, unset }) {
    const variables = unset ? unknownVariablesOf(unset) : [];
    if (!unset || variables.length === 0) return [];
    const lead = (names: readonly string[]): string =>
      `If ${listNames(names)} ${names.length > 1 ? 'are' : 'is'} not set, a production build`;
    const names = variables.map(([name]) => name);
    const advice = 'Make sure that production has a value.';
    if (isClosed(unset) && !isClosed(source)) {
      const stages = variables.filter(([name]) => source.trace.stages.has(name));
      const causes = stages.length > 0 ? stages : variables;
      const message = `${lead(causes.map(([name]) => name))} blocks search engines from the whole site. ${advice}`;
      return [{ origin: causes[0]?.[1], message }];
    }
    const stray = strayAddress(source) ? undefined : strayAddress(unset);
    return stray
      ? [{ origin: stray.origin, message: `${lead(names)} gives crawlers ${stray.url} as the sitemap. ${advice}` }]
      : [];
  },
};
