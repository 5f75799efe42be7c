// Finds out whether anything but the rules can read a piece of the source, such as a login check that shares a list of
// paths. It follows the piece outwards through the syntax tree, and then to each use of the variable that holds it.

import type { AnyNode as Node } from 'acorn';
import { changesOutside, mutatedBy, namesIn, rootOf } from '../../core/code/effects.ts';
import { nodesAround, nodesIn, programOf, type SourceFile, unwrapped } from '../../core/code/parse.ts';
import type { RobotsSource } from '../../core/generators/source.ts';
import { editableOf } from '../../core/generators/source.ts';
import { mayImport, mayUse } from './other-users.ts';

/** The functions of frameworks that only wrap a handler or its answer. */
const WRAPPERS = /^(?:NextResponse|text|send|define\w+|\w*[eE]ventHandler)$/;

/** What is known about a value on its way outwards. */
interface Course {
  /** True once the value is inside the options that a config file hands to the generator. */
  readonly isInOptions: boolean;
  /** The function whose parameter the value is. What that function returns is followed from its call. */
  readonly callee?: Node;
}

function isFunction(node: Node | null | undefined): node is Extract<Node, { params: unknown }> {
  return node !== null && node !== undefined && 'params' in node;
}

function namesDeclaredBy(node: Node): string[] {
  if (node.type === 'VariableDeclarator') return namesIn(node.id);
  const own = node.type === 'FunctionDeclaration' && node.id ? [node.id.name] : [];
  return isFunction(node) ? [...own, ...node.params.flatMap(namesIn)] : [];
}

function methodOf(callee: Node): string {
  const node = unwrapped(callee);
  return node.type === 'MemberExpression' && node.property.type === 'Identifier' ? node.property.name : '';
}

/** True for a call such as `res.write` or `context.res.status(200).send`, with which a Node handler answers. */
function sendsAnswer(callee: Node, { text }: SourceFile): boolean {
  const isOnResponse = /^(?:\w+\.)?(?:res|response)\s*\??\./.test(text.slice(callee.start, callee.end));
  return isOnResponse && /^(?:write|end|send)$/.test(methodOf(callee));
}

/** Returns the function that a file declares under this name. */
function functionNamed(file: SourceFile, name: string | undefined): Node | undefined {
  for (const node of nodesIn(programOf(file))) {
    const code = node.type === 'VariableDeclarator' && node.init ? unwrapped(node.init) : node;
    if (isFunction(code) && 'id' in node && node.id?.type === 'Identifier' && node.id.name === name) return code;
  }
  return undefined;
}

/** True if an identifier reads a variable, and is not a declaration or the name of a property. */
function isUse(node: Node, parent: Node): boolean {
  if (parent.type === 'MemberExpression') return parent.computed || parent.object === node;
  if (parent.type === 'Property') return parent.computed || parent.value === node;
  if (parent.type === 'VariableDeclarator') return parent.init === node;
  if (parent.type === 'AssignmentPattern') return parent.right === node;
  return isFunction(parent) ? parent.body === node : !/Pattern$|^RestElement$|^Import/.test(parent.type);
}

/** Each method returns the code through which others can read the value, or undefined if there is none. */
class Tracer {
  private readonly source: RobotsSource;
  private readonly file: SourceFile;
  private readonly seen = new Set<string>();

  constructor(source: RobotsSource, file: SourceFile) {
    this.source = source;
    this.file = file;
  }

  /** `path` leads from the program down to the value. */
  follow(path: readonly Node[], start: Course): Node | undefined {
    let course = start;
    for (let at = path.length - 1; at > 0; at--) {
      const [node, parent, outer] = [path[at] as Node, path[at - 1] as Node, path.slice(0, at)];
      if (this.isOptions(node, at === path.length - 1) || this.isOptions(parent, false))
        course = { ...course, isInOptions: true };
      if (parent === course.callee) return undefined;
      switch (parent.type) {
        case 'VariableDeclarator':
        case 'FunctionDeclaration':
          return this.declared(parent, outer, course);
        case 'AssignmentExpression':
          return node === parent.left ? undefined : this.assigned(parent.left, outer, course);
        case 'ForOfStatement':
          if (node !== parent.right) break;
          return (
            this.variables(nodesIn(parent.left).flatMap(namesDeclaredBy), outer, course) ??
            this.assigned(parent.left, outer, course)
          );
        case 'ExportDefaultDeclaration':
          return this.exported('default', parent, course);
        case 'ExportSpecifier':
          return this.exported('name' in parent.exported ? parent.exported.name : '', parent, course);
        case 'CallExpression':
        case 'NewExpression': {
          const reader = this.passed(node, parent, outer, course);
          if (reader) return reader;
          break;
        }
        case 'ExpressionStatement':
          // The call has been followed already, and its result goes nowhere.
          return undefined;
      }
    }
    return path[1];
  }

  private isOptions(node: Node, isEdited: boolean): boolean {
    const { optionsAt } = this.source;
    const isThere = optionsAt?.file.uri === this.file.uri && optionsAt.start === node.start;
    return isThere && (node.type === 'Property' || node.type === 'CallExpression' || isEdited);
  }

  private exported(name: string, node: Node, course: Course): Node | undefined {
    const {
      generator: { handlers },
      entry,
      editing,
    } = this.source;
    if (this.file === entry) return (handlers ? handlers.includes(name) : course.isInOptions) ? undefined : node;
    const isShared = editing?.users.some((user) => mayUse(user, this.file, name));
    return isShared || new Tracer(this.source, entry).imported(name, this.file, course) ? node : undefined;
  }

