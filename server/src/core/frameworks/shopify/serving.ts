// https://shopify.dev/docs/storefronts/themes/architecture/templates/robots-txt-liquid

import { FactUnknown } from '../../project/fact.ts';
import { provider } from '../../serving/providers.ts';
import type { ServingApp, Setup } from '../../serving/setup.ts';

const TEMPLATE = 'templates/robots.txt.liquid';

export async function readServing(app: ServingApp): Promise<Setup> {
  const [template, layout] = [await app.fileAt(TEMPLATE), await app.fileAt('layout/theme.liquid')];
  if (!layout) throw new FactUnknown('the folder has no layout/theme.liquid, so it may be no Shopify theme');
  const own = template ? [provider(template.uri, 'Shopify renders this template of the published theme.')] : [];
  const usual = provider(
    layout.uri,
    `Shopify makes its default robots.txt for a theme without ${TEMPLATE}.`,
    undefined,
    { isUnread: true, isFallback: true },
  );
  return {
    homes: [],
    howToAdd: `Shopify serves no plain file. Put the rules in ${TEMPLATE}.`,
    providers: [...own, usual],
    runsAs: 'server',
  };
}
