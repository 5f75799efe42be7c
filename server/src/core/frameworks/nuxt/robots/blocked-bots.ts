// The groups that `blockNonSeoBots` and `blockAiBots` add. The names are copied from the module, mistakes included.

import { Text } from '../../../code/text.ts';
import { Dict, List, propertyOf, type Value } from '../../../code/values.ts';
import { keyOf } from '../../../generators/options.ts';
import type { Release } from './release.ts';

const NON_SEO_BOTS = `Nuclei WikiDo Riddler PetalBot Zoominfobot Go-http-client Node/simplecrawler CazoodleBot dotbot/1.0
  Gigabot Barkrowler BLEXBot magpie-crawler`;
const AI_BOTS = `GPTBot OAI-SearchBot ChatGPT-User ClaudeBot Claude-SearchBot Claude-User Claude-Web anthropic-ai
  Google-Extended Google-CloudVertexBot Google-GeminiNotebook Google-NotebookLM Google-Agent
  meta-externalagent meta-externalfetcher FacebookBot Amazonbot Amzn-SearchBot Amzn-User bedrockbot
  Applebot-Extended PerplexityBot Perplexity-User Bytespider omgili omgilibot Webzio-Extended
  YandexAdditional YandexAdditionalBot CCBot cohere-ai Diffbot ImagesiftBot MistralAI-User
  MistralAI-Index AI2Bot DuckAssistBot FirecrawlAgent ICC-Crawler SemrushBot-OCOB`;
const EARLIER_AI_BOTS = `GPTBot ChatGPT-User Claude-Web anthropic-ai Applebot-Extended Bytespider CCBot cohere-ai Diffbot
  FacebookBot Google-Extended ImagesiftBot PerplexityBot OmigiliBot Omigili`;

function blocking(names: string, comment: string, options: Value, option: string): Dict {
  const origin = keyOf(options, option);
  const userAgent = new List(names.split(/\s+/).map((name) => Text.of(name)));
  const group = new Dict({ comment: new List([Text.of(comment, origin)]), userAgent });
  group.set('disallow', Text.of('/', origin), origin);
  return group;
}

/** Each group is given as the user would write it. */
export function blockedBots(options: Value, release: Release): Dict[] {
  const { run } = release.build;
  const groups = [];
  if (run.isTrue(propertyOf(options, 'blockNonSeoBots'))) {
    const comment = release.isBefore('5.0.0') ? "Block bots that don't benefit us." : 'Block non helpful bots';
    groups.push(blocking(NON_SEO_BOTS, comment, options, 'blockNonSeoBots'));
  }
  if (run.isTrue(release.optionSince(options, 'blockAiBots', '5.0.0')))
    groups.push(
      blocking(release.isBefore('6.1.4') ? EARLIER_AI_BOTS : AI_BOTS, 'Block AI Crawlers', options, 'blockAiBots'),
    );
  return groups;
}
