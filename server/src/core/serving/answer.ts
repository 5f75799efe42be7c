import { capitalised } from '../../base/words.ts';
// Says what an application serves at /robots.txt, and what becomes of each file that was meant for it.

import { joinUri, nameOfUri } from '../../base/uris.ts';
import { shorten } from '../../base/words.ts';
import { ROBOTS_PATH } from '../matching/rule-set.ts';
import { FactUnknown } from '../project/fact.ts';
import { isRobotsFileName } from '../syntax/file-names.ts';
import { type Base, baseOf } from './base.ts';
import { hostsOf } from './hosts.ts';
import { pathIn, topOf } from './lines.ts';
import { type Mention, mentionsIn } from './mentions.ts';
import { folderName, plainIn } from './providers.ts';
import { type Outcome, outcomeOf } from './request.ts';
import type { Answer, FileAnswer, Serving } from './serving.ts';
import {
  type Obstacle,
  type Provider,
  type Reason,
  ROBOTS_NAME,
  type ServingApp,
  type Setup,
  type SetupReader,
} from './setup.ts';
import { straysOf } from './strays.ts';

/** Judges each provider of one application, once the request has been followed. */
class Judge {
  private readonly app: ServingApp;
  private readonly setup: Setup;
  private readonly outcome: Outcome;
  private readonly base: Base;
  readonly winner: Provider | undefined;

  constructor(app: ServingApp, setup: Setup, outcome: Outcome, base: Base) {
    this.app = app;
    this.setup = setup;
    this.outcome = outcome;
    this.base = base;
    this.winner = outcome.reached[0];
  }

  answerFor(provider: Provider): FileAnswer {
    const { uri, why, isUnread = false, isLookalike = false } = provider;
    const answer = (served: Answer['served'], reason: Reason, obstacle?: Obstacle): FileAnswer => ({
      uri,
      isUnread,
      isLookalike,
      served,
      reason: { ...reason, place: reason.place ?? topOf(uri) },
      obstacle,
    });
    const { winner, outcome, base, setup } = this;
    if (winner?.inputs?.includes(uri)) {
      const { served } = this.answerFor(winner);
      return answer(served, { text: `Its rules go into what ${this.nameOf(winner)} makes.`, place: winner.why.place });
    }
    if (!outcome.reached.includes(provider)) {
      if (provider.doubt && winner && !winner.isFallback && !winner.doubt)
        return answer('unknown', {
          text: `The site serves ${this.nameOf(winner)}, and Robotsmith found nothing that uses this file for that.`,
          place: winner.why.place,
        });
      const obstacle = this.insteadOfWinner(
        provider.obstacle ?? (provider.doubt ? undefined : this.wrongPath(provider)),
      );
      const doubt = obstacle?.code === 'below-base-path' ? (base.doubt ?? outcome.doubt) : provider.doubt;
      return doubt || !obstacle
        ? answer('unknown', doubt ?? why)
        : answer('no', obstacle, provider.isFallback && winner ? undefined : obstacle);
    }
    if (outcome.obstacle) return answer('no', outcome.obstacle, outcome.obstacle);
    const rivalry = this.rivalry(provider);
    if (rivalry && setup.clash) return answer(setup.clash.served, rivalry, rivalry);
    const doubt = outcome.doubt ?? winner?.doubt ?? (provider.ignoresBase ? undefined : base.doubt);
    if (doubt) return answer('unknown', doubt, winner?.doubt ? undefined : rivalry);
    if (provider === winner) return answer('yes', outcome.via ?? why, rivalry);
    return answer(
      'no',
      rivalry ?? { text: `${this.nameOf(winner ?? provider)} takes its place.`, place: winner?.why.place },
      rivalry,
    );
  }

  private nameOf({ uri }: Provider): string {
    return pathIn(this.app, uri);
  }

