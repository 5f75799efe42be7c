import type { Clause, HeaderName, Matcher } from './clauses.ts';

// Writes the rules for nginx, Apache and Caddy, which all accept a regular expression.

/** nginx refuses a word of more than 4,096 bytes in its config, and Apache a line of more than 8,190. */
const LONGEST_EXPRESSION = 3000;
// The expressions contain no backslash and no quote, because each server unescapes those differently.
const WORD_START = '(^|[ ;:,()<>])';
/** Matches the end of a name, so that `Googlebot` does not match `Googlebot-Image`, nor `openai` match `openai.com`. */
const WORD_END = '($|[^a-z0-9_@.-]|[.-]($|[^a-z_]))';

export interface Writer {
  readonly matcher: Matcher;
  /** `header` contains comment lines, which are written only if the server's syntax has comments. */
  write(clauses: readonly Clause[], header: readonly string[]): { text: string; notes?: readonly string[] };
}

function expressionOf(names: readonly HeaderName[]): string {
  const choices = (isAtStart: boolean): string[] => {
    const texts = names.filter((name) => name.isAtStart === isAtStart).map(({ text }) => text.replaceAll('.', '[.]'));
    return texts.length > 0 ? [`${isAtStart ? '^' : WORD_START}(${texts.join('|')})`] : [];
  };
  const all = [...choices(false), ...choices(true)];
  return `${all.length > 1 ? `(${all.join('|')})` : all.join()}${WORD_END}`;
}

/** Splits a list into as few parts as possible, so that each part passes `fits`. */
export function inParts<T>(items: readonly T[], fits: (part: readonly T[]) => boolean): T[][] {
  const parts: T[][] = [];
  for (const item of items) {
    const last = parts.at(-1);
    if (last && fits([...last, item])) last.push(item);
    else parts.push([item]);
  }
  return parts;
}

function withExpressions(block: (match: string, unless: string | undefined, number: number) => string[]): Writer {
  return {
    matcher(name) {
      const expression = new RegExp(expressionOf([name]));
      return (header) => header.includes(name.text) && expression.test(header);
    },
    write(clauses, header) {
      const parts = clauses.flatMap(({ names, unless }) =>
        inParts(names, (part) => expressionOf(part).length <= LONGEST_EXPRESSION).map((part) => ({ part, unless })),
      );
      const blocks = parts.flatMap(({ part, unless }, at) => [
        '',
        ...block(expressionOf(part), unless.length > 0 ? expressionOf(unless) : undefined, at + 1),
      ]);
      return { text: `${[...header, ...blocks].join('\n')}\n` };
    },
  };
}

// All three writers test the original request path, because a site may rewrite /robots.txt to its own script.

export const nginx = withExpressions((match, unless) => [
  'set $robotsmith_blocked 0;',
  `if ($http_user_agent ~* "${match}") { set $robotsmith_blocked 1; }`,
  ...(unless ? [`if ($http_user_agent ~* "${unless}") { set $robotsmith_blocked 0; }`] : []),
  'if ($request_uri ~ "^/robots[.]txt($|[?])") { set $robotsmith_blocked 0; }',
  'if ($robotsmith_blocked) { return 403; }',
]);

/**
 * Unlike a RewriteRule, an `<If>` block also applies in a folder that has its own rewrite rules. Shared hosts often
 * forbid `Require` in .htaccess, but allow `Redirect`. `req_novary` keeps `Vary: User-Agent` off the site's pages, where
 * it would defeat caches.
 */
export const apache = withExpressions((match, unless) => {
  const header = "req_novary('User-Agent')";
  const conditions = [
    `${header} =~ m#${match}#i`,
    ...(unless ? [`${header} !~ m#${unless}#i`] : []),
    '%{THE_REQUEST} !~ m#^[A-Z]+ /robots[.]txt[ ?]#',
  ];
  return [`<If "${conditions.join(' && ')}">`, '  Redirect 403', '</If>'];
});

/** This uses a `handle` block, because a bare `respond` would run after the site's own `handle` blocks. */
export const caddy = withExpressions((match, unless, number) => [
  `@robotsmith_${number} {`,
  `\theader_regexp User-Agent "(?i)${match}"`,
  ...(unless ? [`\tnot header_regexp User-Agent "(?i)${unless}"`] : []),
  '\tnot vars {http.request.orig_uri.path} /robots.txt',
  '}',
  `handle @robotsmith_${number} {`,
  '\trespond 403',
  '}',
]);
