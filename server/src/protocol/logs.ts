import type { FileChange } from '../io/interfaces.ts';
import type { ReportView } from './log-report.ts';
import { notice, request } from './message.ts';

/** The JSON of `robotsmith verify`. */
export interface Verification {
  readonly address: string;
  readonly crawler: string;
  readonly outcome: 'verified' | 'impostor' | 'unchecked';
  /** For an unchecked address, one of the codes that `robotsmith verify --help` lists. */
  readonly reason: string | null;
  readonly message: string;
  readonly notes: readonly string[];
}

export interface LogFile {
  readonly uri: string;
  /** In bytes, for showing progress. */
  readonly size?: number;
  readonly isFolder?: boolean;
}

export interface LogSettings {
  readonly since?: string;
  readonly until?: string;
  readonly host?: string;
  /** An nginx `log_format` or an Apache `LogFormat`. */
  readonly logFormat?: string;
  /** If true, crawlers' addresses are sent to the DNS resolver, and the published address ranges are fetched. */
  readonly verify?: boolean;
  readonly trustForwardedFor?: boolean;
}

export interface LogAnswer {
  readonly view: ReportView;
  /** The virtual hosts that the log names, busiest first. */
  readonly hosts: readonly string[];
  /** True if the log has too many URLs to keep, so an edit made since it was read shows only after it is read again. */
  readonly isStale: boolean;
  /** True if some lines or fields were not understood, so giving the log format may help. */
  readonly hasDoubts: boolean;
  readonly readAt: number;
  readonly change: FileChange | undefined;
  /** The moment from which edits of the robots.txt count as a draft. */
  readonly robotsReadAt: number | undefined;
}

/**
 * Reads logs, replacing any that were read before. The robots.txt as it was opened counts as the current file, and its
 * buffer counts as the draft.
 */
export const readLogs = request<
  { readonly files: readonly LogFile[]; readonly robotsUri?: string; readonly settings: LogSettings },
  /** `question` says why the log's layout was not understood. */
  { readonly question?: string }
>('readLogs');

/** Returns the report for the robots.txt as it is now, or null if no log has been read. */
export const logReport = request<object, LogAnswer | null>('logReport');

/** Sent by the server when a log file has changed since it was read. */
export const logsChanged = notice<object>('logsChanged');
export const forgetLogs = request<object, void>('forgetLogs');

export const verifyCrawler = request<{ readonly address: string; readonly userAgent: string }, Verification>(
  'verifyCrawler',
);