  /** Both files get the same message, because either may be the one that is not wanted. */
  private rivalry(provider: Provider): Obstacle | undefined {
    const { winner, outcome, setup } = this;
    const isRival = (each: Provider): boolean =>
      each.uri !== winner?.uri && !each.isFallback && !winner?.inputs?.includes(each.uri);
    const loser = provider === winner ? outcome.reached.find(isRival) : [provider].find(isRival);
    if (!winner || !loser) return undefined;
    const [first, second] = [winner.name ?? this.nameOf(winner), loser.name ?? this.nameOf(loser)];
    const result = setup.clash?.text ?? `Crawlers get ${first}, so ${second} has no effect.`;
    const text = `${winner.name ? capitalised(first) : first} and ${second} both provide /robots.txt. ${result}`;
    return {
      code: 'competing-source',
      text,
      place: loser.why.place,
      advice: 'Keep one of them, and remove the other.',
    };
  }

  private wrongPath(provider: Provider): Obstacle {
    const { uri, path, why } = provider;
    const name = nameOfUri(uri);
    const { path: base, place } = this.base;
    if (path === ROBOTS_PATH)
      return {
        code: 'below-base-path',
        text: `With the base path ${shorten(base, 60)}, the file is served at ${shorten(base, 60)}/robots.txt, where crawlers never look.`,
        place,
        advice: 'Put its rules in the robots.txt at the root of the host.',
      };
    // A file with another name, such as robots.staging.txt, is not meant to be served as it is.
    const isMeant = name === ROBOTS_NAME || !isRobotsFileName(name) || !name.endsWith('.txt');
    return {
      code: isMeant ? 'not-served' : undefined,
      text: `${this.app.name} serves ${this.nameOf(provider)} only at ${shorten(path, 60)}, where crawlers never look.`,
      place: why.place,
      advice: 'Give it the address /robots.txt, or add a rewrite from that address.',
    };
  }

  /** Where another file is served, the usual advice would only make the two compete. */
  private insteadOfWinner(obstacle: Obstacle | undefined): Obstacle | undefined {
    const { winner } = this;
    if (!obstacle || !winner || winner.isFallback) return obstacle;
    const advice = `The site serves ${this.nameOf(winner)}. Move the rules that you need there, and delete this file.`;
    return { ...obstacle, advice, fix: undefined };
  }
}

function mentioned(app: ServingApp, { place }: Mention): Reason {
  const text = `${pathIn(app, place.uri)} mentions robots.txt, and Robotsmith does not follow what it does with it.`;
  return { text, place };
}

/** A mention can make a file that is not served be served, and a strong one can also do the opposite. */
function withMentions(
  app: ServingApp,
  answer: FileAnswer,
  [mention]: readonly Mention[],
  hasWinner: boolean,
): FileAnswer {
  const isIntercepted = answer.obstacle?.code === 'request-intercepted';
  const isSafe =
    answer.served === 'unknown' || (!mention?.mayReplace && (answer.served === 'yes' || hasWinner || isIntercepted));
  return !mention || isSafe
    ? answer
    : { ...answer, served: 'unknown', reason: mentioned(app, mention), obstacle: undefined };
}

function withoutSource(
  app: ServingApp,
  setup: Setup,
  { obstacle, doubt }: Outcome,
  [mention]: readonly Mention[],
): Answer {
  const source = undefined;
  if (doubt) return { served: 'unknown', source, reason: doubt };
  if (mention?.mayReplace) return { served: 'unknown', source, reason: mentioned(app, mention) };
  if (obstacle) return { served: 'no', source, reason: obstacle };
  const [home] = setup.homes;
  const nothing = `Robotsmith found no ${home === undefined ? 'robots.txt' : `robots.txt in ${folderName(home)}`}, and nothing that makes one.`;
  if (setup.runsAs !== 'open server' && !setup.mayHaveMore) return { served: 'no', source, reason: { text: nothing } };
  return {
    served: 'unknown',
    source,
    reason: { text: `${nothing} A theme, a package or a web server may still answer.` },
  };
}

