import type { Work } from '../../../base/work.ts';
import type { Rule } from '../../../core/matching/rule.ts';
import { isNotRendered } from '../../../core/pages/references.ts';
import type { Budget } from '../../../core/proofs/budget.ts';
import type { KnownSite } from '../../../core/routes/known-site.ts';
import type { Need } from '../../../core/routes/known-url.ts';
import { isPrivateArea } from '../../../core/routes/words.ts';
import type { CheckContext } from '../check.ts';
import { mainEngineChoices } from '../groups/shared/readers.ts';
import { defaultBlock } from '../groups/shared/rule-sets.ts';
import type { Unmet } from './rules.ts';
import { ownNeeds, unmetNeeds } from './rules.ts';

const ASSET = /\.(?:css|m?js)$/;
/** The files in these folders usually belong to tools, and no page loads them. */
const TOOL_FOLDER =
  /\/(?:vendor|bower_components|src|scripts|tools|bin|config|coverage|cypress|storybook|lib|api|includes?)\//;

/**
 * Guesses the assets when the pages are code that cannot be read. A blocked folder counts if it contains styles or
 * scripts, but no page that they could belong to.
 */
function likelyAssets(site: KnownSite, { allow, pattern }: Rule, budget: Budget): Need[] {
  const folder = `${pattern.replace(/\/?\*?$/, '')}/`;
  if (allow || folder === '/' || /[*$]/.test(folder) || isPrivateArea(folder)) return [];
  const urls = site.index.matching(folder, budget);
  if (site.index.matching(`${folder.slice(0, -1)}$`).length > 0 || urls.some(({ kind }) => kind !== 'file')) return [];
  const assets = urls.filter(({ path }) => ASSET.test(path));
  const isForPages =
    !TOOL_FOLDER.test(folder) ||
    site.base !== '' ||
    assets.some(({ source = '' }) => /\/(?:public|static)\//.test(source));
  return isForPages ? assets.map(({ path }) => ({ kind: 'asset', from: '/', path })) : [];
}

/** Returns the rules that block the project's own styles and scripts for search engines. */
export function blockedAssets(context: CheckContext): Work<Unmet[]> {
  const { file, site, budget } = context;
  const choices = mainEngineChoices(file).filter(({ rules }) => !defaultBlock(rules, budget));
  const rules = site.hasUnreadPages && !site.gap ? new Set(choices.flatMap((choice) => choice.rules.rules)) : [];
  const named = ownNeeds(context, 'asset').filter(({ path }) => !isNotRendered(path));
  return unmetNeeds(
    [...named, ...[...rules].flatMap((rule) => likelyAssets(site, rule, budget))],
    () => choices,
    budget,
  );
}
