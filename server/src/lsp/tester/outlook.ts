import { nameOfUri } from '../../base/uris.ts';
import { placeOf } from '../../core/code/places.ts';
import { originOfRange } from '../../core/generators/origins.ts';
import { indexingFor, outlookFor } from '../../core/indexing/statements.ts';
import { profileFor } from '../../core/matching/choice.ts';
import { whyThisOutcome } from '../../core/matching/explain.ts';
import { requireUrl } from '../../core/matching/url.ts';
import { verdictFor } from '../../core/matching/verdict.ts';
import { ENGINES, GOOGLE } from '../../core/pages/engines.ts';
import type { Place } from '../../core/project/fact.ts';
import { statementRange } from '../../core/syntax/edits.ts';
import type { ChainStep, Outlook } from '../../protocol/tester.ts';
import { PRODUCTION_VARIANT, statementsAt } from '../../services/application/index.ts';
import type { Server } from '../server.ts';
import { isSourceDocument } from '../sources/source-document.ts';

const SERVED = {
  yes: 'robots.txt is served.',
  no: 'This robots.txt is not served.',
  unknown: 'This robots.txt may not be served.',
};
const INDEXED = {
  indexable: 'Nothing says noindex.',
  noindex: 'The page says noindex.',
  unknown: 'Whether the page says noindex is not known.',
};

function step(text: string, place: Place | undefined): ChainStep {
  const line = place?.range.start.line ?? 0;
  return { text, place: place && { uri: place.uri, line, name: `${nameOfUri(place.uri)}:${line + 1}` } };
}

/** The rules are those in the editor, and the pages are those that are saved. */
export async function outlookOf(server: Server, uri: string, url: string, filter: string): Promise<Outlook | null> {
  const [document, saved] = [await server.documents.require(uri), await server.servings.of(uri)];
  const site = await saved?.site();
  const answer = (await saved?.serving())?.files.find((each) => each.uri === uri);
  if (!saved || !site?.pages.length || !answer) return null;
  const engine = ENGINES.find(({ token }) => token.toLowerCase() === filter.trim().toLowerCase()) ?? GOOGLE;
  const { path } = requireUrl(url.trim() || '/');
  const source = isSourceDocument(document) ? document.robots.source : undefined;
  const application =
    source && document.variant !== PRODUCTION_VARIANT ? saved.inEnvironment(source.environment.values) : saved;
  const indexing = indexingFor(engine, await statementsAt(application, site, path));
  const verdict = verdictFor(document.file, profileFor(engine.token), path);
  const range = verdict.rule && statementRange(verdict.rule.line);
  const origin = range && source && originOfRange(source, range);
  const mayCrawl = verdict.outcome !== 'blocked';
  // The rules count only if crawlers get them, and a noindex only if the rules are known to let the crawler see it.
  const isSure = !verdict.conditional && (answer.served === 'yes' || (answer.served === 'unknown' && mayCrawl));
  return {
    crawler: engine.token,
    text: isSure
      ? outlookFor(engine, mayCrawl, indexing)
      : 'Cannot tell whether it can appear in search, because the rules that crawlers get are not known.',
    tone:
      !isSure || (mayCrawl && indexing.verdict === 'unknown')
        ? 'neutral'
        : !mayCrawl
          ? 'mixed'
          : indexing.verdict === 'noindex'
            ? 'bad'
            : 'good',
    steps: [
      step(SERVED[answer.served], answer.reason.place),
      step(
        `It may ${mayCrawl ? '' : 'not '}be crawled: ${whyThisOutcome(verdict)}`,
        source ? origin && placeOf(origin) : range && { uri, range },
      ),
      step(INDEXED[indexing.verdict], indexing.place),
    ],
  };
}
