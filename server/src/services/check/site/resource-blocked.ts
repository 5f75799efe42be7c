import { entry } from '../../../base/collections.ts';
import { count, listNames, shorten } from '../../../base/words.ts';
import type { Rule } from '../../../core/matching/rule.ts';
import { forbidding } from '../../../core/pages/answer.ts';
import { knownDirectives } from '../../../core/pages/site-page.ts';
import type { Resource, Survey, SurveyedPage } from '../../../core/site/survey.ts';
import { statementRange } from '../../../core/syntax/edits.ts';
import type { RobotsFile } from '../../../core/syntax/file.ts';
import { allowFix, allowLines } from '../groups/shared/allow-lines.ts';
import { GOOGLE_INTRO } from '../sources.ts';
import type { Blocking } from './blocking.ts';
import { Blockings, blockingRule, keepsFrom } from './blocking.ts';
import type { SiteCheck, SiteReport } from './finding.ts';
import { affecting, somePages } from './finding.ts';

function reportOf(
  blocking: Blocking<Resource>,
  pages: ReadonlySet<SurveyedPage>,
  survey: Survey,
  file: RobotsFile,
): SiteReport {
  const { line } = blocking;
  const resources = [...blocking.items];
  const kinds = new Set(resources.map(({ kind }) => kind));
  const files = somePages(resources, kinds.size === 1 ? [...kinds].join() : 'file');
  const [first] = pages;
  const needers = pages.size === 1 ? `${shorten(first?.path ?? '', 80)} needs` : `${count(pages.size, 'page')} need`;
  const allow = allowLines(
    resources,
    line,
    [...blocking.readers].map(({ rules }) => rules),
  );
  const added = listNames(
    allow.map((text) => `"${shorten(text, 80)}"`),
    10,
  );
  return {
    message: `${keepsFrom(blocking)} ${files}, which ${needers} to render.${added && ` Add ${added}.`}`,
    range: statementRange(line),
    ...affecting(resources, ({ path }) => ({ url: survey.addresses.urlOf(path) })),
    allow,
    fixes: () => allowFix(file, line, allow, `Allow ${resources.length === 1 ? 'the file' : 'the files'}: add`),
  };
}

export const resourceBlocked: SiteCheck = {
  code: 'resource-blocked',
  level: 'warning',
  summary: 'A crawlable page needs CSS, scripts or images that robots.txt blocks.',
  explanation: `Search engines render a page before they index it, and leave out whatever robots.txt blocks. They may
then see the page unstyled or empty.

Add the \`Allow\` that the finding offers, or move the files out of the blocked folder.`,
  sources: [GOOGLE_INTRO],
  /** An engine renders a page only if it may crawl and index it, so other pages are skipped. */
  *find({ survey, file, mainReaders }) {
    const blockings = new Blockings<Resource>();
    const needs = new Map<Blocking<Resource>, Set<SurveyedPage>>();
    for (const reader of mainReaders) {
      const rules = new Map<Resource, Rule | false>();
      for (const page of survey.pages) {
        if (
          page.isErrorPage ||
          blockingRule(reader, page.path) ||
          forbidding('index', reader.engine, knownDirectives(page))
        )
          continue;
        for (const resource of page.resources) {
          const rule = entry(rules, resource, () => blockingRule(reader, resource.path) ?? false);
          if (rule) entry(needs, blockings.add(rule, reader, resource), () => new Set()).add(page);
        }
        yield;
      }
    }
    for (const [blocking, pages] of needs) yield reportOf(blocking, pages, survey, file);
  },
};
