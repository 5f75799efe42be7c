import { entry } from '../../base/collections.ts';
import { joinUri, nameOfUri } from '../../base/uris.ts';
import type { Config, Opener } from '../../core/code/config.ts';
import { type Environment, environmentFor } from '../../core/code/environment.ts';
import type { Exploration } from '../../core/code/explore.ts';
import { findModule } from '../../core/code/imports.ts';
import type { SourceFile } from '../../core/code/parse.ts';
import { type Edits, FILE_BYTE_LIMIT } from '../../core/code/snapshot.ts';
import { generatorFor } from '../../core/frameworks/readers.ts';
import type { ProjectTop, UsedFramework } from '../../core/frameworks/recognise.ts';
import type { RobotsSource } from '../../core/generators/source.ts';
import type { SiteIndexing } from '../../core/indexing/site-indexing.ts';
import { ABSENT, asFarAsKnown, type Fact } from '../../core/project/fact.ts';
import type { Project } from '../../core/project/project.ts';
import { ProjectTree } from '../../core/project/tree.ts';
import type { Version } from '../../core/project/versions.ts';
import { type KnownSite, UNKNOWN_SITE } from '../../core/routes/known-site.ts';
import type { App } from '../../core/routes/route-reader.ts';
import type { Serving } from '../../core/serving/serving.ts';
import { type RobotsFile, readRobots } from '../../core/syntax/file.ts';
import type { Files } from '../../io/interfaces.ts';
import { findSite, unreadSite } from '../discovery/index.ts';
import { candidatesIn, type SourceCandidate } from './candidates.ts';

export interface ApplicationParts extends Exploration {
  readonly top: ProjectTop;
  readonly framework: Fact<UsedFramework>;
  readonly projectOf: (uri: string) => Promise<Project>;
  /** False for a folder that shows no sign of being a site, such as a folder of downloads. */
  readonly isSite: boolean;
  readonly files: Files;
  readonly signal: AbortSignal | undefined;
}

/** One application in one view of the files. Each question is worked out when it is first asked, and only once. */
export class Application implements App {
  readonly root: string;
  readonly framework: Fact<UsedFramework>;
  readonly isSite: boolean;
  readonly dependencies: App['dependencies'];
  readonly tree: ProjectTree;
  private readonly parts: ApplicationParts;
  /** Shared with the views that have unsaved edits, because an edit seldom touches a config. By opener, then by URI. */
  private readonly configs: Map<unknown, Map<string, Promise<Config | undefined>>>;
  private readonly sources = new Map<string, Promise<RobotsSource | undefined>>();
  private found: Promise<SourceCandidate[]> | undefined;
  private served: Promise<Serving> | undefined;
  private indexed: Promise<SiteIndexing> | undefined;
  private known: Promise<KnownSite> | undefined;

  constructor(parts: ApplicationParts, configs: Application['configs'] = new Map()) {
    this.parts = parts;
    this.configs = configs;
    this.root = parts.top.root;
    this.framework = parts.framework;
    this.isSite = parts.isSite;
    this.dependencies = parts.top.dependencies;
    this.tree = new ProjectTree(this.root, parts.files, parts.signal);
  }

  /** The folder whose files are served unchanged. Without a framework, that is the application's own folder. */
  get staticFolder(): string {
    return asFarAsKnown(this.framework)?.staticFolder ?? '';
  }

  get files(): Files {
    return this.parts.files;
  }

  withEdits(edits: Edits): Application {
    return new Application({ ...this.parts, snapshot: this.parts.snapshot.withEdits(edits) }, this.configs);
  }

  /** The same application in another build. `given` is a stage such as `preview`, `NAME=VALUE`, or variables. */
  inEnvironment(given: string | Environment['values']): Application {
    const environment = environmentFor(this.parts.environment, given);
    return environment === this.parts.environment ? this : new Application({ ...this.parts, environment });
  }

  /** What a robots.txt, a template or a source of this application gives crawlers. */
  async robotsAt(uri: string): Promise<RobotsFile> {
    const candidate = (await this.candidates()).find((each) => each.uri === uri);
    const written = (await this.file(uri)) ?? { uri, text: '' };
    const plain = candidate ? undefined : readRobots(written.text, { name: nameOfUri(uri) });
    const source = candidate ? await this.render(candidate) : plain?.isTemplate && (await this.renderTemplate(written));
    return (source || undefined)?.file ?? plain ?? readRobots('');
  }

