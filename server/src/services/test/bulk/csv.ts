import { csvCell } from '../../../base/plain-text.ts';
import type { BulkCell, RowSlice, RulePage, UrlPage } from '../../../protocol/bulk.ts';

type Cells = readonly (string | number)[];

function csvOf<Row>({ start, rows }: RowSlice<Row>, header: Cells, cellsOf: (row: Row) => Cells): string {
  const lines = [...(start === 0 ? [header] : []), ...rows.map(cellsOf)];
  return lines.map((cells) => `${cells.map(csvCell).join(',')}\r\n`).join('');
}

function verdictCells({ outcome, conditional, line, cause }: BulkCell): Cells {
  return [conditional ? `${outcome} (conditional)` : outcome, line === null ? '' : `line ${line + 1}, ${cause}`];
}

export function urlsCsv(page: UrlPage): string {
  const last = page.noindex === undefined ? [] : ['Indexing'];
  const header = ['URL', ...page.columns.flatMap(({ label }) => [label, `${label} rule`]), ...last];
  return csvOf(page, header, ({ url, cells, indexing }) => [
    url,
    ...cells.flatMap(verdictCells),
    ...(indexing ? [indexing.verdict] : []),
  ]);
}

export function rulesCsv(page: RulePage): string {
  const header = ['Line', 'Rule', 'Group', 'URLs matched', 'URLs decided'];
  return csvOf(page, header, ({ line, text, group, matches, decides }) => [line + 1, text, group, matches, decides]);
}
