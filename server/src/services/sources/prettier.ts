// Keeps code in Prettier's layout if it has that layout. It is loaded on demand, because Prettier is large.

import type { Options } from 'prettier';
import * as babel from 'prettier/plugins/babel';
import * as estree from 'prettier/plugins/estree';
import { format } from 'prettier/standalone';
import { derived } from '../../base/derived.ts';
import { foldersAbove, joinUri } from '../../base/uris.ts';
import type { SourceFile } from '../../core/code/parse.ts';
import type { RobotsSource } from '../../core/generators/source.ts';
import { styleOf } from './code-edits.ts';

const LONGEST_TEXT = 200_000;
const CONFIG = /^(?:\.prettierrc(?:\.\w+)?|prettier\.config\.\w+|package\.json|biome\.jsonc?|\.editorconfig)$/;
const STATED = {
  printWidth: /\b(?:printWidth|lineWidth|max_line_length)['"]?\s*[:=]\s*([1-9]\d*)/,
  tabWidth: /\b(?:tabWidth|indentWidth|indent_size)['"]?\s*[:=]\s*([1-9])/,
  trailingComma: /\btrailingCommas?['"]?\s*[:=]\s*['"]?(all|es5|none)/,
  bracketSpacing: /\bbracketSpacing['"]?\s*[:=]\s*(true|false)/,
  arrowParens: /\barrowParens['"]?\s*[:=]\s*['"]?(always|avoid)/,
};

/** A short file may not show these options, so they are taken from the nearest config that states them. Its code is not run. */
async function configuredFor({ uri }: SourceFile, { snapshot, folders }: RobotsSource): Promise<Options> {
  const texts: string[] = [];
  for (const folder of foldersAbove(uri).filter(({ length }) => length >= folders.top.length)) {
    const names = (await snapshot.complete(() => snapshot.namesIn(folder))).filter((name) => CONFIG.test(name));
    for (const name of names.toSorted((a, b) => Number(b.includes('prettier')) - Number(a.includes('prettier'))))
      texts.push((await snapshot.file(joinUri(folder, name)))?.text ?? '');
  }
  const options = Object.entries(STATED).flatMap(([name, pattern]) => {
    const value = texts.map((text) => pattern.exec(text)?.[1]).find(Boolean);
    return value ? [[name, /^(?:\d+|true|false)$/.test(value) ? JSON.parse(value) : value]] : [];
  });
  return Object.fromEntries(options);
}

function formatted(text: string, options: Options): Promise<string | undefined> {
  return format(text, options).catch(() => undefined);
}

/** Returns the options with which Prettier leaves the file as it is, if there are any. */
const optionsOf = derived(async (file: SourceFile, source: RobotsSource): Promise<Options | undefined> => {
  const [{ uri, text }, { quote, indent, ending }] = [file, styleOf(file)];
  const shown: Options = {
    parser: uri.endsWith('.json') ? 'json' : /\.[cm]?tsx?$/.test(uri) ? 'babel-ts' : 'babel',
    plugins: [babel, estree],
    singleQuote: quote === "'",
    useTabs: indent === '\t',
    tabWidth: indent === '\t' ? 2 : indent.length,
    endOfLine: ending === '\r\n' ? 'crlf' : 'lf',
    embeddedLanguageFormatting: 'off',
    ...(await configuredFor(file, source)),
  };
  for (const trailingComma of shown.trailingComma ? [shown.trailingComma] : (['all', 'es5', 'none'] as const))
    for (const semi of [true, false]) {
      const options = { ...shown, trailingComma, semi };
      if ((await formatted(text, options)) === text) return options;
    }
  return undefined;
});

/** Lays out the edited text of a file as Prettier would, if Prettier accepts the file as it was. */
export async function laidOutLike(before: SourceFile, edited: string, source: RobotsSource): Promise<string> {
  const options = before.text.length <= LONGEST_TEXT ? await optionsOf(before, source) : undefined;
  return (options && (await formatted(edited, options))) ?? edited;
}