  /** Follows an export of another file from where this one imports it. */
  private imported(name: string, from: SourceFile, { isInOptions }: Course): Node | undefined {
    const program = programOf(this.file);
    const locals = program.body.flatMap((node) => {
      if (node.type !== 'ImportDeclaration') return [];
      // All that comes from a default or a namespace import is taken to be this value.
      const isIt = (each: (typeof node.specifiers)[number]): boolean =>
        each.type === 'ImportSpecifier' && name !== 'default'
          ? rootOf(each.imported) === name
          : mayImport(String(node.source.value), from);
      return node.specifiers.filter(isIt).map(({ local }) => local.name);
    });
    // The value reaches the rules in some other way, such as `require`, which is not followed.
    if (locals.length === 0) return program;
    return this.variables(locals, [program], { isInOptions });
  }

  private declared(declaration: Node & { id?: Node | null }, path: readonly Node[], course: Course): Node | undefined {
    const names = namesIn(declaration.id ?? null);
    const statement = path.at(declaration.type === 'VariableDeclarator' ? -3 : -2);
    const exports = { ExportNamedDeclaration: names, ExportDefaultDeclaration: ['default'] }[statement?.type as string];
    const reader = exports?.map((name) => this.exported(name, declaration, course)).find(Boolean);
    return reader ?? this.variables(names, path.slice(0, -1), course);
  }

  private assigned(target: Node, path: readonly Node[], course: Course): Node | undefined {
    const root = rootOf(target);
    if (root === 'module' || root === 'exports') return this.exported('default', target, course);
    const names = root === undefined ? namesIn(target) : [root];
    const all = nodesIn(path[0] as Node);
    const isOurs = (name: string): boolean => all.some((node) => namesDeclaredBy(node).includes(name));
    if (!names.every(isOurs) || (names.length === 0 && target.type !== 'VariableDeclaration')) return target;
    const declarations = all.filter(
      (node) => node.type === 'VariableDeclarator' && namesIn(node.id).some((name) => names.includes(name)),
    );
    const pathTo = ({ start, end }: Node): Node[] => {
      const around = nodesAround(this.file, start, end);
      return around.slice(0, around.findLastIndex(({ type }) => type === 'VariableDeclarator') + 1);
    };
    return (
      declarations.map((node) => this.declared(node, pathTo(node), course)).find(Boolean) ??
      this.variables(names, path, course)
    );
  }

  /** Follows every use of these variables, as they are seen from the end of `path`. */
  private variables(names: readonly string[], path: readonly Node[], course: Course): Node | undefined {
    for (const name of names) {
      const declares = (node: Node): boolean => nodesIn(node).some((each) => namesDeclaredBy(each).includes(name));
      const scope = path.findLast((node) => isFunction(node) && declares(node)) ?? (path[0] as Node);
      const key = `${name} ${scope.start} ${course.isInOptions} ${course.callee?.start}`;
      if (this.seen.has(key)) continue;
      this.seen.add(key);
      for (const node of nodesIn(scope).filter((each) => each.type === 'Identifier' && each.name === name)) {
        const around = nodesAround(this.file, node.start, node.end);
        const reader = isUse(around.at(-1) as Node, around.at(-2) as Node) && this.follow(around, course);
        if (reader) return reader;
      }
    }
    return undefined;
  }

  /** Follows a value into a call. The caller goes on to follow the call's result. */
  private passed(
    value: Node,
    call: Node & { callee: Node; arguments: Node[] },
    path: readonly Node[],
    course: Course,
  ): Node | undefined {
    const { trace } = this.source;
    const codeOf = (node: Node): Node | undefined =>
      node.type === 'Identifier' ? functionNamed(this.file, node.name) : unwrapped(node);
    const intoParameters = (code: Node | undefined): Node | undefined =>
      isFunction(code)
        ? this.variables(code.params.flatMap(namesIn), [...path, code], { ...course, callee: code })
        : undefined;
    // A method such as `map` hands the list's items to its callback.
    if (value === call.callee) return call.arguments.map((each) => intoParameters(codeOf(each))).find(Boolean);
    if (sendsAnswer(call.callee, this.file)) return undefined;
    const container = mutatedBy(call);
    if (container) return this.assigned(container, path, course);
    const [name = '', own] = [rootOf(call.callee), codeOf(call.callee)];
    if (isFunction(own)) return intoParameters(own);
    // What the callback of a method such as `map` returns only goes into the method's result.
    if (isFunction(value) && /^(?:map|flatMap|forEach|filter|reduce)$/.test(methodOf(call.callee))) return undefined;
    const isImported = nodesIn(programOf(this.file)).some(
      (node) => 'local' in node && node.type.startsWith('Import') && rootOf(node.local) === name,
    );
    const isDiscarded = path.at(-2)?.type === 'ExpressionStatement' && name !== 'console' && !isFunction(value);
    if (!isImported || WRAPPERS.test(name) || course.isInOptions) return isDiscarded ? call : undefined;
    const helper = [...trace.files].map((file) => functionNamed(file, name)).find(Boolean);
    return helper && !changesOutside(helper) ? undefined : call;
  }
}

/** Returns the offset of code through which anything but the rules can read this range of the source, if there is any. */
export function otherReaderOf(
  source: RobotsSource,
  { start, end }: { start: number; end: number },
): number | undefined {
  // An insertion at the edge of a value belongs to the list or object around that value.
  const path = nodesAround(editableOf(source), start, end).filter(
    (node, at) => at === 0 || start < end || node.type === 'TemplateElement' || (node.start < start && end < node.end),
  );
  return new Tracer(source, editableOf(source)).follow(path, { isInOptions: false })?.start;
}
