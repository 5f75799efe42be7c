import { markdownProse, printable } from '../../../base/plain-text.ts';
import { formatNumber, shorten } from '../../../base/words.ts';
import type { RobotsSummary } from '../../../protocol/summary.ts';

const SHOWN = { closedAreas: 8, costs: 6, sitemaps: 3 };
const UNKNOWN = 'Unknown, because parts of the file cannot be read here.';
const REMINDER = 'robots.txt is a request. It does not hide or protect a page, and a crawler can ignore it.';

interface Section {
  readonly heading: string;
  readonly items: readonly string[];
}

function section(heading: string, all: readonly string[], shown: number, none: string): Section {
  const more = all.length > shown + 1 ? [`And ${formatNumber(all.length - shown)} more.`] : [];
  return { heading, items: all.length === 0 ? [none] : [...(more.length > 0 ? all.slice(0, shown) : all), ...more] };
}

/** Builds the summary's sections, shortened to fit on one screen. */
function sectionsOf({
  topics,
  otherCrawlers,
  closedAreas,
  costs,
  sitemaps,
  isComplete,
  notes,
}: RobotsSummary): Section[] {
  const everyone = [...topics, otherCrawlers];
  const isClosed = everyone.every(({ state }) => state === 'blocked' || state === 'mixed') && closedAreas.length === 0;
  const areas = section(
    'Closed areas',
    closedAreas.map(({ text }) => text),
    SHOWN.closedAreas,
    isComplete ? 'None.' : UNKNOWN,
  );
  const doubt =
    !isComplete && closedAreas.length > 0 ? ['There may be more, in parts of the file that cannot be read here.'] : [];
  return [
    { heading: 'Who may read the site', items: everyone.map(({ label, text }) => `${label}: ${text}`) },
    ...(isClosed ? [] : [{ ...areas, items: [...areas.items, ...doubt] }]),
    ...(costs.length > 0
      ? [
          section(
            'What the blocks cost',
            costs.map((cost) => `${cost.token}: ${cost.costs}`),
            SHOWN.costs,
            '',
          ),
        ]
      : []),
    section(
      'Sitemaps (lists of your pages, for search engines)',
      sitemaps.map((url) => shorten(url)),
      SHOWN.sitemaps,
      isComplete ? 'None is named.' : UNKNOWN,
    ),
    { heading: 'Good to know', items: [...notes, REMINDER] },
  ];
}

export function summaryAsText(summary: RobotsSummary): string[] {
  return sectionsOf(summary).flatMap(({ heading, items }, at) => [
    ...(at > 0 ? [''] : []),
    heading,
    ...items.map((item) => `  ${printable(item)}`),
  ]);
}

export function summaryAsMarkdown(summary: RobotsSummary): string[] {
  const parts = sectionsOf(summary).flatMap(({ heading, items }) => [
    '',
    `**${heading}**`,
    '',
    ...items.map((item) => `- ${markdownProse(item)}`),
  ]);
  return ['### What this robots.txt does', ...parts];
}
