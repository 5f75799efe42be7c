import type * as acorn from 'acorn';
import { derived } from '../../base/derived.ts';
import { assignedBy, changesOutside, namesIn, rootOf } from './effects.ts';
import { bind, evaluate, execute } from './evaluate.ts';
import { type ProjectFolders, resolveImport } from './imports.ts';
import { nodesIn, programOf, type SourceFile } from './parse.ts';
import type { Run } from './run.ts';
import { lazily, Scope } from './scope.ts';
import { Dict, propertyOf, Thrown, textOf, Unknown, unlessThrown, type Value } from './values.ts';

type Node = acorn.AnyNode;

function nameOf(node: acorn.Identifier | acorn.Literal): string {
  return node.type === 'Identifier' ? node.name : String(node.value);
}

/** Declares a statement's names without evaluating anything, and returns the names. */
function declare(node: Node, scope: Scope): string[] {
  if (node.type === 'VariableDeclaration') {
    return node.declarations.flatMap(({ id, init }) => {
      const all = lazily(() => {
        const values = new Dict();
        bind(id, init ? evaluate(init, scope) : undefined, scope, (name, value) => values.set(name, value));
        return values;
      });
      for (const name of namesIn(id)) scope.declare(name, () => propertyOf(all(), name));
      return namesIn(id);
    });
  }
  const id = 'id' in node && node.id?.type === 'Identifier' ? node.id.name : undefined;
  if (!id || !/^(?:Function|Class|TSEnum)Declaration$/.test(node.type)) return [];
  scope.declare(
    id,
    lazily(() => evaluate(node, scope)),
  );
  return [id];
}

/**
 * True if the statement may have side effects. A check such as `if (!process.env.KEY) throw …` has none, so it is
 * skipped.
 */
function mayChangeSomething(statement: Node, { text }: SourceFile): boolean {
  const changes = (node: Node): boolean =>
    assignedBy(node) !== undefined || (node.type === 'CallExpression' && !text.startsWith('console.', node.start));
  const makesInstance = statement.type === 'ExpressionStatement' && statement.expression.type === 'NewExpression';
  return makesInstance || (statement.type.endsWith('Statement') && nodesIn(statement).some(changes));
}

function withoutExport(node: Node): Node {
  return (node.type === 'ExportNamedDeclaration' && node.declaration) || node;
}

function declaratorsIn(statement: Node): acorn.VariableDeclarator[] {
  return statement.type === 'VariableDeclaration' ? statement.declarations : [];
}

function isFunctionOrClass({ type }: Node): boolean {
  return /Function|^Class/.test(type);
}

/**
 * The statements at the top of a module that must be evaluated at once, and in order, because they have side effects.
 * That includes a declaration such as `const count = addPaths()`. All others are evaluated only if they are needed.
 */
const eagerStatements = derived((file: SourceFile): Node[] => {
  const body = programOf(file).body.map(withoutExport);
  const functions = new Map<string, Node>();
  for (const node of [...body, ...body.flatMap(declaratorsIn)]) {
    const code = node.type === 'VariableDeclarator' ? node.init : node;
    if (code && isFunctionOrClass(code) && 'id' in node && node.id?.type === 'Identifier')
      functions.set(node.id.name, code);
  }
  const hasEffect = ({ init }: acorn.VariableDeclarator): boolean =>
    Boolean(init && !isFunctionOrClass(init) && changesOutside(init, functions));
  const isBareImport = (node: Node): boolean => node.type === 'ImportDeclaration' && node.specifiers.length === 0;
  return body.filter(
    (node) => mayChangeSomething(node, file) || declaratorsIn(node).some(hasEffect) || isBareImport(node),
  );
});

/**
 * Returns the earlier variables that are computed from something this statement may change. They cannot be evaluated
 * lazily, because they must get the value from before the change.
 */
function namesReadBefore(statement: Node, body: readonly Node[]): string[] {
  const targetOf = (node: Node): Node | undefined =>
    node.type === 'CallExpression' && node.callee.type === 'MemberExpression' ? node.callee : assignedBy(node);
  const changed = new Set(
    nodesIn(statement)
      .flatMap((node) => targetOf(node) ?? [])
      .map(rootOf),
  );
  const earlier = body.filter(({ end }) => end <= statement.start).map(withoutExport);
  const usesChanged = (init: Node): boolean =>
    nodesIn(init).some((node) => node.type === 'Identifier' && changed.has(node.name));
  return earlier.flatMap(declaratorsIn).flatMap(({ id, init }) => (init && usesChanged(init) ? namesIn(id) : []));
}

const FEW_IMPORTS = 8;
const STEPS_PER_STAR = 5;

const specifiersIn = derived((file: SourceFile) =>
  programOf(file).body.flatMap((node) =>
    'source' in node && node.source?.type === 'Literal' ? String(node.source.value) : [],
  ),
);

/** Reads the modules of one project, in one run. */
export class Modules {
  private readonly run: Run;
  private readonly folders: ProjectFolders;

  constructor(run: Run, folders: ProjectFolders) {
    this.run = run;
    this.folders = folders;
  }

