// https://docusaurus.io/docs/api/docusaurus-config#noIndex

import { nameOfUri } from '../../../base/uris.ts';
import { doubting, type IndexingReader, NOTHING_SAID } from '../../indexing/statements.ts';
import { directivesInTag } from '../../pages/directives.ts';

export const readIndexing: IndexingReader = async (app) => {
  const option = await app.option('docusaurus.config', 'noIndex');
  const isOff = option.state === 'known' && option.value === true;
  return {
    mayBeNoindex: async () => isOff,
    async of({ source = '' }) {
      if (isOff)
        return { said: [{ directives: directivesInTag('robots', 'noindex, nofollow', 0), place: option.place }] };
      if (option.state === 'unknown') return doubting(option.reason);
      const [config] = await app.tree.filesIn('', /^docusaurus\.config\./);
      // The option also exists for one version of the docs.
      const isMentioned = /no_?index['"]?\s*:\s*(?!false|\s)/i.test(await app.tree.text(config?.uri));
      const isOwn = /noindex|^unlisted:/im.test(await app.tree.text(source));
      return isMentioned || isOwn
        ? doubting(`${nameOfUri(isOwn ? source : (config?.uri ?? ''))} may add a noindex`)
        : NOTHING_SAID;
    },
  };
};
