import type { GroupAnchor } from '../core/matching/anchors.ts';
import type { FolderEntry, NetworkSettings } from '../io/interfaces.ts';
import { notice, request } from './message.ts';

export const LANGUAGE_ID = 'robots-txt';

/** The scheme for read-only copies of live files, which crawlers get unchanged. */
export const LIVE_SCHEME = 'robotsmith-live';
export const PREVIEW_SCHEME = 'robotsmith-preview';
/** The scheme for the robots.txt that a source generates, which is shown beside the source. */
export const GENERATED_SCHEME = 'robotsmith-generated';

/**
 * True for a copy that a diff editor shows beside the real file. Findings for it would duplicate those of the real
 * file.
 */
export function isCopy(uri: string): boolean {
  return ['git', PREVIEW_SCHEME, GENERATED_SCHEME].some((scheme) => uri.startsWith(`${scheme}:`));
}

/**
 * Settings that only Robotsmith's own client sends to the server: as initialization options, and again on each change.
 */
export interface ClientSettings {
  /** An untrusted workspace gets no network and no git. */
  readonly trusted: boolean;
  readonly network: NetworkSettings;
  /** The user's own `git.path` setting. A workspace's value is never sent, because it could name any program. */
  readonly gitPaths?: readonly string[];
  readonly codeLens: boolean;
  /** If true, each rule gets an inlay hint with the project's pages that it decides. */
  readonly pageHints: boolean;
  /** If true, each rule gets an inlay hint with the logged requests that it decides. */
  readonly showsLogHits: boolean;
}

export const settingsChanged = notice<ClientSettings>('settingsChanged');

/**
 * Sent by the server when answers about this robots.txt may have changed, because of an edit, a save or its project
 * file.
 */
export const robotsChanged = notice<{ readonly uri: string }>('robotsChanged');

/** The server sends these requests for files that only the editor can reach. Bytes are sent as Base64. */
export const readFile = request<{ readonly uri: string; readonly limit: number }, string | null>('readFile');
export const listFolder = request<{ readonly uri: string }, FolderEntry[] | null>('listFolder');
export const stampFile = request<{ readonly uri: string }, string | null>('stampFile');

/** Commands of Robotsmith's own client that the server refers to. */
export const SHOW_PANEL_COMMAND = 'robotsmith.showPanel';
/** Takes a `ProjectEdit`, and applies and saves it. */
export const EDIT_PROJECT_COMMAND = 'robotsmith.editProject';

export interface PanelTarget {
  readonly view?: 'tester' | 'changes' | 'crawlers';
  readonly url?: string;
  /** Shows only the crawlers that follow this group of this file. */
  readonly group?: GroupAnchor & { readonly uri: string };
  readonly focusesUrl?: boolean;
}

/** True if the URI is one of the user's files, with a name and a folder. */
export function hasPlace(uri: string): boolean {
  return !uri.startsWith('untitled:') && !uri.startsWith(`${LIVE_SCHEME}:`);
}
