import { type CodeAction, CodeActionKind } from 'vscode-languageserver';
import { printable } from '../../base/plain-text.ts';
import { joinUri, parentUri } from '../../base/uris.ts';
import { finish } from '../../base/work.ts';
import { foreignFormatOf } from '../../core/matching/file-kind.ts';
import type { TextEdit } from '../../core/syntax/edits.ts';
import { isValidUtf8 } from '../../core/syntax/file.ts';
import { SAVE_AS_UTF8_COMMAND } from '../../protocol/fixes.ts';
import { hasPlace } from '../../protocol/workspace.ts';
import type { Finding, Fix, FixAction } from '../../services/check/index.ts';
import { ignoreEdit, ignoreTitleFor } from '../../services/check/index.ts';
import { fixesWithRepair } from '../../services/policy/index.ts';
import type { LoadedDocument } from '../loaded-document.ts';
import type { Server } from '../server.ts';
import { diagnosticOf } from './diagnostic.ts';
import { type Effect, fileEditEffect, moveEffect } from './file-effects.ts';

/** These findings are about the file as a whole, so an ignore comment cannot suppress them. */
const ABOUT_THE_FILE = ['misplaced-file', 'file-too-large'];

export function textEffect({ uri }: LoadedDocument, edits: readonly TextEdit[]): Effect {
  return { edit: { changes: { [uri]: [...edits] } } };
}

/** Returns undefined if the action is not possible in this editor or for this document. */
async function actionEffect(
  server: Server,
  document: LoadedDocument,
  action: FixAction,
  title: string,
): Promise<Effect | undefined> {
  const { uri, project } = document;
  if (!hasPlace(uri)) return undefined;
  if (action.kind === 'save-as-utf8') {
    return server.client && { command: { title, command: SAVE_AS_UTF8_COMMAND, arguments: [uri] } };
  }
  if (action.kind === 'rename') return moveEffect(server, title, uri, joinUri(parentUri(uri), action.name));
  if (project.problems.length > 0) return undefined;
  return fileEditEffect(server, title, (await server.projectEditor(document)).addKnownToken(action.token).edit);
}

async function effectOf(server: Server, document: LoadedDocument, fix: Fix): Promise<Effect | undefined> {
  if ('action' in fix) return actionEffect(server, document, fix.action, fix.title);
  const losesBytes =
    fix.edits.some(({ newText }) => newText.includes('\ufffd')) && !document.file.lines.every(isValidUtf8);
  return losesBytes ? undefined : textEffect(document, fix.edits);
}

function ignoreFixes({ file }: LoadedDocument, { code, range }: Finding): Fix[] {
  const line = file.lines[range.start.line];
  // Front matter must stay on the first line, and a comment must not land inside a tag.
  const isInTag = line?.holes[0]?.start === 0 && line.key.text === '';
  if (!line || isInTag || foreignFormatOf(file) || ABOUT_THE_FILE.includes(code)) return [];
  return [{ title: ignoreTitleFor(code), edits: [ignoreEdit(file, line, code)] }];
}

/** Returns the fixes for these findings, followed by the actions that ignore each finding. */
export async function quickFixes(
  server: Server,
  document: LoadedDocument,
  findings: readonly Finding[],
): Promise<CodeAction[]> {
  const offers = [
    ...findings.flatMap((finding) => finish(fixesWithRepair(document.file, finding)).map((fix) => ({ finding, fix }))),
    ...findings.flatMap((finding) => ignoreFixes(document, finding).map((fix) => ({ finding, fix }))),
  ];
  return actionsFor(server, document, offers);
}

/** The fixes of a source's finding that do not edit its text. */
export function actionFixes(server: Server, document: LoadedDocument, finding: Finding): Promise<CodeAction[]> {
  const offers = (finding.fixes?.() ?? []).flatMap((fix) => ('action' in fix ? { finding, fix } : []));
  return actionsFor(server, document, offers);
}

async function actionsFor(
  server: Server,
  document: LoadedDocument,
  offers: readonly { finding: Finding; fix: Fix }[],
): Promise<CodeAction[]> {
  const actions: CodeAction[] = [];
  for (const { finding, fix } of offers) {
    const effect = await effectOf(server, document, fix);
    const diagnostics = [diagnosticOf(finding, document.uri, server.client !== undefined)];
    const action = { title: printable(fix.title), kind: CodeActionKind.QuickFix, isPreferred: fix.preferred };
    if (effect) actions.push({ ...action, diagnostics, ...effect });
  }
  return actions;
}
