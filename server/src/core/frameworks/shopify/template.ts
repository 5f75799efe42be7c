import { Unknown } from '../../code/values.ts';
// https://shopify.dev/docs/storefronts/themes/seo/robots-txt
// Shopify does not document its default groups, and changes them, so they are holes.

import { shorten } from '../../../base/words.ts';
import type { SourceFile } from '../../code/parse.ts';
import { Text } from '../../code/text.ts';
import { Dict, List } from '../../code/values.ts';
import type { Build } from '../../generators/build.ts';
import type { Splice } from '../../generators/generator.ts';
import { type EngineReader, knownNames } from '../../templates/engine.ts';
import { liquid } from '../../templates/languages/liquid.ts';

/** One of Shopify's own lines. It is taken to print on a line of its own, as it does in Shopify's examples. */
function lineOf(directive: string, value: Text): Dict {
  return Object.assign(new Dict({ directive: Text.of(directive), value }), {
    text: Text.join([`\n${directive}: `, value, '\n']),
  });
}

/** Each rule that a theme compares with the default ones is named, because only the live file shows if it is there. */
function remarkOnFilters(build: Build): void {
  const { entry } = build;
  for (const { 1: path = '', index } of entry.text.matchAll(/\.value\s*(?:[=!]=|contains)\s*['"](\/[^'"]*)['"]/g)) {
    const message = `This condition leaves out or changes Shopify's default rule for ${shorten(path, 60)}. Shopify does not publish its default rules, so Robotsmith cannot tell whether there is one. Without it, crawlers may fetch what it blocked. Check the address of your store too.`;
    build.remark(
      'unknown-output',
      { file: entry, start: index, end: entry.text.indexOf(path, index) + path.length + 1 },
      message,
    );
  }
}

function globalsOf(build: Build): Dict {
  remarkOnFilters(build);
  const hole = (name: string): Text => Text.hole(`Shopify's ${name}`, undefined);
  const sitemap = lineOf('Sitemap', hole('sitemap'));
  const rules = new List([lineOf('Disallow', hole('default rules'))]);
  const other = lineOf('User-agent', hole('other crawlers'));
  // The other groups are for named crawlers, so a test for `*` fails on them.
  other.set('value', Object.assign(new Unknown("Shopify's other crawlers"), { isNot: '*' }));
  const groups = [lineOf('User-agent', Text.of('*')), other].map(
    (user_agent) => new Dict({ user_agent, rules, sitemap }),
  );
  return knownNames({ robots: new Dict({ default_groups: new List(groups) }) });
}

/** Adds rules to the `*` group as Shopify's guide does: in a condition after the loop over its rules. */
function withRules({ text }: SourceFile, rules: readonly string[]): Splice | undefined {
  const loop = /^([ \t]*)\{%-?\s*for\s+\w+\s+in\s+(\w+)\.rules\b.*?\{%-?\s*endfor\s*-?%\}/ms.exec(text);
  if (!loop || rules.some((rule) => /['{}]|%\}/.test(rule))) return undefined;
  const [{ 0: whole, 1: indent, 2: group, index }, ending] = [loop, text.includes('\r\n') ? '\r\n' : '\n'];
  const lines = [
    `{%- if ${group}.user_agent.value == '*' %}`,
    ...rules.map((rule) => `  {{ '${rule}' }}`),
    '{% endif -%}',
  ];
  const start = index + whole.length;
  return { start, end: start, text: ending + lines.map((line) => ending + indent + line).join('') };
}

export const readEngine: EngineReader = async (_, { uri }) =>
  uri.endsWith('.liquid') ? { name: 'Shopify', language: liquid, globals: globalsOf, withRules } : undefined;
