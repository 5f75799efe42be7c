import { derived } from '../../base/derived.ts';
import { UserError } from '../../base/errors.ts';
import { DIALECTS } from '../syntax/dialects.ts';
import { isOpaque, type Line, type RobotsFile } from '../syntax/file.ts';
import { isRobotsFileName, isTemplateName } from '../syntax/file-names.ts';
import { holdsMarkup } from '../syntax/markup.ts';
import { unreadGeneratorIn } from '../syntax/unread-generators.ts';
import { readingOf } from './groups.ts';

/** The formats that a file can have when it is not a robots.txt. Each text completes the sentence "This file is …". */
export const FOREIGN_FORMATS = {
  'UTF-16': 'saved as UTF-16',
  RTF: 'rich text (RTF)',
  binary: 'binary data',
  HTML: 'an HTML page',
  XML: 'XML data',
  code: 'program code',
  JSON: 'JSON data',
  YAML: 'YAML data',
  settings: 'a file of settings',
  table: 'a table or a log',
  Markdown: 'a Markdown document',
  prose: 'text without robots.txt rules',
} as const;

export type ForeignFormat = keyof typeof FOREIGN_FORMATS;

const ENDINGS: readonly (readonly [ForeignFormat, RegExp])[] = [
  ['code', /\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kt|cs|c|cpp|h|swift|exs?|pl|lua|sh|bash|ps1|bat|sql|s?css|tf)$/i],
  ['code', /^(?:Dockerfile|Makefile|Gemfile|Rakefile)$/],
  ['JSON', /\.(?:json[c5l]?|webmanifest|ipynb)$/i],
  ['YAML', /\.ya?ml$/i],
  [
    'settings',
    /\.(?:toml|ini|conf|config|cfg|properties|lock)$|^\.(?:env|git|ht|npm|docker|editor)|^_(?:headers|redirects)$/i,
  ],
  ['table', /\.(?:[ct]sv|log)$/i],
  ['Markdown', /\.(?:mdx?|markdown|rst|adoc)$/i],
  ['HTML', /\.x?html?$/i],
  ['XML', /\.(?:xml|svg|rss)$/i],
  ['binary', /\.(?:png|jpe?g|gif|webp|ico|pdf|zip|gz|docx?|xlsx?)$/i],
];

