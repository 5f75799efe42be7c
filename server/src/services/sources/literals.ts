// Finds the string or the list in the code that a generated line takes its value from.

import type { AnyNode, ArrayExpression } from 'acorn';
import type { SourceFile } from '../../core/code/parse.ts';
import { nodesAround, nodesIn, programOf, unwrapped } from '../../core/code/parse.ts';
import { originOfRange } from '../../core/generators/origins.ts';
import { editableOf, type RobotsSource } from '../../core/generators/source.ts';
import { rangeOf } from '../../core/syntax/edits.ts';
import type { Line } from '../../core/syntax/file.ts';

/** A string that spells out a line's whole value, and the list that it is an item of. */
export interface Written {
  readonly item: AnyNode;
  readonly list: ArrayExpression | undefined;
}

export function writtenValueOf(source: RobotsSource, line: Line): Written | undefined {
  const origin = originOfRange(source, rangeOf(line, line.value));
  if (origin?.file !== editableOf(source)) return undefined;
  const nodes = nodesAround(origin.file, origin.start, origin.end);
  const at = nodes.findLastIndex(({ type }) => type === 'Literal' || type === 'TemplateLiteral');
  const [item, parent] = [nodes[at], nodes[at - 1]];
  const isWhole = item && origin.file.text.slice(item.start + 1, item.end - 1) === line.value.text;
  return isWhole ? { item, list: parent?.type === 'ArrayExpression' ? parent : undefined } : undefined;
}

/** The expressions that an option's value may come from: the arms of a condition, and what a constant is set to. */
export function alternativesOf(file: SourceFile, wrapped: AnyNode, depth = 0): AnyNode[] {
  const node = unwrapped(wrapped);
  const inner = (each: AnyNode): AnyNode[] => (depth < 8 ? alternativesOf(file, each, depth + 1) : []);
  if (node.type === 'ConditionalExpression') return [...inner(node.consequent), ...inner(node.alternate)];
  if (node.type !== 'Identifier') return [node];
  const declared = nodesIn(programOf(file)).find(
    (each) => each.type === 'VariableDeclarator' && each.id.type === 'Identifier' && each.id.name === node.name,
  );
  return declared?.type === 'VariableDeclarator' && declared.init ? inner(declared.init) : [node];
}

/** True for `[]`, `''`, `null` and `undefined`. */
export function isNothing(node: AnyNode): boolean {
  if (node.type === 'ArrayExpression') return node.elements.length === 0;
  return node.type === 'Literal' ? !node.value : node.type === 'Identifier' && node.name === 'undefined';
}