  /** Returns a file's exports. Each export is evaluated only when it is read. */
  exportsOf(file: SourceFile): Dict {
    const known = this.run.modules.get(file.uri);
    if (known) return known;
    this.run.trace.files.add(file);
    const { body } = programOf(file);
    const exports = new Dict();
    this.run.modules.set(file.uri, exports);
    const scope = new Scope(this.run, file);
    const commonJs = new Dict({ exports: new Dict() });
    scope.declare('module', () => commonJs);
    scope.declare('exports', () => commonJs.get('exports'));
    scope.declare('require', () => (specifier) => this.required(textOf(specifier).value, file));
    this.loadImports(file);
    for (const node of body) this.link(node, scope, exports);
    this.linkStars(file, exports);
    for (const node of eagerStatements(file)) {
      try {
        this.run.spend(body.length);
        for (const name of namesReadBefore(node, body)) scope.find(name)?.();
        this.runEarly(node, scope);
      } catch (error) {
        // A statement that throws is skipped, because it may be unrelated to the part that is needed.
        if (!(error instanceof Thrown)) throw error;
      }
    }
    if (!body.some(({ type }) => type.startsWith('Export'))) exports.set('default', commonJs.get('exports'));
    if (
      exports.properties.size === 1 &&
      !exports.others &&
      (file.uri.endsWith('.json') || !body.some(({ type }) => type.startsWith('Export')))
    )
      exports.others = (name) => propertyOf(exports.get('default'), name);
    return exports;
  }

  /** Evaluation starts again for each round of loading. So a file with many imports has them all loaded in one round. */
  private loadImports(file: SourceFile): void {
    const { snapshot } = this.run;
    const specifiers = specifiersIn(file);
    this.run.spend(specifiers.length);
    if (specifiers.length > FEW_IMPORTS)
      snapshot.together(specifiers.map((specifier) => () => resolveImport(specifier, file, this.folders, snapshot)));
  }

  private linkStars(file: SourceFile, exports: Dict): void {
    const stars = programOf(file).body.flatMap((node) =>
      node.type === 'ExportAllDeclaration' && !node.exported ? String(node.source.value) : [],
    );
    if (stars.length === 0) return;
    exports.others = (name) => {
      let found: Value;
      for (const specifier of stars) {
        this.run.spend(STEPS_PER_STAR);
        found = this.imported(specifier, file).get(name) ?? found;
        // A package may have any export, so a later module can still be the one that has it.
        if (found !== undefined && !(found instanceof Unknown)) break;
      }
      return found;
    };
  }

  private runEarly(node: Node, scope: Scope): void {
    if (node.type === 'ImportDeclaration') unlessThrown(() => this.imported(String(node.source.value), scope.file));
    else if (node.type !== 'VariableDeclaration') execute(node, scope);
    else for (const name of node.declarations.flatMap(({ id }) => namesIn(id))) scope.find(name)?.();
  }

  private required(specifier: string, from: SourceFile): Value {
    const exports = this.imported(specifier, from);
    const isCommonJs = exports.others && exports.properties.size === 1 && exports.properties.has('default');
    return isCommonJs ? exports.get('default') : exports;
  }

  private imported(specifier: string, from: SourceFile): Dict {
    const { run } = this;
    const provided = run.provided.get(`import ${specifier}`);
    if (provided instanceof Dict) return provided;
    const file = resolveImport(specifier, from, this.folders, run.snapshot);
    if (file) return this.exportsOf(file);
    const unknown = (name: string): Unknown => Object.assign(new Unknown(name, run.place), { package: specifier });
    const exports = new Dict({ default: unknown(specifier) });
    exports.others = (name) => (run.provided.properties.has(name) ? run.provided.get(name) : unknown(name));
    return exports;
  }

  private link(node: Node, scope: Scope, exports: Dict): void {
    const from = (source: acorn.Literal): Dict => this.imported(String(source.value), scope.file);
    const taken = (source: acorn.Literal, name: string | undefined): (() => Value) =>
      lazily(() => (name === undefined ? from(source) : from(source).get(name)));
    const local = (name: string) => (): Value => scope.find(name)?.();
    if (node.type === 'ImportDeclaration') {
      for (const each of node.specifiers) {
        const name =
          each.type === 'ImportSpecifier'
            ? nameOf(each.imported)
            : each.type === 'ImportDefaultSpecifier'
              ? 'default'
              : undefined;
        scope.declare(each.local.name, taken(node.source, name));
      }
    } else if (node.type === 'ExportDefaultDeclaration') {
      const [name] = declare(node.declaration, scope);
      exports.properties.set('default', { read: name ? local(name) : lazily(() => evaluate(node.declaration, scope)) });
    } else if (node.type === 'ExportNamedDeclaration') {
      for (const name of node.declaration ? declare(node.declaration, scope) : [])
        exports.properties.set(name, { read: local(name) });
      for (const each of node.specifiers) {
        const name = nameOf(each.local);
        exports.properties.set(nameOf(each.exported), { read: node.source ? taken(node.source, name) : local(name) });
      }
    } else if (node.type === 'ExportAllDeclaration' && node.exported) {
      exports.properties.set(nameOf(node.exported), { read: taken(node.source, undefined) });
    } else declare(node, scope);
  }
}
