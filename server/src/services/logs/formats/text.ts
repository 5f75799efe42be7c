import { groupBy } from '../../../base/collections.ts';
import { ADDRESS_LIST } from './contents.ts';
import { LineFormat } from './layout.ts';
import type { Role } from './names.ts';
import type { LoggedRequest } from './request.ts';
import { type Roles, rolesIn } from './roles.ts';
import { BARE_HEADER, IN_QUOTES, type Token, tokensOf } from './tokens.ts';

const LAYOUTS_KEPT = 12;
/** Lines of one shape can have several layouts, as when a status is missing in some. */
const TRIES_PER_SHAPE = 3;
/** CloudFront's rows start with the date, the time and the code of the edge location. */
const W3C_START = /^\d{4}-\d\d-\d\d\t[\d:]{8}\t[A-Z]{3}[\w-]+\t\d/;
/** Only the W3C format writes the spaces in a header as `+` or `%20`. */
const W3C_HEADER = /^\S+(?:\+|%20)\(\S+$/;

/** Some roles get a strict pattern, so that a layout does not match lines that have a different layout. */
function patternFor(role: Role | undefined, token: Token, followsRequest: boolean, isLast: boolean): string {
  if (role === 'userAgent' && token.enclosure === 'none' && isLast) return BARE_HEADER;
  if (role === 'status') return String.raw`(?:\d{1,3}|-1${followsRequest ? '|-' : ''})(?![^\s"|;,\]])`;
  const isAddress = role === 'address' && ADDRESS_LIST.test(token.text);
  return isAddress ? String.raw`(?=[\da-fA-F:[])${token.pattern}` : token.pattern;
}

function layoutOf(tokens: readonly Token[], { byField }: Roles): LineFormat {
  const hasCells = tokens.some(({ enclosure }) => enclosure === 'cell');
  const used = hasCells ? tokens : tokens.slice(0, Math.max(...byField.keys()) + 1);
  const parts = used.map((token, at) => ({
    before: (tokens[at - 1]?.after ?? '') + token.before,
    pattern: patternFor(byField.get(at), token, byField.get(at - 1) === 'requestLine', at === tokens.length - 1),
    role: byField.get(at),
  }));
  // After the last needed field, only quoted fields are counted, because the upstream lists there vary in length.
  const quoted = tokens.slice(used.length).filter(({ enclosure }) => enclosure === 'quotes').length;
  const rest = used.length === tokens.length ? '$' : `[^"]*(?:"${IN_QUOTES}"[^"]*){${quoted}}$`;
  return new LineFormat(parts, used.at(-1)?.after ?? '', rest);
}

function shapeOf(tokens: readonly Token[]): string {
  return tokens.map(({ before, pattern }) => before.trim() + pattern).join();
}

/** Reads lines of text, and learns new layouts from the lines that match no known layout. */
export class TextReader {
  /** True if some lines are in the W3C format, whose columns cannot be identified without its #Fields line. */
  hasBareW3c = false;
  private layouts: LineFormat[] = [];
  private readonly onLayout: (description: string) => void;

  constructor(onLayout: (description: string) => void) {
    this.onLayout = onLayout;
  }

  /** Layouts are tried in the order in which they were learnt, because a later one may be based on a few odd lines. */
  read(line: string, layouts: readonly LineFormat[] = this.layouts): LoggedRequest | undefined {
    for (const layout of layouts) {
      const request = layout.read(line);
      if (request) return request;
    }
    return undefined;
  }

  /** Learns layouts from lines that `read` could not read, and returns a result for each line. */
  learnFrom(lines: readonly string[]): (LoggedRequest | undefined)[] {
    const requests: (LoggedRequest | undefined)[] = lines.map(() => undefined);
    const split = lines.flatMap((line, at) => {
      const tokens = tokensOf(line);
      const isW3c =
        W3C_START.test(line) || tokens?.some(({ text, enclosure }) => enclosure !== 'quotes' && W3C_HEADER.test(text));
      this.hasBareW3c ||= isW3c === true;
      return tokens && !isW3c ? { line, at, tokens } : [];
    });
    const shapes = [...groupBy(split, ({ tokens }) => shapeOf(tokens)).values()].sort((a, b) => b.length - a.length);
    for (const alike of shapes) {
      let layouts: readonly LineFormat[] = this.layouts;
      let left = alike;
      for (let tries = 0; tries <= TRIES_PER_SHAPE; tries++) {
        for (const { line, at } of left) requests[at] = this.read(line, layouts);
        left = left.filter(({ at }) => !requests[at]);
        const rows = left.map(({ tokens }) => tokens);
        const learnt = tries < TRIES_PER_SHAPE && rows.length > 0 && this.learn(rows, left[0]?.line ?? '');
        if (!learnt) break;
        layouts = [learnt];
      }
    }
    return requests;
  }

  private learn(rows: readonly (readonly Token[])[], first: string): LineFormat | undefined {
    const roles = rolesIn(rows);
    const layout = roles && layoutOf(rows[0] as Token[], roles);
    if (!layout?.read(first)) return layout;
    if (!roles?.isGuess && this.layouts.length < LAYOUTS_KEPT) this.layouts.push(layout);
    this.onLayout(layout.description);
    return layout;
  }
}
