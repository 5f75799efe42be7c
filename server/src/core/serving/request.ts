// Follows a crawler's request through the detours to a provider.

import { isWebUrl, parseUrl } from '../../base/uris.ts';
import { shorten } from '../../base/words.ts';
import type { Detour, Obstacle, Provider, Reason, Setup } from './setup.ts';

export interface Outcome {
  /** The providers that the request can reach, the one that gets it first. */
  readonly reached: readonly Provider[];
  /** The detour that leads to the first of them. */
  readonly via?: Reason;
  /** What keeps the request from all of them. */
  readonly obstacle?: Obstacle;
  readonly doubt?: Reason;
}

function whatItDoes({ name, kind, to }: Detour, path: string): string {
  const target = to === undefined ? 'another address' : shorten(to, 80);
  if (kind === 'unknown')
    return `${name} may take the request for ${path}, and Robotsmith cannot tell what it does with it.`;
  return kind === 'redirect' ? `${name} redirects ${path} to ${target}.` : `${name} answers ${path} with ${target}.`;
}

/** `providersAt` gives the providers that have a path, the strongest first. */
export function outcomeOf(
  path: string,
  detours: readonly Detour[],
  providersAt: (path: string) => Provider[],
  runsAs: Setup['runsAs'],
): Outcome {
  const direct = providersAt(path);
  const pathOf = (to = ''): string => parseUrl(to, 'https://example.com')?.pathname ?? '';
  const reachedBy = ({ to }: Detour): Provider[] => (to === undefined || isWebUrl(to) ? [] : providersAt(pathOf(to)));
  // A host hands every request to a server with a rewrite to the server's own entry point.
  const isHandedOn = (each: Detour): boolean =>
    each.kind !== 'redirect' &&
    each.to !== undefined &&
    !isWebUrl(each.to) &&
    runsAs === 'open server' &&
    reachedBy(each).length === 0;
  const taking = detours.filter((each) => !isHandedOn(each));
  const [before, after] = [
    taking.find(({ isAfterFiles }) => !isAfterFiles),
    taking.find(({ isAfterFiles }) => isAfterFiles),
  ];
  const detour = before ?? (direct.length > 0 ? undefined : after);
  if (!detour || detour.to === path) return { reached: [...new Set([...direct, ...(after ? reachedBy(after) : [])])] };
  const { kind, to, place, fix, isAfterFiles } = detour;
  const reason = { text: whatItDoes(detour, path), place };
  const reached = reachedBy(detour);
  if (reached.length > 0)
    return { reached: [...reached, ...direct], ...(kind === 'unknown' ? { doubt: reason } : { via: reason }) };
  const isPage = to !== undefined && /(?:\.html?|^\/)$/.test(to);
  // A single-page application answers every path that has no file with its page.
  if (isAfterFiles && isPage) return { reached };
  // A full URL may be on this very site.
  const mayLeadBack = to !== undefined && isWebUrl(to) && pathOf(to) !== path && providersAt(pathOf(to)).length > 0;
  const isElsewhere = kind === 'rewrite' && (isAfterFiles || !(isPage || to?.endsWith(path)));
  if (kind === 'unknown' || mayLeadBack || isElsewhere) return { reached: direct, doubt: reason };
  const advice = `Leave ${path} out of it.`;
  return { reached: direct, obstacle: { ...reason, code: 'request-intercepted', advice, fix } };
}
