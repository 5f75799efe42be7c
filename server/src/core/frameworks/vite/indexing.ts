import { statementsInHtml } from '../../indexing/markup.ts';
import { doubting, type IndexingReader } from '../../indexing/statements.ts';

/** Vite builds each HTML file with its tags as they are. A route in code has no such file of its own. */
export const readIndexing: IndexingReader = async (app) => ({
  async of({ source = '' }) {
    const file = source.endsWith('.html') ? await app.file(source) : undefined;
    return file ? statementsInHtml(file) : doubting('code makes this page');
  },
});
