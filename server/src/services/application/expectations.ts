// The expectations that one robots.txt cannot decide by itself: those about indexing, and those for another build.

import { listNames, shorten } from '../../base/words.ts';
import { finish } from '../../base/work.ts';
import { rangeOfOrigin } from '../../core/code/places.ts';
import { firstLineOf } from '../../core/code/text.ts';
import { resolveName } from '../../core/crawlers/resolve.ts';
import { type Indexing, indexingFor } from '../../core/indexing/statements.ts';
import { matchesPattern, parsePattern } from '../../core/matching/pattern.ts';
import { ENGINES, type Engine } from '../../core/pages/engines.ts';
import { spellingsOf } from '../../core/project/expectation.ts';
import type { Place } from '../../core/project/fact.ts';
import type { Project } from '../../core/project/project.ts';
import { type AnyExpectation, PROJECT_FILE_NAME } from '../../core/project/settings.ts';
import type { KnownSite } from '../../core/routes/known-site.ts';
import { checkFile, wantedFindings } from '../check/index.ts';
import type { Application } from './application.ts';
import { statementsAt } from './noindex.ts';
import type { ServingFinding } from './serving.ts';

const CODE = 'expectation-failed';

interface Failure {
  readonly message: string;
  readonly place?: Place;
}

function enginesOf({ crawlers }: AnyExpectation): Engine[] {
  const named = crawlers
    .map((name) => resolveName(name, () => false))
    .flatMap((each) => ('tokens' in each ? each.tokens : []));
  return ENGINES.filter(({ token }) => crawlers.includes('*') || named.includes(token));
}

async function indexingFailures(
  application: Application,
  site: KnownSite,
  expectation: AnyExpectation,
): Promise<Failure[]> {
  const { paths, except = [], crawlers, verdict } = expectation;
  const wish = `${PROJECT_FILE_NAME} expects ${shorten(listNames(paths), 80)} to be ${verdict} for ${listNames(crawlers)}`;
  const undecided = (why: string | undefined): Failure[] => [
    { message: `${wish}, which is undecided, because ${why}.` },
  ];
  const matcher = (patterns: readonly string[]): ((path: string) => boolean) => {
    const parsed = patterns.flatMap(spellingsOf).map(parsePattern);
    return (path) => parsed.some((pattern) => matchesPattern(pattern, path));
  };
  const [isWithin, isExcepted, engines] = [matcher(paths), matcher(except), enginesOf(expectation)];
  const pages = site.pages.filter(({ path }) => isWithin(path) && !isExcepted(path));
  if (engines.length === 0) return undecided('no operator of these crawlers says how it reads robots tags');
  if (pages.length === 0) return undecided('no page that was found in the project has such a URL');
  const others: (Indexing & { label: string })[] = [];
  for (const { path, label } of pages) {
    const statements = await statementsAt(application, site, path);
    const other = engines.map((engine) => indexingFor(engine, statements)).find((each) => each.verdict !== verdict);
    if (other) others.push({ ...other, label });
  }
  const broken = others.filter((each) => each.verdict !== 'unknown');
  const [first] = broken;
  if (!first)
    return others[0]
      ? undecided(others[0].doubt)
      : site.gap
        ? undecided("some of the site's pages were not found")
        : [];
  const names = listNames(
    broken.map(({ label }) => shorten(label, 60)),
    3,
  );
  return [
    {
      message: `${wish}, but ${names} ${broken.length === 1 ? 'is' : 'are'} ${first.verdict}.`,
      place: first.verdict === 'noindex' ? first.place : undefined,
    },
  ];
}

async function failuresOf(
  application: Application,
  site: KnownSite,
  robots: string,
  project: Project,
  expectation: AnyExpectation,
): Promise<Failure[]> {
  const { verdict } = expectation;
  if (verdict === 'indexable' || verdict === 'noindex') return indexingFailures(application, site, expectation);
  const alone = { ...project, expect: [{ ...expectation, verdict }] };
  const findings = finish(
    checkFile({ file: await application.robotsAt(robots), name: undefined, project: alone, site }),
  );
  return findings
    .filter(({ code, level }) => code === CODE && level !== 'info')
    .map(({ message }) => ({ message: message.replace(/: (?:this|no) (?:rule|group)\b.*/, '.') }));
}

/** `robots` is the file that the application serves. A failure with no line of its own is shown at the top of it. */
export async function expectationFindings(application: Application, robots: string): Promise<ServingFinding[]> {
  const project = await application.project(robots);
  const findings: ServingFinding[] = [];
  for (const expectation of project.expectOfSite) {
    const { environment = 'production' } = expectation;
    const name =
      typeof environment === 'string'
        ? environment
        : Object.entries(environment)
            .map((pair) => pair.join('='))
            .join(', ');
    const lead = environment === 'production' ? '' : `For ${shorten(name, 80)}: `;
    const failures = await failuresOf(
      application.inEnvironment(environment),
      await application.site(),
      robots,
      project,
      expectation,
    );
    for (const { message, place } of failures) {
      const file = (await application.file(place?.uri ?? robots)) ?? { uri: robots, text: '' };
      const range = place?.range ?? rangeOfOrigin(firstLineOf(file));
      findings.push({
        code: CODE,
        level: 'error',
        message: lead + message,
        range,
        file,
        about: robots,
        fix: undefined,
      });
    }
  }
  return wantedFindings(findings, project) as ServingFinding[];
}
