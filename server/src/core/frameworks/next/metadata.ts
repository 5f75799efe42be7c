import { placeOf } from '../../code/places.ts';
import { ABSENT } from '../../project/fact.ts';
// https://nextjs.org/docs/app/api-reference/functions/generate-metadata

import type { AnyNode as Node } from 'acorn';
import { resultOf } from '../../code/calls.ts';
import type { Config, Opener } from '../../code/config.ts';
import { nodesIn, type SourceFile } from '../../code/parse.ts';
import { Text } from '../../code/text.ts';
import { Dict, propertyOf, Unknown, type Value } from '../../code/values.ts';
import { itemsOf, optionAt } from '../../generators/options.ts';
import { type Directive, directivesInTag } from '../../pages/directives.ts';
import { type Fact, knownFact, unknownFact } from '../../project/fact.ts';
import type { NeedKind } from '../../routes/known-url.ts';
import { needInText } from '../../routes/needs.ts';
import type { App, AppRoutes } from '../../routes/route-reader.ts';

/** The pages of one application share this many steps, which a real one comes nowhere near. */
const MOST_STEPS = 2_000_000;
/** A page that needs more is loading its data, and that is unknown anyway. */
export const STEPS_PER_PAGE = 20_000;
/** Parsing this many characters takes about as long as one step. */
const CHARACTERS_PER_STEP = 2;

const ADDRESSES: readonly (readonly [NeedKind, string])[] = [
  ['og:image', 'openGraph.images'],
  ['twitter:image', 'twitter.images'],
  ['icon', 'icons'],
  ['icon', 'icons.icon'],
  ['canonical', 'alternates.canonical'],
];

/** Leaving components out spares reading all that they import. */
function isComponent(statement: Node): boolean {
  return statement.type === 'ExportDefaultDeclaration' || nodesIn(statement).some(({ type }) => type.startsWith('JSX'));
}

export function metadataIn(file: SourceFile): Opener {
  return (run, modules) => {
    const exports = modules.exportsOf(file, isComponent);
    const generate = exports.get('generateMetadata');
    return generate ? resultOf(run, generate, new Unknown('props'), new Unknown('parent')) : exports.get('metadata');
  };
}

/** An address is a string, a URL, or an object with either as its `url`. */
function addressesIn(option: Value): Text[] {
  return itemsOf(option).flatMap((item) => {
    const address = item instanceof Dict && !item.text ? propertyOf(item, 'url') : item;
    return address instanceof Text ? address : (address instanceof Dict && address.text) || [];
  });
}

function contentOf(robots: unknown): string {
  if (typeof robots !== 'object' || robots === null) return String(robots ?? '');
  const words = Object.entries(robots).flatMap(([name, value]) => {
    if (name === 'googleBot' || value === undefined || value === null) return [];
    if (typeof value !== 'boolean') return `${name}:${value}`;
    return value ? name : name === 'index' || name === 'follow' ? `no${name}` : [];
  });
  return words.join(', ');
}

export function exportsMetadata(text: string): boolean {
  return /\bexport\b[^;=(]{0,200}\b(?:metadata|generateMetadata)\b|\bexport\s*\*/.test(text);
}

/** Absent if the file leaves the tags of its layouts as they are. A `robots` key without a value takes those away. */
export function tagsIn(config: Config): Fact<readonly Directive[]> {
  const robots = config.option('robots');
  if (robots.state === 'unknown') return unknownFact(robots.reason);
  if (robots.state === 'absent') {
    const keys =
      config.onEachBranch((metadata) =>
        metadata instanceof Dict ? metadata.properties.get('robots')?.key : undefined,
      ) ?? [];
    const key = keys[0]?.value;
    if (keys.some(({ value }) => Boolean(value) !== Boolean(key)))
      return unknownFact('the metadata has "robots" only in some cases');
    return key ? knownFact([], placeOf(key)) : ABSENT;
  }
  const contents = { robots: robots.value, googlebot: Object(robots.value).googleBot };
  const directives = Object.entries(contents).flatMap(([name, content]) =>
    directivesInTag(name, contentOf(content), 0),
  );
  return knownFact(directives, robots.place);
}

export function metadataReader(app: App): AppRoutes['headOf'] {
  const parsed = new Set<SourceFile>();
  let steps = 0;
  return async ({ uri, text }, from) => {
    const config =
      exportsMetadata(text) && steps < MOST_STEPS ? await app.evaluate(uri, metadataIn, STEPS_PER_PAGE) : undefined;
    if (!config) return undefined;
    steps += config.steps;
    for (const file of config.files)
      if (parsed.size < parsed.add(file).size) steps += file.text.length / CHARACTERS_PER_STEP;
    const needs = ADDRESSES.flatMap(([kind, path]) => {
      const branches = config.onEachBranch((metadata) => addressesIn(optionAt(metadata, path))) ?? [];
      const addresses = new Map(branches.flatMap(({ value }) => value).map((address) => [address.value, address]));
      return [...addresses.values()].flatMap((address) => needInText(kind, address, from));
    });
    const tags = tagsIn(config);
    return { needs, tags: tags.state === 'absent' ? unknownFact('the page may get a robots tag from a layout') : tags };
  };
}
