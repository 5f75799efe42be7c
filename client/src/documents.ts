import * as vscode from 'vscode';
import {
  CODE_GLOB,
  isPageSource,
  isRobotsFileName,
  looksLikeSource,
  PAGE_GLOB,
  PROJECT_FILE_NAME,
  TEMPLATE_GLOB,
} from '../../server/src/protocol/shared.ts';
import { LANGUAGE_ID } from '../../server/src/protocol/workspace.ts';

/** Templates are selected by file name, so that they keep the language of any installed Liquid or Jinja extension. */
export const DOCUMENT_SELECTOR = [
  { language: LANGUAGE_ID },
  { pattern: TEMPLATE_GLOB },
  // Any code file may be one that a source imports. This also covers the project file.
  { pattern: CODE_GLOB },
  { language: 'html' },
  { pattern: PAGE_GLOB },
];

/** This is only a quick first test. The server decides whether the tag really is a robots meta tag. */
const ROBOTS_META_TAG = /\b(?:name|property|http-equiv|itemprop)\s*=\s*\W?[\w-]*(?:robots|bot|yandex|spider|slurp)\b/i;

/** Code that was meant to be a source may have the wrong name or folder. */
const NEAR_MISS = /^robots?(?:\.txt)?\.[jt]sx?$/i;

export function nameOf(uri: vscode.Uri): string {
  return uri.path.slice(uri.path.lastIndexOf('/') + 1);
}

/** Returns true if the document looks like code that generates a robots.txt. The server has the last word. */
export function isSourceDocument(document: vscode.TextDocument): boolean {
  return looksLikeSource(document.uri.path, () => document.getText());
}

/** True for code, and for a robots.txt that has template tags or front matter. The server has the last word. */
export function mayBeGenerated(document: vscode.TextDocument): boolean {
  return isSourceDocument(document) || (isRobotsDocument(document) && /^---|\{[{%]|<%/.test(document.getText()));
}

export function isRobotsDocument(document: vscode.TextDocument): boolean {
  if (document.languageId === LANGUAGE_ID) return true;
  return isRobotsFileName(nameOf(document.uri)) && vscode.languages.match({ pattern: TEMPLATE_GLOB }, document) > 0;
}

function hasRobotsTag(document: vscode.TextDocument, range?: vscode.Range): boolean {
  return isPageSource(nameOf(document.uri), document.languageId) && ROBOTS_META_TAG.test(document.getText(range));
}

function aroundChange(
  document: vscode.TextDocument,
  { rangeOffset, text }: vscode.TextDocumentContentChangeEvent,
): vscode.Range {
  const margin = 200;
  return new vscode.Range(
    document.positionAt(rangeOffset - margin),
    document.positionAt(rangeOffset + text.length + margin),
  );
}

/**
 * Calls `needsServer` for a robots.txt, code that generates one, a project file or a page with a robots meta tag. Other
 * pages do not start the server.
 */
export function watchDocuments(needsServer: () => void): vscode.Disposable {
  const claimed = new Set<string>();
  const opened = (document: vscode.TextDocument): void => {
    const isRobots = isRobotsDocument(document);
    const name = nameOf(document.uri);
    if (
      isRobots ||
      isSourceDocument(document) ||
      NEAR_MISS.test(name) ||
      name === PROJECT_FILE_NAME ||
      hasRobotsTag(document)
    )
      needsServer();
    // A plain text template is one that no other extension handles, so give it the robots.txt language. Do this only
    // once, so that the user can still choose plain text.
    if (!isRobots || document.languageId !== 'plaintext' || claimed.has(document.uri.toString())) return;
    claimed.add(document.uri.toString());
    void vscode.languages.setTextDocumentLanguage(document, LANGUAGE_ID);
  };
  vscode.workspace.textDocuments.forEach(opened);
  return vscode.Disposable.from(
    vscode.workspace.onDidOpenTextDocument(opened),
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (
        isSourceDocument(document) ||
        contentChanges.some((change) => hasRobotsTag(document, aroundChange(document, change)))
      )
        needsServer();
    }),
  );
}