/** Without the setting that it depends on, the reader's usual folders and routes are still worth naming. */
async function setupOf(app: ServingApp, read: SetupReader): Promise<[Setup, Reason | undefined]> {
  try {
    return [await read(app), undefined];
  } catch (error) {
    if (!(error instanceof FactUnknown)) throw error;
    const providers = [...(await app.sources()), ...(await plainIn(app, app.staticFolder))];
    return [{ homes: [], providers, runsAs: 'open server' }, unknownBecause(error)];
  }
}

function unknownBecause({ message }: FactUnknown): Reason {
  return { text: `The answer cannot be worked out, because ${message}.` };
}

/** A copy with the same text loses nothing by not being served. */
async function isCopyOf(app: ServingApp, one: string, other: string | undefined): Promise<boolean> {
  const texts = await Promise.all(
    [one, other].map(async (uri) => uri && (await app.file(uri))?.text.replace(/\s+/g, ' ').trim()),
  );
  return one !== other && texts[0] === texts[1];
}

/** `settled` gives what `robotsmith.json` says about a file. */
export async function servingOf(
  app: ServingApp,
  read: SetupReader,
  settled: (uri: string) => Promise<boolean | undefined>,
): Promise<Serving> {
  const [setup, unread] = await setupOf(app, read);
  const [hosts, scripts] = [await hostsOf(app, setup.homes), await app.scripts()];
  const base = baseOf(app, setup, scripts, hosts.config);
  const providers = [...setup.providers, ...(await straysOf(app, setup))];
  const providersAt = (path: string): Provider[] =>
    setup.providers.filter((each) => !each.obstacle && (each.ignoresBase ? '' : base.path) + each.path === path);
  const follow = async (path: string, at: typeof providersAt): Promise<Outcome> => {
    try {
      return outcomeOf(path, [...(await hosts.front(path)), ...((await setup.front?.(path)) ?? [])], at, setup.runsAs);
    } catch (error) {
      if (!(error instanceof FactUnknown)) throw error;
      return { reached: at(path), doubt: unknownBecause(error) };
    }
  };
  const followed = await follow(ROBOTS_PATH, providersAt);
  const outcome = unread ? { reached: followed.reached.slice(0, 1), doubt: unread } : followed;
  const judge = new Judge(app, setup, outcome, base);
  const { winner } = judge;
  const understood = [
    ...(setup.understood ?? []),
    ...setup.providers.flatMap(({ uri, why, inputs = [] }) => [uri, why.place?.uri, ...inputs]),
  ];
  const mentions = mentionsIn(
    scripts.filter(({ uri }) => !understood.includes(uri)),
    joinUri(app.tree.root, 'package.json'),
  );
  const files: FileAnswer[] = [];
  for (const each of [...outcome.reached, ...providers]) {
    if (files.some(({ uri }) => uri === each.uri)) continue;
    const found = withMentions(app, judge.answerFor(each), mentions, winner !== undefined);
    const isSpare = found.obstacle?.code === 'misplaced-file' && (await isCopyOf(app, each.uri, winner?.uri));
    const stated = await settled(each.uri);
    const reason = {
      text: `robotsmith.json says that it is ${stated ? '' : 'not '}served.`,
      place: found.reason.place,
    };
    files.push(
      stated === undefined
        ? { ...found, obstacle: isSpare ? undefined : found.obstacle }
        : { ...found, served: stated ? 'yes' : 'no', reason, obstacle: undefined },
    );
  }
  const isLikely = ({ uri }: FileAnswer): boolean => !providers.find((each) => each.uri === uri)?.isFallback;
  const main =
    files.find(({ served }) => served === 'yes') ??
    (winner
      ? files[0]
      : (files.find(({ obstacle }) => obstacle?.code) ??
        files.find(({ served }) => served === 'unknown') ??
        files.find(isLikely)));
  const answer: Answer = main
    ? { served: main.served, source: main.uri, reason: main.reason }
    : unread
      ? { served: 'unknown', source: undefined, reason: unread }
      : withoutSource(app, setup, outcome, mentions);
  const sitemap = setup.sitemap && answer.served === 'yes' ? await follow(setup.sitemap, () => []) : undefined;
  return { ...answer, files, setup, base, sitemapObstacle: sitemap?.obstacle };
}
