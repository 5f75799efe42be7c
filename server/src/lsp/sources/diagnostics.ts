import type { Diagnostic } from 'vscode-languageserver';
import { entry, groupBy } from '../../base/collections.ts';
import { derived } from '../../base/derived.ts';
import { finishInSlices } from '../../base/work.ts';
import type { SourceFile } from '../../core/code/parse.ts';
import { rangeOfOrigin } from '../../core/code/places.ts';
import type { KnownSite } from '../../core/routes/known-site.ts';
import { SOURCE_CHECKS } from '../../services/check/index.ts';
import type { SourceFinding } from '../../services/sources/index.ts';
import { diagnosticOf } from '../diagnostics/diagnostic.ts';
import type { LoadedDocument } from '../loaded-document.ts';
import type { Server } from '../server.ts';
import type { SourceDocument } from './source-document.ts';

const findingsBySite = derived((_: LoadedDocument) => new WeakMap<KnownSite, Promise<SourceFinding[]>>());

export function sourceFindings(server: Server, document: SourceDocument): Promise<SourceFinding[]> {
  const site = server.sites.known(document.uri);
  return entry(findingsBySite(document), site, () =>
    document.production.findingsInCode(site, (work) => finishInSlices(work, document.signal)),
  );
}

/** Moves a finding of an earlier version to its position in the current text. Drops it if that text was edited. */
function moved(finding: SourceFinding, now: SourceFile): SourceFinding[] {
  const { file, start, end } = finding.origin;
  if (file.uri !== now.uri || now.text.startsWith(file.text.slice(0, end))) return [finding];
  const shift = now.text.length - file.text.length;
  if (!now.text.endsWith(file.text.slice(start))) return [];
  return [
    { ...finding, related: undefined, range: rangeOfOrigin({ file: now, start: start + shift, end: end + shift }) },
  ];
}

/** Returns a source's diagnostics, grouped by the URI of the file that they are in. */
export async function sourceDiagnostics(server: Server, document: SourceDocument): Promise<Map<string, Diagnostic[]>> {
  const fault = document.broken?.source.fault;
  let findings = await sourceFindings(server, document);
  if (fault) {
    const origin = { file: fault.file, start: fault.offset, end: fault.offset + 1 };
    const message = `${fault.message} Until that is fixed, Robotsmith shows the last result that it could read.`;
    const notice = { code: 'unreadable-source', level: 'info', message, origin, range: rangeOfOrigin(origin) } as const;
    findings = [...findings.flatMap((finding) => moved(finding, fault.file)), notice];
  }
  // A plain robots.txt that the generator merges shows its own findings while it is open.
  const isShownAnyway = ({ code, origin: { file } }: SourceFinding): boolean =>
    file.uri !== document.uri &&
    server.documents.isOpen(file.uri) &&
    !SOURCE_CHECKS.some((check) => check.code === code);
  findings = findings.filter((finding) => !isShownAnyway(finding));
  const byFile = [...groupBy(findings, ({ origin }) => origin.file.uri)];
  return new Map(
    byFile.map(([uri, own]) => [uri, own.map((finding) => diagnosticOf(finding, uri, server.client !== undefined))]),
  );
}
