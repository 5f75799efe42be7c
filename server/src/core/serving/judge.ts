import { capitalised } from '../../base/words.ts';
// Says what an application serves at /robots.txt, and what becomes of each file that was meant for it.

import { nameOfUri } from '../../base/uris.ts';
import { shorten } from '../../base/words.ts';
import { ROBOTS_PATH } from '../matching/rule-set.ts';
import { isRobotsFileName } from '../syntax/file-names.ts';
import type { Base } from './base.ts';
import { pathIn, topOf } from './lines.ts';
import type { Outcome } from './request.ts';
import type { Answer, FileAnswer } from './serving.ts';
import { type Obstacle, type Provider, type Reason, ROBOTS_NAME, type ServingApp, type Setup } from './setup.ts';

/** Judges each provider of one application, once the request has been followed. */
export class Judge {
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
    if (rivalry && setup.clash?.served) return answer(setup.clash.served, rivalry, rivalry);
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
    const usual = setup.clash?.served ? [] : [`Crawlers get ${first}, so ${second} has no effect.`];
    const result = [...usual, ...(setup.clash ? [setup.clash.text] : [])].join(' ');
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
