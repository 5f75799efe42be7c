import { UserError } from '../../base/errors.ts';
import { count, shorten } from '../../base/words.ts';
import type { Http, HttpResponse } from '../../io/interfaces.ts';
import { ROBOTS_PATH } from '../matching/rule-set.ts';
import { ROBOTS_BYTE_LIMIT, type RobotsFile, readRobots } from '../syntax/file.ts';
import { siteUrl } from './address.ts';
import { consequencesOf, REDIRECTS_FOLLOWED, type Situation } from './status-meanings.ts';

export interface LiveRobots {
  /** The address that was asked for, without any password. */
  readonly url: string;
  /**
   * The file is empty if the site has none, or if it comes after too many redirects. It is undefined if the site gave
   * no usable response.
   */
  readonly file: RobotsFile | undefined;
  readonly response: HttpResponse | undefined;
  /** Undefined if the site returned the file normally. */
  readonly situation: Situation | undefined;
  /** A sentence that says so, if the site sends rules with a status that makes crawlers ignore them. It is among the notes. */
  readonly lostRules?: string;
  /** Explanations of the status and the redirects. If there is a situation, the first note describes it. */
  readonly notes: readonly string[];
}

/** An address of a text file is used as it is. Any other address means its site's robots.txt. */
function robotsUrl(text: string): URL {
  const url = siteUrl(text);
  return /\.txt$|\/robots$/i.test(url.pathname) ? url : new URL(ROBOTS_PATH, url);
}

function situationOf({ status, redirects, location }: HttpResponse): Situation | undefined {
  if (redirects.length > REDIRECTS_FOLLOWED) return 'many-redirects';
  if (status === 429) return 'rate-limited';
  if (status >= 500) return 'server-error';
  if (status >= 400) return 'missing';
  return status >= 300 || location ? 'no-answer' : undefined;
}

function whatHappened(url: string, { status, redirects }: HttpResponse, situation: Situation): string {
  if (situation === 'no-answer') return `${url} answers ${status} with no address that can be followed.`;
  if (situation !== 'many-redirects') return `${url} answers ${status}.`;
  const isLoop = new Set(redirects).size < redirects.length;
  return `${url} redirects ${isLoop ? 'in a loop' : `${status < 300 ? '' : 'at least '}${count(redirects.length, 'time')}`}.`;
}

function notesOn(url: string, response: HttpResponse, situation: Situation | undefined): string[] {
  const notes = situation ? [`${whatHappened(url, response, situation)} ${consequencesOf(situation)}`] : [];
  if (response.status === 401 || response.status === 403) {
    notes.push('If the site refuses only Robotsmith, crawlers may get a file that was not checked.');
  }
  if (!situation && response.redirects.length > 0) {
    notes.push(`${url} redirects to ${shorten(response.url)}. Crawlers apply that file to ${new URL(url).origin}.`);
  }
  if (situation && situation !== 'many-redirects' && response.redirects.length > 0)
    notes.push(`That answer comes after a redirect to ${shorten(response.url)}.`);
  if (new URL(url).pathname !== ROBOTS_PATH) notes.push(`Crawlers read only ${new URL(ROBOTS_PATH, url).href}.`);
  return notes;
}

function lostRulesIn({ status, body }: HttpResponse): string | undefined {
  const hasRules =
    status === 404 && readRobots(body, { served: true }).lines.some(({ directive }) => directive === 'user-agent');
  return hasRules
    ? 'The answer has robots.txt rules, but its status is 404, so crawlers ignore them. Make the server send status 200. In nginx, a "location = /robots.txt" block without try_files does this to a route.'
    : undefined;
}

/** Does not throw if the site does not respond. That is returned as the situation `no-answer`. */
export async function fetchRobots(address: string, http: Http, signal?: AbortSignal): Promise<LiveRobots> {
  const asked = robotsUrl(address);
  const url = asked.origin + asked.pathname + asked.search;
  let response: HttpResponse;
  try {
    response = await http.get(asked.href, { limit: ROBOTS_BYTE_LIMIT, signal, wantsNotFound: true });
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { url, file: undefined, response: undefined, situation: 'no-answer', notes: [error.message] };
  }
  const situation = situationOf(response);
  const isUsable = response.status < 300 || situation === 'missing';
  const file = isUsable ? readRobots(situation ? '' : response.body, { served: true }) : undefined;
  const lostRules = lostRulesIn(response);
  return {
    url,
    file,
    response,
    situation,
    lostRules,
    notes: [...notesOn(url, response, situation), ...(lostRules ? [lostRules] : [])],
  };
}

/** Throws if the site gave no usable response, because that must never be treated as an empty file. */
export async function requireRobots(
  address: string,
  http: Http,
  signal?: AbortSignal,
): Promise<LiveRobots & { readonly file: RobotsFile }> {
  const live = await fetchRobots(address, http, signal);
  if (!live.file) throw new UserError(`Not checked: ${live.notes[0]}`);
  return { ...live, file: live.file };
}
