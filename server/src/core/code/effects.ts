// Finds what a piece of code may change, from its syntax alone.

import type { AnyNode as Node } from 'acorn';
import { nodesIn, unwrapped } from './parse.ts';

/** The methods that change the array, Set or Map that they are called on. */
const CHANGING_METHOD = /^(?:push|unshift|pop|shift|splice|sort|reverse|fill|add|set|delete|clear)$/;

/** The variable that a path such as `config.rules[0]` starts from. Undefined for any other expression. */
export function rootOf(wrapped: Node): string | undefined {
  const node = unwrapped(wrapped);
  return node.type === 'MemberExpression' ? rootOf(node.object) : node.type === 'Identifier' ? node.name : undefined;
}

/** The names that a declaration's or a parameter's pattern declares. */
export function namesIn(pattern: Node | null): string[] {
  if (pattern?.type === 'Identifier') return [pattern.name];
  if (pattern?.type === 'ObjectPattern')
    return pattern.properties.flatMap((each) => namesIn(each.type === 'Property' ? each.value : each));
  if (pattern?.type === 'ArrayPattern') return pattern.elements.flatMap(namesIn);
  if (pattern?.type === 'AssignmentPattern') return namesIn(pattern.left);
  return pattern?.type === 'RestElement' ? namesIn(pattern.argument) : [];
}

/** What this node gives a new value to, such as `a.b` in `a.b = 1`. */
export function assignedBy(node: Node): Node | undefined {
  if (node.type === 'AssignmentExpression') return node.left;
  const isDelete = node.type === 'UnaryExpression' && node.operator === 'delete';
  return isDelete || node.type === 'UpdateExpression' ? node.argument : undefined;
}

/** The list or object that this node changes in place, such as `paths` in `paths.push(path)`. */
export function mutatedBy(node: Node): Node | undefined {
  const callee = node.type === 'CallExpression' ? unwrapped(node.callee) : undefined;
  if (node.type !== 'CallExpression' || callee?.type !== 'MemberExpression') return undefined;
  const method = callee.property.type === 'Identifier' ? callee.property.name : '';
  if (method === 'assign' && rootOf(callee) === 'Object') return node.arguments[0];
  return CHANGING_METHOD.test(method) ? callee.object : undefined;
}

/** True if this code may itself change something that it did not declare. */
export function changesOutside(code: Node): boolean {
  const nodes = nodesIn(code);
  const own = new Set(nodes.flatMap((node) => (node.type === 'VariableDeclarator' ? namesIn(node.id) : [])));
  return nodes.some((node) => {
    const target = assignedBy(node) ?? mutatedBy(node);
    const root = target && rootOf(target);
    return root !== undefined && !own.has(root);
  });
}
