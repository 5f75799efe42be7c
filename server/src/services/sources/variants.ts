import { isSameBytes } from '../../base/streams.ts';
import { PRODUCTION } from '../../core/code/environment.ts';
import { type RobotsSource, renderSource, unknownVariablesOf } from '../../core/generators/source.ts';

const VARIANT_LIMIT = 8;

/**
 * Returns the output of a production build in which no unknown variable is set, or undefined if it cannot differ from
 * `source`.
 */
export async function withNothingSet(source: RobotsSource): Promise<RobotsSource | undefined> {
  if (source.environment.isComplete || unknownVariablesOf(source).length === 0) return undefined;
  return renderSource({ ...source, environment: { ...source.environment, isComplete: true } });
}

/** Returns, by name, each other environment in which the source makes a different file. */
export async function variantsOf(source: RobotsSource): Promise<Map<string, RobotsSource>> {
  const variants = new Map<string, RobotsSource>();
  const add = (name: string, variant: RobotsSource | undefined): void => {
    if (variant && !variant.absence && !isSameBytes(variant.file.bytes, source.file.bytes)) variants.set(name, variant);
  };
  // With given values, the code only compares plain strings. So it is rendered without them to find out which
  // variables select a stage.
  const hasValues = Object.keys(source.environment.values).length > 0;
  const { trace } = hasValues ? await renderSource({ ...source, environment: PRODUCTION }) : source;
  const settings = [...trace.stages].flatMap(([name, stages]) => [...stages].map((stage) => [name, stage] as const));
  for (const [name, stage] of settings.slice(0, VARIANT_LIMIT)) {
    const environment = { ...source.environment, values: { ...source.environment.values, [name]: stage } };
    add(`${name}=${stage}`, await renderSource({ ...source, environment }));
  }
  add(`Production, with no ${hasValues ? 'other ' : ''}variable set`, await withNothingSet(source));
  return variants;
}

/** Returns what the dev server makes, if NODE_ENV is the only stage that the source asks for. */
export async function inDevelopment(source: RobotsSource): Promise<RobotsSource | undefined> {
  const { environment, trace, generator } = source;
  // A plugin reads NODE_ENV by itself, and has other ways to be told the stage.
  const isAsked = generator.handlers && trace.stages.size === 1 && trace.stages.has('NODE_ENV');
  if (!isAsked || Object.keys(environment.values).length > 0) return undefined;
  return renderSource({ ...source, environment: { ...environment, values: { NODE_ENV: 'development' } } });
}
