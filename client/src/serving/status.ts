import * as vscode from 'vscode';
import { getServing, type ServingView, SHOW_LINE_COMMAND } from '../../../server/src/protocol/serving.ts';
import { withoutIcons } from '../../../server/src/protocol/shared.ts';
import { robotsChanged } from '../../../server/src/protocol/workspace.ts';
import { type Extension, registerCommand } from '../extension.ts';
import { showWhereOpen } from '../reveal.ts';

/** Shows in the status bar whether crawlers get the active robots.txt. */
export function registerServingStatus(extension: Extension): void {
  const { context, server, active } = extension;
  const item = vscode.languages.createLanguageStatusItem('robotsmith.serving', []);
  item.name = 'Is robots.txt served?';
  const show = ({ uri }: vscode.TextDocument, { headline, reason, isWarning, place }: ServingView): void => {
    // The editor compares a pattern with the whole path first, so brackets in the path do no harm.
    item.selector = { scheme: uri.scheme, pattern: uri.fsPath };
    item.text = headline;
    // The item has one line, so the advice is left to the panel and the finding.
    item.detail = withoutIcons(reason.replace(/(?<=\.) [A-Z].*/, ''));
    item.severity = isWarning ? vscode.LanguageStatusSeverity.Warning : vscode.LanguageStatusSeverity.Information;
    item.command = place && {
      title: withoutIcons(place.name),
      command: SHOW_LINE_COMMAND,
      arguments: [place.uri, place.line],
    };
  };
  let turn = 0;
  const update = async (): Promise<void> => {
    const [own, { document }] = [++turn, active];
    const view = document && (await server.request(getServing, { uri: document.uri.toString() }).catch(() => null));
    if (own !== turn) return;
    if (document && view) show(document, view);
    else item.selector = [];
  };
  context.subscriptions.push(
    item,
    active.onDidChange(update),
    server.onDidRestart(update),
    server.onNotice(robotsChanged, ({ uri }) => uri === active.document?.uri.toString() && update()),
  );
  registerCommand(extension, SHOW_LINE_COMMAND, (uri: string, line: number) =>
    showWhereOpen(vscode.Uri.parse(uri), { line }),
  );
}
