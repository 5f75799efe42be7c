import { request } from './message.ts';
import type { Cost } from './policy.ts';

/** The access that one kind of crawler has. The lists contain tokens. */
export interface Topic {
  readonly id: 'search' | 'ai-answers' | 'ai-training' | 'link-previews' | 'ads' | 'others';
  readonly label: string;
  /** With `allowed`, some areas may still be closed. `unknown` means that the result depends on a template's tags. */
  readonly state: 'allowed' | 'blocked' | 'mixed' | 'unknown';
  readonly text: string;
  readonly allowed: readonly string[];
  readonly blocked: readonly string[];
  readonly ignoring: readonly string[];
}

/** Some URLs, with one of them that shows what is said about them. */
export interface Area {
  readonly pattern: string;
  readonly example: string;
  /** The crawlers that it is said of: the best-known ones, those that the file names, and `*` for the unnamed ones. */
  readonly crawlers: readonly string[];
}

export interface ClosedArea extends Area {
  /** The line number, counted from 1. */
  readonly line: number;
  readonly text: string;
  /** The crawlers that may fetch the example. */
  readonly openTo: readonly string[];
  /** The parts of the area that its crawlers may fetch all the same. */
  readonly exceptions: readonly Area[];
}

export interface RobotsSummary {
  readonly topics: readonly Topic[];
  /** SEO tools, archives, and every other crawler that `topics` does not cover. */
  readonly otherCrawlers: Topic;
  readonly closedAreas: readonly ClosedArea[];
  readonly costs: readonly Cost[];
  readonly sitemaps: readonly string[];
  /** False if parts of the file could not be read, so that it may close more areas and name more sitemaps. */
  readonly isComplete: boolean;
  readonly notes: readonly string[];
}

/** Returns the summary in Markdown, which also reads well as plain text. */
export const getSummary = request<{ readonly uri: string }, string>('summary');
