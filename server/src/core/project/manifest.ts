import { findNodeAtLocation, getNodeValue, type ParseError, parseTree } from 'jsonc-parser';
import { derived } from '../../base/derived.ts';
import type { SourceFile } from '../code/parse.ts';
import { placeOf } from '../code/places.ts';
import { ABSENT, type Fact, knownFact, unknownFact } from './fact.ts';

/** Gives the version range with which an application depends on an npm package. */
export type Dependencies = (name: string) => Fact<string>;

const treeOf = derived(({ text }: SourceFile) => {
  const errors: ParseError[] = [];
  return { top: parseTree(text, errors), errors };
});

/** `file` is the application's package.json, if it has one. */
export function dependenciesIn(file: SourceFile | undefined): Dependencies {
  if (!file) return () => ABSENT;
  const { top, errors } = treeOf(file);
  return (name) => {
    const node = ['dependencies', 'devDependencies']
      .map((list) => top && findNodeAtLocation(top, [list, name]))
      .find(Boolean);
    // The parser reads on after a mistake. What it found is there, but what it did not find may be there too.
    if (!node) return errors.length > 0 ? unknownFact('package.json is not valid JSON') : ABSENT;
    return knownFact(String(getNodeValue(node)), placeOf({ file, start: node.offset, end: node.offset + node.length }));
  };
}
