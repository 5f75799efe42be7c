import fc from 'fast-check';
import { chooseGroup, profileFor } from '../../server/src/core/matching/choice.ts';

/** Seeded requests that collide with a file's own rules, as real ones do. */
export function pathRequestsFor(file, amount, seed) {
  const { rules } = chooseGroup(file, profileFor('Googlebot')).rules;
  const folders = rules.flatMap(({ pattern }) => /^\/[\w-]+\//.exec(pattern)?.[0] ?? []);
  const names = rules.flatMap(({ pattern }) => /[?&](\w+)=/.exec(pattern)?.[1] ?? []);
  const folder = fc.constantFrom('/drafts/', ...folders);
  const request = fc.oneof(
    folder.map((path) => ({ blockPath: [path] })),
    folder.map((path) => ({ allowPath: [path] })),
    folder.map((path) => ({ blockPath: [path], allowPath: [`${path}public/`] })),
    fc.constantFrom('sort', ...names).map((name) => ({ blockParameter: [name] })),
  );
  const who = fc.constantFrom(undefined, undefined, undefined, ['search'], ['Googlebot'], ['GPTBot']);
  const override = fc.constantFrom(false, false, true);
  return fc
    .sample(fc.tuple(request, who, override), { seed, numRuns: amount })
    .map(([each, names, isOn]) => ({ ...each, for: names, override: isOn }));
}
