import { entry, groupBy } from '../../../base/collections.ts';
import { capitalised, shorten } from '../../../base/words.ts';
import { PURPOSE_LABELS, PURPOSES } from '../../../core/crawlers/crawler.ts';
import { findCrawler } from '../../../core/crawlers/registry.ts';
import { findGroup } from '../../../core/matching/anchors.ts';
import { caveatFor, howUrlWasRead, ruleText, whyThisGroup, whyThisOutcome } from '../../../core/matching/explain.ts';
import { fileNotes } from '../../../core/matching/misreading.ts';
import { ownTokensOf } from '../../../core/matching/named.ts';
import type { RuleSet } from '../../../core/matching/rule-set.ts';
import { requireUrl, type TestUrl } from '../../../core/matching/url.ts';
import { losingRules, type Verdict, verdictFor } from '../../../core/matching/verdict.ts';
import type { RobotsDocument } from '../../../core/project/document.ts';
import type { Project } from '../../../core/project/project.ts';
import type { Reference, TesterQuery, TesterResult, TesterRow } from '../../../protocol/tester.ts';
import { actionsFor } from './actions.ts';
import { followingGroup, matchingFilter, testedProfiles } from './audience.ts';
import { pinOf } from './pin.ts';
import { summaryOf, tallyOf } from './summary.ts';

const UNLISTED = 'Unknown crawlers';
const SECTION_ORDER = [...PURPOSES.map((purpose) => PURPOSE_LABELS[purpose]), UNLISTED];
/**
 * A list of at most this many crawlers is shown in full. The same limit applies to the crawlers that the file names.
 */
const FEW = 12;
const BEATEN_LIMIT = 5;

function rowOf(verdict: Verdict, prominent: boolean, beaten: readonly Reference[], project: Project): TesterRow {
  const { outcome, conditional, choice, rule } = verdict;
  const { token } = choice.profile;
  const crawler = findCrawler(token);
  const reads = outcome !== 'ignores-robots';
  const cost = outcome === 'blocked' && crawler?.blocking && `Where it is blocked: ${crawler.blocking.costs}`;
  const who = crawler?.operator && `${crawler.note ?? ''} Run by ${crawler.operator}.`.trim();
  const pin = pinOf(project, { token, path: verdict.path });
  const groupAgent = choice.groupAgents.findLast(({ agent }) => !rule || agent.line.index < rule.line.index);
  return {
    token: shorten(token),
    outcome,
    conditional,
    prominent: prominent || pin !== null,
    rule: { text: whyThisOutcome(verdict), line: rule?.line.index ?? null },
    group: reads
      ? { text: capitalised(shorten(whyThisGroup(choice))), line: groupAgent?.agent.line.index ?? null }
      : null,
    beaten: reads ? beaten : [],
    about: [
      token === '*' ? 'Any crawler that Robotsmith does not know and this file does not name.' : who,
      cost,
      caveatFor(choice.profile),
    ].filter((text) => typeof text === 'string'),
    canPin: reads && !conditional && token !== '*',
    pin,
  };
}

function notesOn({ file, project }: RobotsDocument, { origin }: TestUrl): string[] {
  const isElsewhere = origin && project.site && origin !== project.site;
  const elsewhere = `This URL is on ${origin}, but this robots.txt applies only to ${project.site}.`;
  return [...fileNotes(file), ...(isElsewhere ? [elsewhere] : [])];
}

/** Every crawler's verdict on one URL, by purpose. */
export function testOneUrl(
  document: RobotsDocument,
  { url: typed, filter: rawFilter, group: anchor }: TesterQuery,
): TesterResult {
  const { file } = document;
  const url = requireUrl(typed.trim() || '/');
  const filter = rawFilter.trim();
  const everyone = testedProfiles(file);
  const found = filter ? matchingFilter(everyone, filter, ownTokensOf(file, document.project.knownTokens)) : everyone;
  const group = anchor && findGroup(file, anchor);
  const verdicts = (group ? followingGroup(file, found, group) : found).map((profile) =>
    verdictFor(file, profile, url.path),
  );
  const namesFew = verdicts.filter(({ choice }) => choice.via === 'own').length <= FEW;
  const isProminent = ({ choice: { profile, via } }: Verdict): boolean =>
    verdicts.length <= FEW ||
    [filter.toLowerCase(), '*'].includes(profile.token.toLowerCase()) ||
    (via === 'own' && namesFew) ||
    findCrawler(profile.token)?.prominence === 'well-known';
  const beatenByRules = new Map<RuleSet, Reference[]>();
  const beatenIn = (verdict: Verdict): Reference[] =>
    verdict.rule
      ? entry(beatenByRules, verdict.choice.rules, () =>
          losingRules(verdict)
            .slice(0, BEATEN_LIMIT)
            .map((rule) => ({ text: ruleText(rule), line: rule.line.index })),
        )
      : [];
  const bySection = groupBy(verdicts, ({ choice }) => {
    const crawler = findCrawler(choice.profile.token);
    return crawler ? PURPOSE_LABELS[crawler.purpose] : UNLISTED;
  });
  return {
    readAs: howUrlWasRead(url) ?? null,
    groupLine: group?.agents[0]?.line.index ?? null,
    summary: summaryOf(verdicts, !filter && !group),
    actions: actionsFor(verdicts, Boolean(filter || group)),
    notes: notesOn(document, url),
    sections: SECTION_ORDER.filter((label) => bySection.has(label)).map((label) => {
      const members = bySection.get(label) ?? [];
      return {
        label,
        tally: tallyOf(members),
        rows: members.map((verdict) => rowOf(verdict, isProminent(verdict), beatenIn(verdict), document.project)),
      };
    }),
  };
}
