import type { TextDocument } from 'vscode-languageserver-textdocument';
import { sourceOfPreview } from '../../protocol/sources.ts';
import { hasPlace, isCopy } from '../../protocol/workspace.ts';
import { Applications } from '../../services/application/index.ts';
import type { Server } from '../server.ts';

/** A click on a finding closes one preview tab and then opens another. Nothing is dropped in between. */
export const GRACE_MS = 1000;

/**
 * Findings belong to the application, not to a tab. So its sources are checked for as long as any of its files is open,
 * or a file that they import, or a preview of what they make.
 */
export function followSources({ documents, files }: Server): void {
  /** The folder of each followed source's application. */
  const roots = new Map<string, string>();
  const placeOf = ({ uri }: TextDocument): string => sourceOfPreview(uri) ?? uri;

  const dropUnused = (): void => {
    const open = documents.texts.all().map(placeOf);
    for (const [source, root] of roots) {
      if (open.some((uri) => uri.startsWith(`${root}/`) || documents.readersOf(uri).includes(source))) continue;
      roots.delete(source);
      documents.follow(source, false);
    }
  };

  const followAround = async (uri: string): Promise<void> => {
    const applications = new Applications(files);
    const application = (await applications.isSource(uri))
      ? await applications.of(uri)
      : await applications.around(uri);
    for (const { uri: source } of (await application?.candidates()) ?? []) {
      if (!application) continue;
      roots.set(source, application.root.replace(/\/$/, ''));
      documents.follow(source, true);
    }
  };

  documents.texts.onDidOpen(({ document }) => {
    const uri = placeOf(document);
    if (hasPlace(uri) && !isCopy(uri) && !uri.includes('/node_modules/')) void followAround(uri);
  });
  documents.texts.onDidClose(() => setTimeout(dropUnused, GRACE_MS));
}
