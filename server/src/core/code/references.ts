// Finds, from the syntax alone, the outer variables that a piece of code uses, and how it uses them.

import type { AnyNode as Node } from 'acorn';
import { derived } from '../../base/derived.ts';
import { assignedBy, namesIn, rootOf } from './effects.ts';
import { childrenOf, isWrapper } from './parse.ts';

export interface Reference {
  readonly name: string;
  /** The properties that follow the name, as in `config.rules`. Undefined stands for any property. */
  readonly keys: readonly (string | undefined)[];
  /** What happens to the value at the end of that path. One that is `kept` is stored, returned or passed on. */
  readonly use: 'read' | 'assigned' | 'called' | 'kept';
}

const READER = /^(?:(?:Binary|Unary|Member)Expression|TemplateLiteral|(?:If|While|Switch|Expression|ForIn)Statement)$/;
const READING_GLOBAL = /^(?:console|JSON|Array|Set|Map|String|structuredClone)$/;
const TYPE_ONLY = /^TS(?:Type(?!Assertion)|Interface|Declare|ExpressionWithTypeArguments|\w+(?:Type|Keyword)$)/;

function isFunction({ type }: Node): boolean {
  return /^(?:Arrow)?Function(?:Expression|Declaration)$/.test(type);
}

export function withoutExport(node: Node): Node {
  const isExport = node.type === 'ExportNamedDeclaration' || node.type === 'ExportDefaultDeclaration';
  return (isExport && node.declaration) || node;
}

/** The names that a statement declares in its own block. */
export function namesDeclaredBy(statement: Node): string[] {
  const node = withoutExport(statement);
  if (node.type === 'VariableDeclaration') return node.declarations.flatMap(({ id }) => namesIn(id));
  const isNamed = /^(?:Function|Class|TSEnum|TSModule|TSImportEquals)Declaration$/.test(node.type);
  return isNamed && 'id' in node ? namesIn(node.id ?? null) : [];
}

export function isVar(node: Node): boolean {
  return node.type === 'VariableDeclaration' && node.kind === 'var';
}

/** The names that `var` declares in a function's or a module's code, in whatever block. */
export const varNamesIn = derived((root: Node): string[] => {
  const nodes = [root];
  for (const node of nodes) for (const child of childrenOf(node)) if (!isFunction(child)) nodes.push(child);
  return nodes.filter(isVar).flatMap(namesDeclaredBy);
});

/** The names that are visible only inside this node. */
function ownNamesOf(node: Node): string[] {
  const lexical = (statements: readonly (Node | null | undefined)[]): string[] =>
    statements.flatMap((each) => (each && !isVar(each) ? namesDeclaredBy(each) : []));
  if (isFunction(node) && 'params' in node) {
    const own = node.type === 'ArrowFunctionExpression' ? [] : ['this', 'arguments', ...namesIn(node.id ?? null)];
    return [...own, ...node.params.flatMap(namesIn), ...varNamesIn(node)];
  }
  if (node.type === 'BlockStatement' || node.type === 'StaticBlock') return lexical(node.body);
  if (node.type === 'SwitchStatement') return lexical(node.cases.flatMap(({ consequent }) => consequent));
  if (node.type === 'ForStatement') return lexical([node.init]);
  if (node.type === 'ForOfStatement' || node.type === 'ForInStatement') return lexical([node.left]);
  return node.type === 'CatchClause' ? namesIn(node.param ?? null) : [];
}

function isAssigned(node: Node, parent: Node, grandparent: Node | undefined): boolean {
  if (/^(?:AssignmentPattern|For(?:Of|In)Statement)$/.test(parent.type))
    return 'left' in parent && parent.left === node;
  if (parent.type === 'Property') return grandparent?.type === 'ObjectPattern' && parent.value === node;
  if (parent.type === 'VariableDeclarator') return parent.id === node;
  return parent.type === 'ArrayPattern' || parent.type === 'RestElement' || assignedBy(parent) === node;
}

/** True if the parent only takes the value's parts, as a spread does, and keeps no hold on the value itself. */
function takesParts(parent: Node): boolean {
  if (parent.type === 'VariableDeclarator') return parent.id.type !== 'Identifier';
  if (parent.type !== 'CallExpression' && parent.type !== 'NewExpression')
    return parent.type === 'SpreadElement' || parent.type === 'ForOfStatement';
  const { callee } = parent;
  const method = callee.type === 'MemberExpression' && callee.property.type === 'Identifier' && callee.property.name;
  const root = rootOf(callee) ?? '';
  return READING_GLOBAL.test(root) || (root === 'Object' && /^(?:keys|values|entries)$/.test(method || ''));
}

/** `around` has the nodes that contain the name, the innermost last. */
function referenceAt(name: string, start: Node, around: readonly Node[]): Reference {
  const keys: (string | undefined)[] = [];
  let [node, depth] = [start, around.length - 1];
  for (let parent = around[depth]; parent; parent = around[--depth]) {
    if (parent.type === 'MemberExpression' && parent.object === node)
      keys.push(!parent.computed && parent.property.type === 'Identifier' ? parent.property.name : undefined);
    else if (!isWrapper(parent)) break;
    node = parent;
  }
  const parent = around[depth];
  if (!parent) return { name, keys, use: 'kept' };
  if (isAssigned(node, parent, around[depth - 1])) return { name, keys, use: 'assigned' };
  if ('callee' in parent && parent.callee === node) return { name, keys, use: 'called' };
  if (READER.test(parent.type) || ('test' in parent && parent.test === node)) return { name, keys, use: 'read' };
  return { name, keys: takesParts(parent) ? [...keys, undefined] : keys, use: 'kept' };
}

function isLabel(node: Node, parent: Node | undefined): boolean {
  if (!parent || ('computed' in parent && parent.computed) || ('value' in parent && parent.value === node))
    return false;
  return ['key', 'property', 'label', 'exported'].some((field) => Reflect.get(parent, field) === node);
}

export const referencesIn = derived((root: Node): Reference[] => {
  const found = new Map<string, Reference>();
  const around: Node[] = [];
  const visit = (node: Node, outer: readonly ReadonlySet<string>[]): void => {
    if (TYPE_ONLY.test(node.type) || node.type === 'ImportDeclaration') return;
    const name =
      node.type === 'ThisExpression' ? 'this' : /^(?:JSX)?Identifier$/.test(node.type) && 'name' in node && node.name;
    if (typeof name === 'string') {
      if (outer.some((names) => names.has(name)) || isLabel(node, around.at(-1))) return;
      const reference = referenceAt(name, node, around);
      found.set(JSON.stringify(reference), reference);
      return;
    }
    const own = ownNamesOf(node);
    const inner = own.length > 0 ? [...outer, new Set(own)] : outer;
    around.push(node);
    for (const child of childrenOf(node)) visit(child, inner);
    around.pop();
  };
  visit(root, []);
  return [...found.values()];
});
