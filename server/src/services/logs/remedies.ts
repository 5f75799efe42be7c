import type { LogReport } from './report.ts';

// Some notes ask the user to do something, which takes a flag on the command line and a control in the editor.

export const NO_PAGES_KNOWN =
  'No sitemap or list of your pages was read, so check that a suggestion blocks none of them.';
export const FORWARDED_FOR_IGNORED = 'The log has a forwarded-for field, which was ignored.';

/** How the user does each of these things, in words that can end a sentence. */
export interface Remedies {
  readonly givePages: string;
  readonly trustForwardedFor: string;
}

export function withRemedies(report: LogReport, { givePages, trustForwardedFor }: Remedies): LogReport {
  const endings = new Map([
    [NO_PAGES_KNOWN, ` Give yours ${givePages}.`],
    [FORWARDED_FOR_IGNORED, ` If your own proxy writes it, ${trustForwardedFor}.`],
  ]);
  return { ...report, notes: report.notes.map((note) => note + (endings.get(note) ?? '')) };
}
