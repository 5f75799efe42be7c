import { shorten } from '../../../base/words.ts';
import type { Work } from '../../../base/work.ts';
import { findRuleLine } from '../../../core/matching/anchors.ts';
import { type Choice, chooseGroup, profileFor } from '../../../core/matching/choice.ts';
import { caveatFor, whyThisGroup, whyThisOutcome } from '../../../core/matching/explain.ts';
import { accessBy } from '../../../core/matching/rule.ts';
import type { TestUrl } from '../../../core/matching/url.ts';
import { type Verdict, verdictIn } from '../../../core/matching/verdict.ts';
import type { RobotsFile } from '../../../core/syntax/file.ts';
import type { BulkCell, BulkColumn, RowRange, UrlFilter, UrlPage, UrlRow } from '../../../protocol/bulk.ts';
import { type Cohort, cohortIndexes, cohortsOf, sortCohorts } from '../cohorts.ts';
import { ruleSetsOf } from './hits.ts';
import { sliceOf } from './paging.ts';

interface TestedUrls {
  readonly urls: readonly TestUrl[];
  readonly origins: readonly string[];
}

function cellOf(verdict: Verdict): BulkCell {
  const { outcome, rule, conditional } = verdict;
  return { outcome, cause: whyThisOutcome(verdict), line: rule?.line.index ?? null, conditional };
}

/** A table of verdicts by URL and crawler, for one version of a file. Cancelled work later resumes where it stopped. */
export class UrlTable {
  private readonly file: RobotsFile;
  private readonly tested: TestedUrls;
  private readonly choices: readonly Choice[];
  private readonly cohorts: readonly Cohort[];
  private readonly places: readonly number[];
  /** The cohorts that a rule can block, with the URLs blocked for each. */
  private readonly obeying: { readonly cohort: Cohort; readonly isBlocked: Uint8Array; blocked: number }[];
  private setAside: readonly Cohort[] | undefined;
  /** For each URL, the number of `obeying` cohorts that it is blocked for, not counting those that are set aside. */
  private readonly blockers: Uint8Array;
  private readonly totals = { blocked: 0, disagree: 0 };
  private filtered: { readonly key: string; readonly urls: readonly TestUrl[] } | undefined;
  /** URLs matched so far. */
  done = 0;

  constructor(file: RobotsFile, tested: TestedUrls, tokens: readonly string[]) {
    const { length } = tested.urls;
    this.file = file;
    this.tested = tested;
    this.choices = tokens.map((token) => chooseGroup(file, profileFor(token)));
    this.cohorts = cohortsOf(this.choices);
    this.places = cohortIndexes(this.choices, this.cohorts);
    this.obeying = this.cohorts
      .filter(({ choice }) => choice.profile.obeys !== 'no')
      .map((cohort) => ({ cohort, isBlocked: new Uint8Array(length), blocked: 0 }));
    this.blockers = new Uint8Array(length);
  }

  /** `noindexed` has the URLs that say noindex, if that is known. */
  *page(filter: UrlFilter, range: RowRange, noindexed?: ReadonlySet<TestUrl>): Work<UrlPage> {
    this.setAside ??= yield* this.shutOut();
    yield* this.match();
    const ruleLine = filter.rule && findRuleLine(this.file, filter.rule)?.index;
    const key = JSON.stringify([filter, noindexed?.size]);
    const filtered =
      this.filtered?.key === key ? this.filtered : { key, urls: yield* this.passing(filter, ruleLine, noindexed) };
    this.filtered = filtered;
    const page = sliceOf(filtered.urls, range, (url) => url);
    const rows: UrlRow[] = [];
    for (const url of page.rows) {
      rows.push(this.rowOf(url));
      yield;
    }
    const columns = this.choices.map((choice) => this.columnOf(choice));
    return {
      ...page,
      rows,
      ...this.totals,
      noindex: noindexed?.size,
      urls: this.tested.urls.length,
      columns,
      ruleLine: ruleLine ?? null,
    };
  }

  /** How many cohorts decide whether a URL counts as blocked. */
  private get counted(): number {
    return this.obeying.length - (this.setAside?.length ?? 0);
  }

  /**
   * Returns the cohorts to set aside because they are blocked from the whole site. If that would leave no other cohort,
   * none is set aside, because the user has chosen to see these.
   */
  private *shutOut(): Work<Cohort[]> {
    const closed = (yield* sortCohorts(this.cohorts)).get('closed') ?? [];
    return closed.length < this.obeying.length ? closed : [];
  }

  private *match(): Work<void> {
    for (let url = this.tested.urls[this.done]; url; url = this.tested.urls[this.done]) {
      let blockers = 0;
      for (const column of this.obeying) {
        if (accessBy(column.cohort.choice.rules.winner(url.path)) === 'allowed') continue;
        column.isBlocked[this.done] = 1;
        column.blocked++;
        if (!this.setAside?.includes(column.cohort)) blockers++;
      }
      this.blockers[this.done] = blockers;
      if (blockers > 0) this.totals.blocked++;
      if (blockers > 0 && blockers < this.counted) this.totals.disagree++;
      if (++this.done % 16 === 0) yield;
    }
  }

  private *passing(
    { show, text, blockedFor }: UrlFilter,
    line: number | undefined,
    noindexed?: ReadonlySet<TestUrl>,
  ): Work<TestUrl[]> {
    const part = text.trim().toLowerCase();
    const column = this.obeying.find(({ cohort }) =>
      cohort.members.some(({ profile }) => profile.token === blockedFor),
    );
    const sets = line === undefined ? [] : yield* ruleSetsOf(this.file);
    // One rule set for each dialect is enough, since a rule matches the same URLs in any group.
    const holders = sets.filter(({ groups }) =>
      groups.some(({ ruleLines }) => ruleLines.some(({ index }) => index === line)),
    );
    const readers = [...new Map(holders.map((rules) => [rules.dialect, rules])).values()];
    const passes = (url: TestUrl, at: number): boolean => {
      const blockers = this.blockers[at] ?? 0;
      if (show === 'noindex' ? !noindexed?.has(url) : show !== 'all' && blockers === 0) return false;
      if (show === 'disagree' && blockers === this.counted) return false;
      if (column?.isBlocked[at] === 0 || (part !== '' && !url.text.toLowerCase().includes(part))) return false;
      return (
        line === undefined || readers.some((rules) => rules.matching(url.path).some((rule) => rule.line.index === line))
      );
    };
    const urls: TestUrl[] = [];
    for (const [at, url] of this.tested.urls.entries()) {
      if (passes(url, at)) urls.push(url);
      if (at % 64 === 0) yield;
    }
    return urls;
  }

  private rowOf({ text, path, origin }: TestUrl): UrlRow {
    const cells = this.cohorts.map(({ choice }) => cellOf(verdictIn(choice, path)));
    const isOriginPlain = origin !== undefined && this.tested.origins.length === 1 && text.startsWith(`${origin}/`);
    const shown = shorten(isOriginPlain ? text.slice(origin.length) : text, 300);
    return { url: text, path, shown, cells: this.places.flatMap((place) => cells[place] ?? []) };
  }

  private columnOf(choice: Choice): BulkColumn {
    const { profile } = choice;
    return {
      token: profile.token,
      label: profile.token === '*' ? 'Any other (*)' : profile.token,
      why: whyThisGroup(choice),
      caveat: caveatFor(profile),
      blocked: this.obeying.find(({ cohort }) => cohort.members.includes(choice))?.blocked ?? null,
      isSetAside: this.setAside?.some(({ members }) => members.includes(choice)) ?? false,
    };
  }
}
