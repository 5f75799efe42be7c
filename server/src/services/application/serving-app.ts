import type { Project } from '../../core/project/project.ts';
import { PLAIN_SITE } from '../../core/serving/setup.ts';
// Gives the readers of serving what they ask of an application. It is loaded on demand, as they are.

import { setupReaderFor } from '../../core/frameworks/readers.ts';
import type { RobotsSource } from '../../core/generators/source.ts';
import { ROBOTS_PATH } from '../../core/matching/rule-set.ts';
import { FactUnknown } from '../../core/project/fact.ts';
import { TooManyFiles } from '../../core/project/tree-limits.ts';
import { servingOf } from '../../core/serving/answer.ts';
import { readPlainSite } from '../../core/serving/plain-site.ts';
import { provider } from '../../core/serving/providers.ts';
import type { Serving } from '../../core/serving/serving.ts';
import type { Provider, ServingApp, SetupReader } from '../../core/serving/setup.ts';
import { ownFilesOf, scriptsOf } from '../../core/serving/survey.ts';
import type { Application, ApplicationParts } from './application.ts';

/** A source whose options turn it off provides nothing. One with a mistake was still meant to. */
function providerOf(source: RobotsSource): Provider[] {
  const { entry, generator, absence, fault, remarks, lines } = source;
  const inputs = [...new Set(lines.flatMap(({ pieces }) => pieces.flatMap(({ origin }) => origin?.file.uri ?? [])))];
  const made = provider(entry.uri, `${generator.name} makes ${ROBOTS_PATH} from it.`, undefined, {
    inputs: inputs.filter((uri) => uri !== entry.uri),
  });
  if (fault) return [{ ...made, doubt: { text: fault.message } }];
  if (absence) return remarks.length > 0 ? [{ ...made, obstacle: { code: undefined, text: absence, advice: '' } }] : [];
  // A config whose whole output is unknown may as well make no file.
  const isCertain = generator.handlers !== undefined || lines.some(({ isKnown, value }) => isKnown && value !== '');
  return [
    isCertain
      ? made
      : { ...made, doubt: { text: `Robotsmith cannot tell whether ${generator.name} makes a file here.` } },
  ];
}

function once<T>(make: () => Promise<T>): () => Promise<T> {
  let made: Promise<T> | undefined;
  return () => (made ??= make());
}

async function readerOf({ framework }: Application): Promise<SetupReader> {
  if (framework.state === 'unknown') return () => Promise.reject(new FactUnknown(framework.reason));
  return framework.state === 'known' ? setupReaderFor(framework.value) : readPlainSite;
}

export function servingAppOf(application: Application, { folders, snapshot }: ApplicationParts): ServingApp {
  const { tree, dependencies, framework, staticFolder } = application;
  const app: ServingApp = {
    tree,
    dependencies,
    staticFolder,
    name: framework.state === 'known' ? framework.value.name : PLAIN_SITE,
    top: folders.top,
    version: (name) => application.version(name),
    file: (uri) => application.file(uri),
    fileAt: (path) => application.fileAt(path),
    option: (file, option, open) => application.option(file, option, open),
    evaluate: (uri, open, callSteps) => application.evaluate(uri, open, callSteps),
    namesIn: (folder) => snapshot.complete(() => snapshot.namesIn(folder)),
    ownFiles: once(() => ownFilesOf(app)),
    scripts: once(() => scriptsOf(app)),
    async sources(...generators) {
      const found: Provider[] = [];
      for (const candidate of await application.candidates()) {
        const isWanted = generators.length === 0 || generators.includes(candidate.place.generator);
        const source = isWanted ? await application.render(candidate) : undefined;
        if (source) found.push(...providerOf(source));
      }
      return found;
    },
  };
  return app;
}

export async function readServing(application: Application, parts: ApplicationParts): Promise<Serving> {
  const settled = async (uri: string): Promise<Project['served']> => (await parts.projectOf(uri)).served;
  try {
    return await servingOf(servingAppOf(application, parts), await readerOf(application), settled);
  } catch (error) {
    if (!(error instanceof TooManyFiles)) throw error;
    const reason = { text: 'The application has too many files to search.' };
    const setup = { homes: [], providers: [], runsAs: 'open server' } as const;
    return {
      served: 'unknown',
      source: undefined,
      reason,
      files: [],
      setup,
      base: { path: '' },
      sitemapObstacle: undefined,
    };
  }
}
