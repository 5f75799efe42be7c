import { createInterface } from 'node:readline';
import { UserError } from '../base/errors.ts';
import type { Answers, Offer } from '../protocol/new-file.ts';
import { AI_POLICY_NAMES } from '../protocol/new-file.ts';
import {
  AI_POLICIES,
  type Destination,
  PRESETS,
  readSite,
  readSitemapAddress,
  SITE_KINDS,
  usualSitemap,
} from '../services/policy/index.ts';
import { tell } from './terminal.ts';

/** Asks until `read` takes the answer. */
type Ask = <T>(question: string, read: (answer: string) => T) => Promise<T>;

function choose<Name extends string>(
  ask: Ask,
  question: string,
  names: readonly Name[],
  offers: Readonly<Record<Name, Offer>>,
  usual: Name,
): Promise<Name> {
  tell('');
  for (const [index, name] of names.entries()) tell(`  ${index + 1}. ${offers[name].label}: ${offers[name].detail}`);
  return ask(`${question} [${names.indexOf(usual) + 1}]`, (answer) => {
    const name =
      answer === '' ? usual : (names[Number(answer) - 1] ?? names.find((each) => each === answer.toLowerCase()));
    if (!name) throw new UserError(`Type a number from 1 to ${names.length}.`);
    return name;
  });
}

async function askAll(ask: Ask, place: Destination): Promise<Answers> {
  const site = await ask("The site's address, if you know it:", (answer) => (answer ? readSite(answer) : undefined));
  const preset = await choose(ask, 'What kind of site is it?', SITE_KINDS, PRESETS, place.framework?.preset ?? 'open');
  if (PRESETS[preset].closesSite) return { site, preset };
  const ai = await choose(ask, 'And AI crawlers?', AI_POLICY_NAMES, AI_POLICIES, 'allow');
  const usual = usualSitemap({ site, preset }, place) ?? 'none';
  tell('');
  const sitemap = await ask(`The sitemap's URL, or "none" [${usual}]`, (answer) => {
    const given = answer || usual;
    return !/^no?(?:ne)?$/i.test(given) && readSitemapAddress(/^y(?:es)?$/i.test(given) ? usual : given, site);
  });
  return { site, preset, ai, sitemap };
}

/** For a person at a terminal. */
export async function askQuestions(place: Destination): Promise<Answers> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const lines = terminal[Symbol.asyncIterator]();
  const ask: Ask = async (question, read) => {
    for (;;) {
      terminal.setPrompt(`${question} `);
      terminal.prompt();
      const line = await lines.next();
      if (line.done) throw new UserError('Cancelled. Nothing was written.');
      try {
        return read(line.value.trim());
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        tell(error.message);
      }
    }
  };
  try {
    return await askAll(ask, place);
  } finally {
    terminal.close();
  }
}