  /** The files at the places where a framework looks for the source of a robots.txt. */
  candidates(): Promise<SourceCandidate[]> {
    this.found ??= candidatesIn(this.parts.top, this.parts.snapshot);
    return this.found;
  }

  /** What crawlers get at /robots.txt. This walks through the application's folders. */
  serving(): Promise<Serving> {
    this.served ??= import('./serving-app.ts').then(({ readServing }) => readServing(this, this.parts));
    return this.served;
  }

  /** What `robotsmith.json` says about one of the application's files. */
  project(uri: string): Promise<Project> {
    return this.parts.projectOf(uri);
  }

  file(uri: string): Promise<SourceFile | undefined> {
    return this.parts.snapshot.file(uri);
  }

  fileAt(path: string): Promise<SourceFile | undefined> {
    return this.file(joinUri(this.root, path));
  }

  bytesOf(uri: string): Promise<Uint8Array | undefined> {
    return this.parts.files.read(uri, FILE_BYTE_LIMIT);
  }

  /** What a source makes in production. Undefined if its file does not exist or cannot be read. */
  render({ uri, framework, place }: SourceCandidate): Promise<RobotsSource | undefined> {
    return entry(this.sources, uri, async () => {
      const { folders, snapshot, environment } = this.parts;
      const file = await this.file(uri);
      if (!file) return undefined;
      const [{ renderSource }, generator] = await Promise.all([
        import('../../core/generators/source.ts'),
        generatorFor(framework, place),
      ]);
      return renderSource({ entry: file, generator, folders, snapshot, environment });
    });
  }

  /** What a template makes in production, if it can be followed. */
  async renderTemplate(file: SourceFile): Promise<RobotsSource | undefined> {
    return (await import('./templates.ts')).renderTemplate(file, this, this.parts);
  }

  async version(name: string): Promise<Version> {
    const { versionOf } = await import('../../core/project/versions.ts');
    const { folders, snapshot } = this.parts;
    return snapshot.complete(() => versionOf(name, folders, snapshot));
  }

  async option(file: string, option?: string, open?: (file: SourceFile) => Opener): Promise<Fact<unknown>> {
    const uri = joinUri(this.root, file);
    const read = (): Promise<Config | undefined> => this.evaluate(uri, open);
    const configs = entry(this.configs, open, () => new Map());
    const kept = await entry(configs, uri, read);
    const texts = await Promise.all(
      [...(kept?.files ?? [])].map(async ({ uri: each, text }) => (await this.file(each))?.text === text),
    );
    if (texts.includes(false)) configs.set(uri, read());
    return (await configs.get(uri))?.option(option) ?? ABSENT;
  }

  async evaluate(uri: string, open?: (file: SourceFile) => Opener, callSteps?: number): Promise<Config | undefined> {
    const { folders, snapshot, environment } = this.parts;
    const file = await snapshot.complete(() => findModule(uri, snapshot));
    return (
      file &&
      (await import('../../core/code/config.ts')).Config.read(
        file,
        { folders, snapshot, environment, callSteps },
        open?.(file),
      )
    );
  }

  /** What the sources say about indexing. */
  indexing(): Promise<SiteIndexing> {
    this.indexed ??= import('./indexing.ts').then(({ readIndexing }) => readIndexing(this, this.parts));
    return this.indexed;
  }

  /** The application's pages and other URLs. */
  site(): Promise<KnownSite> {
    this.known ??= this.findSite();
    return this.known;
  }

  private async findSite(): Promise<KnownSite> {
    const { framework, isSite, environment, files, signal } = this.parts;
    if (!isSite) return UNKNOWN_SITE;
    if (framework.state === 'unknown') return unreadSite(framework.reason, 'Fix that file.');
    const plainBuild = { ...this.parts, environment: { ...environment, isComplete: true } };
    const inPlainBuild = environment.isComplete ? undefined : new Application(plainBuild);
    return findSite({
      inPlainBuild,
      noindexAmong: async (pages) => (await this.indexing()).noindexAmong(pages),
      app: this,
      framework: asFarAsKnown(framework),
      served: this.staticFolder,
      files,
      signal,
    });
  }
}
