import { URI } from 'vscode-uri';
import { entry } from '../../base/collections.ts';
import { messageOf } from '../../base/errors.ts';
import { foldersAbove, joinUri, nameOfUri, parentUri, pathBelow } from '../../base/uris.ts';
import { type Environment, environmentOf } from '../../core/code/environment.ts';
import { type Edits, FILE_BYTE_LIMIT, Snapshot } from '../../core/code/snapshot.ts';
import {
  frameworkOf,
  isSign,
  isSignByText,
  type ProjectTop,
  type UsedFramework,
  useOf,
} from '../../core/frameworks/recognise.ts';
import { placesFitting } from '../../core/frameworks/source-paths.ts';
import { ABSENT, type Fact, knownFact, unknownFact } from '../../core/project/fact.ts';
import { repositoryOf } from '../../core/project/git-ignore.ts';
import { dependenciesIn } from '../../core/project/manifest.ts';
import { NO_PROJECT, type Project } from '../../core/project/project.ts';
import { PROJECT_FILE_NAME } from '../../core/project/settings.ts';
import { WEB_ROOTS } from '../../core/project/top.ts';
import { ProjectTree } from '../../core/project/tree.ts';
import { NOT_OWN } from '../../core/serving/survey.ts';
import { START_OF_FILE } from '../../core/syntax/edits.ts';
import type { RobotsFile } from '../../core/syntax/file.ts';
import { isValidUtf8 } from '../../core/syntax/file.ts';
import type { Files, Git } from '../../io/interfaces.ts';
import { projectOf } from '../check/index.ts';
import { Application } from './application.ts';
import { candidatesIn, isMeant, type SourceCandidate } from './candidates.ts';
import { PlainRobots } from './plain-robots.ts';
import type { Robots } from './robots.ts';
import { atRevision, remembered } from './views.ts';

/** The greatest depth of a robots.txt in its application, as in `src/app/robots.txt`. */
const DEEPEST_FOLDER = 2;
/** A monorepo keeps its applications near its top, as in `packages/sites/shop`. */
const DEEPEST_APPLICATION = 3;
const BUILD_FOLDERS = ['dist', 'build', 'out', '_site', 'site', 'www', 'html'];
/** A server renders the files in these folders, so their names are not the site's URLs. */
const TEMPLATE_FOLDERS = ['templates', 'views', 'layouts', '_layouts', '_includes'];
const PERSONAL_FOLDER = /^(?:Downloads|Desktop|Documents|te?mp)$/i;
/** A check may go through a thousand applications, one after the other. Each holds all its pages. */
const APPLICATIONS_KEPT = 8;

interface Options {
  /** If set, these are all the variables of one exact build. */
  readonly env?: Environment['values'];
  /** If a signal is given, long work also pauses often, so that a server can answer other requests. */
  readonly signal?: AbortSignal;
}

/** A robots.txt can be anywhere, such as in a downloads folder, so a folder is read only if it looks like a site. */
function isWebRoot({ root, names }: ProjectTop): boolean {
  const name = nameOfUri(root);
  if (TEMPLATE_FOLDERS.includes(name) || PERSONAL_FOLDER.test(name)) return false;
  if (WEB_ROOTS.includes(name) || BUILD_FOLDERS.includes(name)) return true;
  return names.some((each) => /^(?:.*\.html?|index\.php|sitemap.*\.xml(?:\.gz)?)$/.test(each));
}

/** A theme, or the config of one environment, has the signs of a site, but is a part of the one around it. */
function isPartOfSite(root: string): boolean {
  return ['themes', 'config'].includes(nameOfUri(parentUri(root)));
}

/** Whether a robots.txt in this folder of a project belongs to the project's framework. */
function belongs(folder: string, framework: Fact<UsedFramework>): boolean {
  if (framework.state !== 'known') return framework.state === 'unknown' && WEB_ROOTS.includes(folder);
  const { staticFolder, robotsFolders = [], hasRoutes } = framework.value;
  return (hasRoutes || staticFolder !== '') && ['', staticFolder, ...robotsFolders].includes(folder);
}

/** A source shows its framework by itself, as it must where the dependencies are listed in a folder above. */
function frameworkBy({ uri, framework }: SourceCandidate, top: ProjectTop): Fact<UsedFramework> {
  const used = useOf(framework, top);
  const version = used.state === 'unknown' ? unknownFact(used.reason) : ABSENT;
  return used.state === 'known' ? used : knownFact({ ...framework, version }, { uri, range: START_OF_FILE });
}

