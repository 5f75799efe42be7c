import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'vitest';

/** Other people's files, read in place and never committed. */
export const SHARED = join(import.meta.dirname, '../../../shared');
export const CASES = join(SHARED, 'cases');

const TAGGED = { tags: 'sweep' };

/** A suite that needs `../shared`, and so runs in `npm run test:sweeps`. Without it, it is skipped aloud or, in CI, fails. */
export function describeCases(name, body) {
  if (existsSync(CASES)) return describe(name, TAGGED, body);
  if (process.env.CI) {
    return it(name, TAGGED, () => {
      throw new Error('CI needs ../shared/cases.');
    });
  }
  process.stderr.write(`Skipped, since ../shared is absent: ${name}\n`);
  return it.skip(name, TAGGED, () => {});
}

/** The robots.txt files of `sites`, `templates`, `google` or `yandex`. */
export function caseFiles(folder) {
  return readdirSync(join(CASES, folder))
    .filter((name) => !name.endsWith('.tsv'))
    .map((name) => ({ name, path: join(CASES, folder, name), bytes: readFileSync(join(CASES, folder, name)) }));
}

/** `line` counts from 1, and is undefined where it is not stated. */
export function recordedVerdicts(folder) {
  const rows = readFileSync(join(CASES, folder, 'verdicts.tsv'), 'utf8')
    .split('\n')
    .slice(1)
    .filter(Boolean);
  return rows
    .map((row) => row.split('\t'))
    .map(([file, crawler, url, verdict, line]) => ({ file, crawler, url, verdict, line: Number(line) || undefined }));
}

export function bugReports() {
  return JSON.parse(readFileSync(join(CASES, 'reports.json'), 'utf8'));
}
