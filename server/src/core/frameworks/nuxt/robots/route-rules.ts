// With `disallowNonIndexableRoutes`, the module disallows each route whose rule keeps it out of the index.

import { Text } from '../../../code/text.ts';
import { Dict, plain, propertyOf, textOf, Unknown, unknownIn, type Value } from '../../../code/values.ts';
import { keyOf, linesOf, optionAt, withoutEndSlash } from '../../../generators/options.ts';
import type { Release } from './release.ts';

/** The directives of a rule that is written as a string, as `{ rule }`, or as `{ noindex: true }`. */
function directivesOf(robots: Value, release: Release): Value {
  if (!(robots instanceof Dict)) return typeof robots === 'boolean' ? undefined : robots;
  if (robots.get('rule') !== undefined || robots.properties.has('indexable') || release.isBefore('5.4.0'))
    return robots.get('rule');
  const named = [...robots.properties.keys()].filter((name) => release.build.run.isTrue(robots.get(name)));
  return Text.of(named.join(', '));
}

/** True if a route rule keeps its pages out of search results. */
export function isNoindex(rule: Value, release: Release): boolean {
  const robots = propertyOf(rule, 'robots');
  const directives = String(plain(directivesOf(robots, release)));
  return robots === false || propertyOf(robots, 'indexable') === false || /\b(?:noindex|none)\b/.test(directives);
}

function isDisallowed(rule: Value, release: Release): boolean {
  const { run } = release.build;
  const robots = propertyOf(rule, 'robots');
  const index = propertyOf(rule, 'index');
  const isFlag = typeof robots === 'boolean' || robots instanceof Unknown;
  const stated = isFlag ? robots : propertyOf(robots, 'indexable');
  const flag = stated ?? (index !== undefined && release.isBefore('5.0.0') ? index : undefined);
  if (flag === undefined && robots === undefined) return false;
  const directives = isFlag ? undefined : directivesOf(robots, release);
  const unknown = unknownIn(directives);
  if (unknown) return run.isTrue(unknown);
  const words = directives instanceof Text ? directives.value : '';
  if (release.isBefore('4.0.0')) return (index !== undefined && !run.isTrue(index)) || words.includes('noindex');
  if (flag !== undefined && run.isTrue(flag)) return false;
  if (words === '') return flag !== undefined;
  if (release.isBefore('5.4.0')) return words === 'none' || words.includes('noindex');
  return flag !== undefined || words.split(',').some((word) => /^(?:none|noindex|noai|noimageai)$/.test(word.trim()));
}

/** The module marks the folder of the bundles as noindex, so it disallows that too. */
function bundlePaths(config: Value, options: Value, release: Release): Text[] {
  if (propertyOf(options, 'header') === false || release.isBefore('5.1.0')) return [];
  const origin = keyOf(options, 'disallowNonIndexableRoutes');
  const folder = textOf(optionAt(config, 'app.buildAssetsDir') ?? Text.of('/_nuxt/', origin));
  return [withoutEndSlash(folder), Text.join([folder, '*'])];
}

/** Returns the Disallow lines. */
export function routeRuleLines(config: Value, options: Value, release: Release): Text[] {
  const [rules, asked] = [propertyOf(config, 'routeRules'), propertyOf(options, 'disallowNonIndexableRoutes')];
  if (asked !== undefined && !release.build.run.isTrue(asked)) return [];
  const routes = rules instanceof Dict ? [...rules.properties.keys()] : [];
  const mayBeOn = asked !== undefined || release.version.isBefore('5.1.0') !== false;
  const closed = mayBeOn ? routes.filter((route) => isDisallowed(propertyOf(rules, route), release)) : [];
  const unknown = unknownIn(rules instanceof Dict ? rules.others?.('') : rules);
  if (asked === undefined && ((closed.length === 0 && !unknown) || !release.isBefore('5.1.0'))) return [];
  const paths = closed.map((route) => {
    const path = release.isBefore('4.0.0') ? route : route.replace(/(?<=^|\/):[^/]*/g, '*');
    return Text.of(path.replaceAll('**', '*'), keyOf(rules, route));
  });
  return linesOf('Disallow', [...paths, ...(unknown ? [unknown] : []), ...bundlePaths(config, options, release)]);
}
