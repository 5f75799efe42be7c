import { EXACT_TOKEN } from '../../../core/crawlers/resolve.ts';
import type { Verdict } from '../../../core/matching/verdict.ts';
import { nameCrawlers } from '../../../core/proofs/names.ts';
import type { UrlChange } from '../../../protocol/tester.ts';

/** Offers the opposite of each verdict that is shown. With a filter, an action is only for the crawlers that pass it. */
export function actionsFor(verdicts: readonly Verdict[], isFiltered: boolean): UrlChange[] {
  return (['blocked', 'allowed'] as const).flatMap((access): UrlChange[] => {
    const others = verdicts.filter(({ outcome }) => outcome !== access && outcome !== 'ignores-robots');
    if (others.length === 0) return [];
    if (!isFiltered) return [{ access }];
    // In a request, `*` already stands for every crawler that follows the `*` group.
    const hasStar = others.some(({ choice }) => choice.profile.token === '*');
    const tokens = others
      .filter(({ choice }) => !hasStar || choice.via !== 'star' || choice.profile.token === '*')
      .map(({ choice }) => choice.profile.token);
    const who = tokens.map((token) => (token === '*' ? token : EXACT_TOKEN + token));
    return [{ access, who, whoLabel: nameCrawlers(tokens) }];
  });
}
