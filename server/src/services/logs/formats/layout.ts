import { regExpText } from '../../../base/plain-text.ts';
import { type Fields, requestFromFields } from './fields.ts';
import type { Role } from './names.ts';
import type { LoggedRequest } from './request.ts';

const ESCAPE = /(?:\\x[\da-f]{2})+|\\u[\da-f]{4}|\\./gis;
const CONTROLS: Readonly<Record<string, string>> = { b: '\b', n: '\n', r: '\r', t: '\t', v: '\v' };
const utf8 = new TextDecoder();
const LABELS: Partial<Record<Role, string>> = {
  requestLine: 'REQUEST',
  target: 'URL',
  path: 'URL',
  forwardedFor: 'FORWARDED-FOR',
  userAgent: 'USER-AGENT',
};
const COMBINED = 'ADDRESS - - [TIME] "REQUEST" STATUS BYTES "-" "USER-AGENT"';

/** One field of a layout, with the fixed text that comes before it. */
export interface Part {
  readonly before: string;
  /** A regular expression for its value, with no capturing group. */
  readonly pattern: string;
  readonly role: Role | undefined;
}

/** Apache writes `\"`, `\\`, `\t` and `\xhh`. nginx writes `\xHH` for all of them, or the escapes of JSON. */
function unescaped(text: string | undefined, fromHex: (escapes: string) => string): string | undefined {
  if (!text?.includes('\\')) return text;
  return text.replace(ESCAPE, (found) => {
    if (found.length === 2) return CONTROLS[found.charAt(1)] ?? found.charAt(1);
    return /^.u/i.test(found) ? String.fromCharCode(Number.parseInt(found.slice(2), 16)) : fromHex(found);
  });
}

function asText(escapes: string): string {
  return utf8.decode(Uint8Array.from(escapes.split(/\\x/i).slice(1), (hex) => Number.parseInt(hex, 16)));
}

function asPercentEscapes(escapes: string): string {
  return escapes.replace(/\\x/gi, '%');
}

/**
 * Escapes text for a regular expression. Any run of spaces matches any other, because syslog pads days with a space.
 */
export function literal(text: string): string {
  return regExpText(text).replace(/ +/g, ' +');
}

/** The order of the fields in a line of text, as one regular expression. */
export class LineFormat {
  /** Such as `[TIME] ADDRESS - "REQUEST"`, with a dash for a field that is not used. */
  readonly description: string;
  private readonly expression: RegExp;
  private readonly groups: Readonly<Record<string, number | undefined>>;

  /** `after` is the fixed text after the last part, and `rest` is a regular expression for what may follow that. */
  constructor(parts: readonly Part[], after: string, rest: string) {
    const sources = parts.map(({ before, pattern, role }) => `${literal(before)}(${role ? '' : '?:'}${pattern})`);
    this.expression = new RegExp(`^${sources.join('')}${literal(after)}${rest}`);
    this.groups = Object.fromEntries(parts.flatMap(({ role }) => role ?? []).map((role, at) => [role, at + 1]));
    const labels = parts.map(({ before, role }) => before + (role ? (LABELS[role] ?? role.toUpperCase()) : '-'));
    const shown = (labels.join('') + after).replace(/\s+/g, ' ');
    this.description = [COMBINED, `${COMBINED} "FORWARDED-FOR"`].includes(shown) ? 'the combined format' : shown;
  }

  /** Returns undefined if the line does not match this layout. */
  read(line: string): LoggedRequest | undefined {
    const fields = this.fieldsIn(line);
    return fields && requestFromFields(fields);
  }

  fieldsIn(line: string): Fields | undefined {
    const match = this.expression.exec(line);
    if (!match) return undefined;
    const { groups } = this;
    const at = (group: number | undefined): string | undefined => (group === undefined ? undefined : match[group]);
    return {
      time: at(groups.time),
      date: at(groups.date),
      address: at(groups.address),
      forwardedFor: at(groups.forwardedFor),
      host: at(groups.host),
      user: at(groups.user),
      requestId: at(groups.requestId),
      cloudFront: at(groups.cloudFront),
      requestLine: unescaped(at(groups.requestLine), asPercentEscapes),
      target: unescaped(at(groups.target), asPercentEscapes),
      path: unescaped(at(groups.path), asPercentEscapes),
      query: unescaped(at(groups.query), asPercentEscapes),
      status: at(groups.status),
      bytes: at(groups.bytes),
      userAgent: unescaped(at(groups.userAgent), asText),
    };
  }
}