/** A project file that cannot be read is taken as one with a mistake. */
function projectsIn(files: Files): (uri: string) => Promise<Project> {
  const projects = new Map<string, Promise<Project>>();
  const unreadable = (uri: string, error: unknown): Project => ({
    ...NO_PROJECT,
    source: { uri: joinUri(parentUri(uri), PROJECT_FILE_NAME), text: '' },
    problems: [{ range: START_OF_FILE, message: messageOf(error) }],
  });
  return (uri) => entry(projects, uri, () => projectOf(uri, files).catch((error: unknown) => unreadable(uri, error)));
}

/** The applications in one view of the files. Nothing is read twice, so after a change on disk, make a new view. */
export class Applications {
  readonly files: Files;
  private readonly options: Options;
  private readonly snapshot: Snapshot;
  private readonly tops = new Map<string, Promise<ProjectTop>>();
  private readonly opened = new Map<string, Application>();
  /** A git revision is judged with the settings of today, so a view of one is given those of the present. */
  private readonly projectOf: (uri: string) => Promise<Project>;

  constructor(files: Files, options: Options = {}, projects?: Applications['projectOf']) {
    this.files = remembered(files);
    this.options = options;
    this.snapshot = new Snapshot(this.files);
    this.projectOf = projects ?? projectsIn(this.files);
  }

  atRevision(git: Git, revision: string): Applications {
    return new Applications(atRevision(this.files, git, revision), this.options, this.projectOf);
  }

  /** The same files, for one exact build: any variable that is not given is unset. */
  inBuild(env: Environment['values']): Applications {
    return new Applications(this.files, { ...this.options, env }, this.projectOf);
  }

  /** What `robotsmith.json` says about a file. */
  project(uri: string): Promise<Project> {
    return this.projectOf(uri);
  }

  /**
   * Opens a robots.txt, or a file that makes one. `readPlain` is called for any file that is no source, because only
   * the caller knows how strict to be with it.
   */
  async open(uri: string, readPlain: () => Promise<RobotsFile> | RobotsFile, edits?: Edits): Promise<Robots> {
    const [project, found] = [await this.project(uri), await this.sourceAt(uri, edits)];
    const application = found && (await this.applicationFor(found));
    const view = edits ? application?.withEdits(edits) : application;
    const source = found && (await view?.render(found.candidate));
    if (view && source) {
      const { GeneratedRobots } = await import('./generated-robots.ts');
      return new GeneratedRobots(view, source, project);
    }
    // The snapshot takes any file that cannot be read for a missing one. For the source itself, the cause is told.
    if (found) await this.files.read(uri, FILE_BYTE_LIMIT);
    const plain = new PlainRobots(await readPlain(), project, { uri, applications: this });
    return (await this.asTemplate(uri, plain, edits)) ?? plain;
  }

  private async asTemplate(uri: string, plain: PlainRobots, edits?: Edits): Promise<Robots | undefined> {
    const { file, project } = plain;
    if (!file.isTemplate || !file.lines.every(isValidUtf8)) return undefined;
    const application = await this.of(uri);
    const view = edits ? application.withEdits(edits) : application;
    const source = await view.renderTemplate({ uri, text: new TextDecoder().decode(file.bytes) });
    return source && new (await import('./generated-robots.ts')).GeneratedRobots(view, source, project, plain);
  }

  async isSource(uri: string): Promise<boolean> {
    return (await this.sourceAt(uri)) !== undefined;
  }

  /** The application that a robots.txt or its source belongs to. In a monorepo, each application has its own. */
  async of(uri: string): Promise<Application> {
    const found = await this.sourceAt(uri);
    if (found) return this.applicationFor(found);
    for (const root of foldersAbove(uri).slice(0, DEEPEST_FOLDER + 1)) {
      const top = await this.topOf(root);
      const framework = await this.frameworkAt(top);
      if (!isPartOfSite(root) && belongs(pathBelow(root, parentUri(uri)), framework))
        return this.application(top, framework, true, uri);
    }
    // A config can name any folder, and a file can lie in the wrong one.
    const around = await this.around(uri);
    const answer = (await around?.serving())?.files.find((each) => each.uri === uri);
    if (around && answer && !answer.isLookalike) return around;
    const top = await this.topOf(parentUri(uri));
    return this.application(top, ABSENT, isWebRoot(top), uri);
  }

  /** The application whose top folder this is. */
  async inFolder(root: string): Promise<Application> {
    const top = await this.topOf(root);
    const framework = await this.frameworkAt(top);
    return this.application(
      top,
      framework,
      framework.state !== 'absent' || isWebRoot(top),
      joinUri(root, 'robots.txt'),
    );
  }

