import { UserError } from '../../base/errors.ts';
import { requireUrl } from '../../core/matching/url.ts';
import { getOutlook, pinVerdict, suggestPages, testUrl } from '../../protocol/tester.ts';
import { hasPlace } from '../../protocol/workspace.ts';
import { pin, suggestedPages, testOneUrl, unpin } from '../../services/test/index.ts';
import type { Server } from '../server.ts';
import { outlookOf } from './outlook.ts';

export function serveTester(server: Server): void {
  server.onRequest(testUrl, async (query) => testOneUrl(await server.documents.require(query.uri), query));
  server.onRequest(getOutlook, ({ uri, url, filter }) => outlookOf(server, uri, url, filter));
  server.onRequest(suggestPages, async ({ uri, typed }) => suggestedPages(await server.sites.of(uri), typed));
  server.onRequest(pinVerdict, async ({ uri, url, token, verdict }) => {
    if (!hasPlace(uri))
      throw new UserError('Save this file in your project first. Pins are kept in its robotsmith.json.');
    const document = await server.documents.require(uri);
    if (document.robots !== document.production)
      throw new UserError('A pin is always for production. Choose that environment first.');
    const editor = await server.projectEditor(document);
    const subject = { token, path: requireUrl(url.trim() || '/').path };
    return verdict ? pin(editor, document, subject, verdict) : unpin(editor, subject);
  });
}
