import { joinUri } from '../../base/uris.ts';
import { shorten } from '../../base/words.ts';
import { configIn } from '../code/config.ts';
import { asGiven } from '../code/globals.ts';
import { findModule, modulesIn, type ProjectFolders } from '../code/imports.ts';
import { Modules } from '../code/modules.ts';
import { OverBudget } from '../code/over-budget.ts';
import { type SourceFile, SyntaxFault } from '../code/parse.ts';
import { Run, Trace } from '../code/run.ts';
import { firstLineOf, type Origin, Text } from '../code/text.ts';
import { Dict, Thrown, Unknown, type Value } from '../code/values.ts';
import type { Generator, Remark } from './generator.ts';
import { keyOf, optionAt } from './options.ts';

const SYNONYMS: Readonly<Record<string, readonly string[]>> = {
  rules: ['policies', 'policy', 'groups'],
  policy: ['policies', 'rules', 'groups'],
  policies: ['policy', 'rules', 'groups'],
};

function optionMeant(name: string, known: readonly string[]): string | undefined {
  const stem = (word: string): string =>
    word
      .toLowerCase()
      .replace(/[-_]|s$/g, '')
      .replace(/(.)\1/g, '$1');
  return known.find((option) => stem(option) === stem(name) || SYNONYMS[name]?.includes(option));
}

/** What a generator works with, during one run through a source. */
export class Build {
  readonly run: Run;
  readonly entry: SourceFile;
  readonly remarks: Remark[] = [];
  /** Where the list of groups is named or, if there is no list, the object or call to which one could be added. */
  groupsAt: Origin | undefined;
  /** The option that must first be added at `groupsAt`, to contain the list. */
  groupsWithin: string | undefined;
  /** Where a config file hands over the generator's options or, if it has none, the object that could take them. */
  optionsAt: Origin | undefined;
  /** The project folder whose robots.txt each build overwrites. */
  overwrites: string | undefined;
  private readonly generator: Generator;
  private readonly folders: ProjectFolders;
  private readonly modules: Modules;

  constructor(run: Run, generator: Generator, entry: SourceFile, folders: ProjectFolders) {
    this.run = run;
    this.generator = generator;
    this.entry = entry;
    this.folders = folders;
    this.modules = new Modules(run, folders);
    this.provide({ defineConfig: asGiven, defineNuxtConfig: asGiven });
    this.provideMeta({});
  }

  get exports(): Dict {
    return this.modules.exportsOf(this.entry);
  }

  /** Adds to what the framework offers without an import, or from its packages. */
  provide(values: Readonly<Record<string, Value>>): void {
    for (const [name, value] of Object.entries(values)) this.run.provided.set(name, value);
  }

  /** Sets `import.meta.env`. Its values are evaluated only if the code reads them. */
  provideMeta(added: Readonly<Record<string, () => Value>>): void {
    const { run } = this;
    const isProduction = (): boolean => run.equals(run.variable('NODE_ENV'), Text.of('production')) === true;
    const env = run.variables();
    const all = { PROD: isProduction, DEV: () => !isProduction(), MODE: () => run.variable('NODE_ENV'), ...added };
    for (const [name, read] of Object.entries(all)) env.properties.set(name, { read });
    const meta = Dict.partly('import.meta', { env });
    meta.properties.set('dev', { read: all.DEV });
    this.provide({ 'import.meta': meta });
  }

  /** Returns the first file that exists, given paths relative to the application's folder. */
  file(...paths: string[]): SourceFile | undefined {
    return this.run.snapshot.first(...paths.map((path) => joinUri(this.folders.root, path)));
  }

  /** Returns the code file at a path in the application. The path may lack the extension, or name a folder's index. */
  codeAt(path: string): SourceFile | undefined {
    return findModule(joinUri(this.folders.root, path), this.run.snapshot);
  }

  /** Returns the code files that a framework loads from one of the application's folders. */
  codeIn(folder: string): SourceFile[] {
    return modulesIn(joinUri(this.folders.root, folder), this.run.snapshot);
  }

  /** Returns the config that a file exports, given its path without the extension. */
  config(path: string): Value {
    const file = this.codeAt(path);
    return file && configIn(this.modules.exportsOf(file), this.run);
  }

  /**
   * Reads a config that only a check needs. This uses a separate run, so a config that is hard to read affects nothing
   * else. Returns undefined if the result depends on an unknown condition.
   */
  private aside(read: (build: Build) => Value): Value {
    const run = new Run(this.run.snapshot, this.run.environment, new Trace(), []);
    try {
      const value = read(new Build(run, this.generator, this.entry, this.folders));
      return run.firstCondition ? undefined : value;
    } catch (error) {
      if (error instanceof Thrown || error instanceof SyntaxFault || error instanceof OverBudget) return undefined;
      throw error;
    }
  }

  /**
   * Records which options object lists the groups. If there is no such object yet, it would be added as `outer[name]`.
   */
  takesGroupsFrom(options: Value, outer?: Value, name?: string): void {
    const home = outer instanceof Dict || outer instanceof Unknown ? outer.origin : undefined;
    this.groupsAt = options === undefined ? home : keyOf(options, this.generator.groups?.option ?? '');
    this.optionsAt = (name && keyOf(outer, name)) || home;
    this.groupsWithin = options === undefined ? name : undefined;
  }

  remark(code: Remark['code'], origin: Origin | undefined, message: string, meant?: string): void {
    this.remarks.push({ code, origin, message, meant });
  }

  /** Adds a remark for each property of `options` that the generator does not read. */
  expectOnly(options: Value, known: readonly string[]): void {
    for (const name of options instanceof Dict ? options.properties.keys() : []) {
      if (known.includes(name)) continue;
      const meant = optionMeant(name, known);
      const advice = meant ? `The option is called ${meant}.` : `It reads only ${known.join(', ')} here.`;
      const message = `${this.generator.name} ignores "${shorten(name, 40)}", so it has no effect on robots.txt. ${advice}`;
      this.remark('ignored-option', keyOf(options, name), message, meant);
    }
  }

  /**
   * Adds a remark if another file also provides `/robots.txt`. `outcome` is a sentence that says which one is served.
   */
  competesWith(paths: readonly string[], outcome: string): void {
    const file = this.file(...paths);
    if (!file) return;
    const [rival, own] = [file, this.entry].map(({ uri }) =>
      decodeURIComponent(uri.slice(this.folders.root.length + 1)),
    );
    const message = `${rival} and ${own} both provide /robots.txt. ${outcome} Keep one of them, and delete the other.`;
    for (const each of [this.entry, file]) this.remark('competing-source', firstLineOf(each), message);
  }

  /** Adds a remark if a config file sets a base path, which moves robots.txt away from the root. */
  expectNoBase(config: string, option: string): void {
    const base = this.aside((build) => optionAt(build.config(config), option));
    const path = base instanceof Text && base.isKnown ? base.value.replace(/^\.?\/|\/$/g, '') : '';
    if (path === '' || !(base instanceof Text)) return;
    const message = `With this base path the file is served at /${shorten(path, 60)}/robots.txt, where crawlers never look. Put its rules in the robots.txt at the root of the host.`;
    this.remark('below-base-path', base.origin, message);
  }
}