/** Lines that never occur in a robots.txt, even in one with many mistakes. */
const SIGNS: readonly (readonly [ForeignFormat, RegExp])[] = [
  [
    'code',
    /^(?:import\s.*['";]$|from \S+ import\s|export\s+(?:default|const|async|function)\b|module\.exports\b|(?:const|let|var)\s.*=|(?:async\s+)?(?:function|def|func)\s.*\(|cat\s.*<<|\w.*\s\{$)/,
  ],
  ['JSON', /^(?:[[{]\s*(?:$|["{\]}])|"[^"]*"\s*:)/],
  ['YAML', /^(?:apiVersion:|[\w./-]+:\s*[|>][-+]?$)/],
];

const LINES_JUDGED = 2000;
const OWN_KEY = /^\W{0,8}(?:u\w{1,4}\W{0,3}a\w{2,5}|d\w{2,6}low|allow)\b/i;

/**
 * True if the line looks like a robots.txt line. Code and data also use keys such as `disallow` and `host`, but put
 * quotes, lists or other words after them.
 */
function isOwnLine({ key, value, directive, colon }: Line): boolean {
  if (/^['"`[{|>](?![{%])|^(?:true|false)$/.test(value.text) || /['"]/.test(key.text)) return false;
  if (directive === 'sitemap') return /[./]/.test(value.text);
  if (directive === 'crawl-delay' || directive?.startsWith('content-')) return true;
  return OWN_KEY.test(key.text) && (colon >= 0 ? key.text.length < 24 : /^[/*]|^\S+$/.test(value.text));
}

/** Returns the format that the file's name alone suggests. */
export function formatByName(name: string): ForeignFormat | undefined {
  if (isRobotsFileName(name)) return undefined;
  if (isTemplateName(name)) return /robot/i.test(name) ? undefined : 'code';
  return ENDINGS.find(([, ending]) => ending.test(name))?.[0];
}

/** Detects formats that servers do send as a robots.txt, but in which crawlers can read no group. */
function unreadableFormatOf(file: RobotsFile): ForeignFormat | undefined {
  if (file.isTemplate || readingOf(file, DIALECTS.google).groups.length > 0) return undefined;
  const head = new TextDecoder().decode(file.bytes.subarray(0, 4096));
  const isWide = /(?:[\t-~]\0){8}/.test(head.slice(0, 64));
  if (isWide || file.byteOrderMark?.startsWith('utf-16')) return 'UTF-16';
  if (head.startsWith('{\\rtf')) return 'RTF';
  if (/^%PDF-|[\0-\x08\x0e-\x19]/.test(head)) return 'binary';
  return holdsMarkup(head) ? 'HTML' : undefined;
}

function isNamedRobots({ options }: RobotsFile): boolean {
  return options.served || isRobotsFileName(options.name);
}

/** Detects the format from the file's lines. The file's name decides how much evidence is needed. */
function textFormatOf(file: RobotsFile): ForeignFormat | undefined {
  const judged = file.lines.slice(0, LINES_JUDGED);
  const lines = judged.filter((line) => line.key.text !== '' && !isOpaque(line));
  if (isNamedRobots(file) && (file.isTemplate || lines.some(isOwnLine))) return undefined;
  const own = lines.filter(isOwnLine);
  const statements = lines.map(({ text, key }) => text.slice(key.start, key.start + 300).trimEnd());
  const signed = SIGNS.find(([, sign]) => statements.some((text) => sign.test(text)))?.[0];
  if (isNamedRobots(file)) return signed;

  const hasGroup = own.some(({ key }) => /^\W*u/i.test(key.text)) && own.some(({ key }) => !/^\W*u/i.test(key.text));
  const named = formatByName(file.options.name);
  if (named) return !signed && hasGroup && own[0] === lines[0] ? undefined : named;
  // Some sites serve an HTML page with a group in it, and crawlers do read that group.
  if (signed) return hasGroup && statements.some((text) => /^<\w/.test(text)) ? undefined : signed;
  const isCodeAlone = lines.length === 0 && !judged.some(isOpaque) && judged.some(({ text }) => text.includes('<?php'));
  if (isCodeAlone && file.isTemplate) return 'code';
  if (own.length * 2 >= lines.length) return undefined;
  if (statements.some((text) => text.startsWith('```'))) return 'Markdown';
  // Keys that are translated or made up are mistakes in a robots.txt, which the checks report.
  const isFlat = lines.every(({ key, colon }) => key.start === 0 && colon > 0 && !/\s/.test(key.text));
  if (hasGroup || (isFlat && lines.some(({ value }) => /^(?:\*|\/(?!\/))/.test(value.text)))) return undefined;
  return lines.every(
    ({ colon, text }) => (colon > 0 && !/:\/\//.test(text.slice(colon, colon + 3))) || /^\s*- /.test(text),
  )
    ? 'YAML'
    : 'prose';
}

/** Returns the file's format if it is not a robots.txt that crawlers can read. This never changes a verdict. */
export const foreignFormatOf = derived((file: RobotsFile): ForeignFormat | undefined => {
  const unreadable = unreadableFormatOf(file);
  return unreadable ? (formatByName(file.options.name) ?? unreadable) : textFormatOf(file);
});

/**
 * True if the user gave this file by mistake, so results for it would be meaningless. This is never true of a file that
 * is served as a robots.txt, because crawlers act on it whatever it contains.
 */
export function isWrongFile(file: RobotsFile): boolean {
  if (isNamedRobots(file) || !foreignFormatOf(file)) return false;
  return formatByName(file.options.name) !== undefined || !unreadableFormatOf(file);
}

/** Throws if the file was given by mistake. `label` is the file's name as shown to the user. */
export function requireRightFile(file: RobotsFile, label: string): RobotsFile {
  const format = foreignFormatOf(file);
  if (!format || !isWrongFile(file)) return file;
  const unread = unreadGeneratorIn(label, new TextDecoder().decode(file.bytes));
  if (unread) throw new UserError(unread);
  const advice =
    format === 'code'
      ? 'If it makes your robots.txt, give the file that it makes, or the address of your dev server.'
      : 'Give the robots.txt itself.';
  throw new UserError(`${label} is ${FOREIGN_FORMATS[format]}, not a robots.txt. ${advice}`);
}
