import { UserError } from '../../../base/errors.ts';
import { formatNumber } from '../../../base/words.ts';
import { LineFormat, literal, type Part } from './layout.ts';
import { meaningOf, type Role } from './names.ts';
import { BARE_TIME, IN_QUOTES } from './tokens.ts';

// Makes a layout from the user's own nginx `log_format` or Apache `LogFormat`.

const LONGEST_FORMAT = 4000;
const NGINX_VARIABLE = /\$\{(\w+)\}|\$(\w+)/g;
/** https://httpd.apache.org/docs/2.4/mod/mod_log_config.html#formats */
const APACHE_DIRECTIVE = /%[<>!\d,]*(?:\{([^}]*)\})?[<>]?(\^t[io]|[a-zA-Z%])/g;
/** A time may be put together from several parts, such as the seconds, their fraction and the zone. */
const APACHE_TIME = /%\{[^}]*\}t(?:[ .:T]?%\{[^}]*\}t)*/g;
/** Maps Apache's format letters to the names of the equivalent nginx variables. */
const APACHE_NAMES: Readonly<Record<string, string>> = {
  a: 'client_ip',
  h: 'remote_addr',
  t: 'time_local',
  r: 'request',
  U: 'uri',
  q: 'args',
  s: 'status_code',
  b: 'body_bytes_sent',
  B: 'body_bytes_sent',
  O: 'bytes_sent',
  v: 'server_name',
  V: 'host',
};
const COMMON = '%h %l %u %t "%r" %>s %b';
const NICKNAMES: ReadonlyMap<string, string> = new Map([
  ['common', COMMON],
  ['combined', `${COMMON} "%{Referer}i" "%{User-Agent}i"`],
  ['vhost_combined', `%v:%p ${COMMON} "%{Referer}i" "%{User-Agent}i"`],
]);
/** Patterns for the fields whose values can contain a space, for use when they are not in quotes. */
const WITH_SPACES: Partial<Record<Role, string>> = {
  time: String.raw`${BARE_TIME}|[\d.]+`,
  requestLine: String.raw`\S+ \S+(?: HTTP/[\d.]+)?|\S*`,
  userAgent: '.*?',
  // These two show where an unquoted header before them ends.
  status: String.raw`\d{1,3}|-`,
  bytes: String.raw`\d+|-`,
};
/** A host ends at a slash, and a path at a question mark. */
const BEFORE_VARIABLE: Partial<Record<Role, string>> = { host: String.raw`[^\s/]*`, path: String.raw`[^\s?]*` };

interface Variable {
  before: string;
  readonly name: string;
}

/** Extracts the format string, because people paste the whole directive with its name, quotes and line breaks. */
function formatIn(written: string): string {
  const text = written.trim();
  const nginx = /^(?:log_format\s+\S+\s+(?:escape=\w+\s+)?(?=["'])|(?='.*';?$))/s.exec(text);
  const apache = /^(?:LogFormat|CustomLog\s+\S+)\s+"((?:[^"\\]|\\.)*)"/is.exec(text)?.[1];
  const pieces = nginx && [...text.slice(nginx[0].length).matchAll(/'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"/gs)];
  const quoted = /^"((?:[^"\\]|\\.)*)"(?: +\w+)?$/s.exec(text)?.[1];
  const format = pieces?.map(([, single, double]) => single ?? double).join('') ?? apache ?? quoted ?? text;
  return (
    NICKNAMES.get(format.toLowerCase()) ??
    format
      .replace(/\\\r?\n/g, '')
      .replace(/\\t/g, '\t')
      .replace(/\\(["'])/g, '$1')
  );
}

/** Apache's format, rewritten with nginx's variables. */
function asNginx(format: string): string {
  const withWholeTimes = format.replace(APACHE_TIME, (parts) => {
    const isReadable = /%[YF].*%[HT]|%d.%b.%Y|\{(?:begin:|end:)?[mu]?sec\}/.test(parts) && !/%d.%m/.test(parts);
    // A time in another order is passed over, word by word.
    return isReadable ? variable('time_local') : parts.replace(/[^ ]+/g, variable('other'));
  });
  return withWholeTimes.replace(APACHE_DIRECTIVE, (whole, argument: string | undefined, letter: string) => {
    if (letter === '%') return '%';
    if (letter === 't') return `[${variable('time_local')}]`;
    // After an internal redirect, only `%>s` is the status that the visitor got.
    if (letter === 's' && whole.includes('>')) return variable('status');
    return variable((letter === 'i' ? `http_${argument?.replace(/\W/g, '_')}` : APACHE_NAMES[letter]) ?? 'other');
  });
}

function variable(name: string): string {
  return `\${${name}}`;
}

function patternOf(role: Role | undefined, next: string): string {
  const end = literal(next.charAt(0));
  if (next.startsWith('"')) return IN_QUOTES;
  // Variables can be adjacent, as in `$host$uri$is_args$args`.
  if (next === '') return role ? (BEFORE_VARIABLE[role] ?? String.raw`\S*`) : String.raw`\??`;
  if (!next.startsWith(' ')) return role === 'time' && /^[.:]/.test(next) ? BARE_TIME : `[^${end}]*`;
  return (role && WITH_SPACES[role]) ?? String.raw`\S*(?:(?:(?<=,) | : )\S+)*(?!\S)(?<!,)`;
}

export function declaredLayout(written: string): LineFormat {
  if (written.length > LONGEST_FORMAT)
    throw new UserError(`The log format is longer than the limit of ${formatNumber(LONGEST_FORMAT)} characters.`);
  const given = formatIn(written);
  const format = (/\$[{a-z]/.test(given) ? given : asNginx(given)).trim();
  const variables: Variable[] = [];
  let end = 0;
  for (const { 0: whole, 1: braced, 2: plain, index } of format.matchAll(NGINX_VARIABLE)) {
    variables.push({ before: format.slice(end, index), name: braced ?? plain ?? '' });
    end = index + whole.length;
  }
  // A visitor can forge a header such as X-Real-IP, so only User-Agent, Host and X-Forwarded-For are used.
  const isKnown = ({ name }: Variable): boolean =>
    !/^(?:is_args$|sent_|http_(?!(?:user_agent|host|x_forwarded_for)$))/i.test(name);
  const meanings = variables.map((each) => (isKnown(each) ? meaningOf(each.name) : undefined));
  const best = meanings.filter((meaning) => meaning !== undefined).sort((a, b) => a.rank - b.rank);
  const parts = variables.map(({ before }, at): Part => {
    const meaning = meanings[at];
    const role = best.find((other) => other.role === meaning?.role) === meaning ? meaning?.role : undefined;
    const next = variables[at + 1]?.before ?? format.slice(end);
    const isLast = at === variables.length - 1 && next === '';
    return { before, role, pattern: isLast ? '.*' : patternOf(meaning?.role, next) };
  });
  if (!parts.some(({ role }) => role === 'requestLine' || role === 'target' || role === 'path')) {
    throw new UserError(
      'The log format has no field for the requested URL, such as $request or %r. Copy the log_format or LogFormat line from your server. In a shell, put it in single quotes, or the shell removes each $name.',
    );
  }
  return new LineFormat(parts, format.slice(end), String.raw`(?!\S)`);
}