  /** The nearest application that any file lies in, if a framework shows one. */
  async around(uri: string): Promise<Application | undefined> {
    for (const root of foldersAbove(uri)) {
      const top = await this.topOf(root);
      if (PERSONAL_FOLDER.test(nameOfUri(root))) break;
      if ((await this.frameworkAt(top)).state === 'known' && !isPartOfSite(root)) return this.inFolder(root);
      if (top.names.includes('.git')) break;
    }
    return undefined;
  }

  /** The applications that a framework shows in a folder and below it. */
  async below(root: string): Promise<Application[]> {
    const folders = new Set<string>();
    await new ProjectTree(root, this.files, undefined, true).filesBelow('', (path, kind) => {
      const steps = path.split('/');
      if (isSign(steps.at(-1) ?? '')) folders.add(joinUri(root, steps.slice(0, -1).join('/') || '.'));
      return kind === 'file' || steps.length > DEEPEST_APPLICATION || NOT_OWN.test(path);
    });
    const found: Application[] = [];
    for (const folder of folders)
      if (frameworkOf(await this.topOf(folder)).state === 'known' && !isPartOfSite(folder))
        found.push(await this.inFolder(folder));
    return found;
  }

  private topOf(root: string): Promise<ProjectTop> {
    const { snapshot } = this;
    return entry(this.tops, root, async () => {
      const names = await snapshot.complete(() => snapshot.namesIn(root));
      const texts = new Map<string, string>();
      for (const name of names.filter(isSignByText))
        texts.set(name, (await snapshot.file(joinUri(root, name)))?.text ?? '');
      return { root, names, texts, dependencies: dependenciesIn(await snapshot.file(joinUri(root, 'package.json'))) };
    });
  }

  private async sourceAt(
    uri: string,
    edits?: Edits,
  ): Promise<{ candidate: SourceCandidate; top: ProjectTop } | undefined> {
    const address = URI.parse(uri);
    const snapshot = edits ? this.snapshot.withEdits(edits) : this.snapshot;
    for (const { framework, place, root } of placesFitting(address.path)) {
      const top = await this.topOf(address.with({ path: root }).toString());
      const candidate = { uri, framework, place };
      if (await isMeant(candidate, top, snapshot)) return { candidate, top };
    }
    return undefined;
  }

  private async frameworkAt(top: ProjectTop): Promise<Fact<UsedFramework>> {
    const bySign = frameworkOf(top);
    const [source] = bySign.state === 'absent' ? await candidatesIn(top, this.snapshot) : [];
    return source ? frameworkBy(source, top) : bySign;
  }

  private applicationFor({ candidate, top }: { candidate: SourceCandidate; top: ProjectTop }): Promise<Application> {
    return this.application(top, frameworkBy(candidate, top), true, candidate.uri);
  }

  /** `uri` is the robots.txt whose settings apply. */
  private async application(
    top: ProjectTop,
    framework: Fact<UsedFramework>,
    isSite: boolean,
    uri: string,
  ): Promise<Application> {
    const { files, snapshot, opened, options } = this;
    const { env } = await this.project(uri);
    const environment = environmentOf(env, options.env);
    // Imports are followed within the repository or, where there is none, within the monorepo or the application.
    const folders = {
      root: top.root,
      top: (await repositoryOf(top.root, files)) ?? (await this.workspaceAround(top.root)),
    };
    const key = JSON.stringify([top.root, framework.state === 'known' && framework.value.id, isSite, env]);
    const [oldest] = opened.keys();
    if (oldest && !opened.has(key) && opened.size >= APPLICATIONS_KEPT) opened.delete(oldest);
    const parts = {
      top,
      framework,
      projectOf: this.projectOf,
      isSite,
      folders,
      environment,
      snapshot,
      files,
      signal: options.signal,
    };
    return entry(opened, key, () => new Application(parts));
  }

  /** A monorepo keeps its applications one or two folders below its top, as in `apps/web`. */
  private async workspaceAround(root: string): Promise<string> {
    if (!(await this.topOf(root)).names.includes('package.json')) return root;
    for (const folder of foldersAbove(root).slice(0, 2)) {
      const manifest = await this.files.read(joinUri(folder, 'package.json'), FILE_BYTE_LIMIT).catch(() => undefined);
      const hasList = manifest && (await this.files.stamp(joinUri(folder, 'pnpm-workspace.yaml')));
      if (hasList || /"workspaces"\s*:/.test(new TextDecoder().decode(manifest))) return folder;
    }
    return root;
  }
}
