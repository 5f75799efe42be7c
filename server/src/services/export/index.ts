import { UserError } from '../../base/errors.ts';
import type { Work } from '../../base/work.ts';
import { foreignFormatOf } from '../../core/matching/file-kind.ts';
import { causesIn } from '../../core/matching/misreading.ts';
import { nameCrawlers } from '../../core/proofs/names.ts';
import type { RobotsFile } from '../../core/syntax/file.ts';
import type { ServerName, ServerRules } from '../../protocol/export.ts';
import { SERVERS } from '../../protocol/export.ts';
import { blockedTokens } from './blocked.ts';
import { clausesFor } from './clauses.ts';
import { cloudflare } from './cloudflare.ts';
import type { Writer } from './servers.ts';
import { apache, caddy, nginx } from './servers.ts';

// Converts the whole-site blocks of a robots.txt into server rules that answer with status 403.

const WRITERS: Readonly<Record<ServerName, Writer>> = { nginx, apache, caddy, cloudflare };
const LIARS = 'These rules check the User-Agent header, so a bot that lies about its name still gets through.';

/** A note can quote the file. Servers expand variables and join lines even in a comment, so only plain signs stay. */
function asComment(note: string): string {
  return `# ${note.replace(/[^\w .,:;!'"()*/@#-]/g, '?')}`;
}

export interface ExportRequest {
  readonly to: ServerName;
  /** More crawlers to refuse, such as fetchers that ignore robots.txt. */
  readonly block: readonly string[];
  readonly knownTokens: readonly string[];
}

export function* serverRulesFor(file: RobotsFile, { to, block, knownTokens }: ExportRequest): Work<ServerRules> {
  if (foreignFormatOf(file)) throw new UserError(`Cannot export this file. ${causesIn(file).join(' ')}`);
  const { tokens, notes } = yield* blockedTokens(file, block, knownTokens);
  const { matcher, write } = WRITERS[to];
  const { clauses, exported, notes: leftOut } = clausesFor(tokens, matcher);
  const header = [
    `Made from robots.txt by "robotsmith export". Edit robots.txt, and export again.`,
    SERVERS[to].place,
    LIARS,
    ...notes,
    ...leftOut,
  ];
  const { text, notes: own = [] } = write(clauses, header.map(asComment));
  const outcome =
    exported.length > 0
      ? [`Answers 403 to ${nameCrawlers(exported)}, except for /robots.txt.`, SERVERS[to].place, LIARS]
      : ['No rule was made, because the file blocks no crawler from the whole site by a name that a server can see.'];
  const preface = to === 'cloudflare' ? [...header, ...own, 'Copy no line that starts with #.'].map(asComment) : [];
  return {
    text,
    preface: preface.map((line) => `${line}\n`).join(''),
    notes: [...outcome, ...own, ...notes, ...leftOut],
  };
}
