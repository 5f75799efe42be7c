// Scripts and server configs can put any file at /robots.txt. They are not followed, so a mention makes the answer unknown.

import type { SourceFile } from '../code/parse.ts';
import type { Place } from '../project/fact.ts';
import { codeOf, type Match, matchesIn } from './lines.ts';
import { isCode, SERVER_CONFIG } from './survey.ts';

export interface Mention {
  readonly place: Place;
  /** False if it only reads the file or names it in a list, so that a file which is served stays served. */
  readonly mayReplace: boolean;
}

const FILE = /robots[\w.\\-]{0,20}\.txt|\*\.txt\b/i;
/** These only look at the file, or at the site. */
const CHECKS = /\b(?:robotsmith|curl|echo\b[^>|]*$|grep|lighthouse)|\b(?:test|\[) +(?:! +)?-[fes]\b/;
const COMMAND_WRITES =
  /\b(?:cp|mv|rm|ln|sed|tee|COPY|ADD|envsubst|n?cpx?|cpy|copyfiles|copy|Copy-Item)\b|>|robots[^:]*:\/.*robots/;
const SERVER_ANSWERS =
  /\b(?:return|alias|root|proxy_pass|rewrite|deny|respond|redir(?:ect)?|RewriteRule|static_files)\b/i;
const CODE_WRITES =
  /\b(?:(?:write|copy|append|emit|output)_?File|write_text|rename|unlink|createWriteStream|(?:cp|copy|rm)(?:Sync|2)?\(|File\.(?:write|open)|file_put_contents|viteStaticCopy|CopyPlugin|new Response)|\bopen\(.*['"]w|\.(?:get|use)\(\s*['"`]\/robots/i;
/** Packages that write a robots.txt, and have no reader. */
const WRITING_PACKAGE =
  /"(?!astro-robots-txt"|gatsby-plugin-robots-txt"|@nuxtjs\/robots"|nuxt-simple-robots"|robotsmith|robots-|@types\/)[\w@/.-]*(?:robots|vite-(?:\w+-)?sitemap)[\w.-]*"\s*:\s*"[\^~]?\d/;

/** The line of a match, with the block that the line opens. */
function statementAt({ file, start, end }: Match): string {
  const code = codeOf(file);
  const line = code.slice(code.lastIndexOf('\n', start) + 1, end);
  return line + (/^[^\n{]*\{[^}]*|^[^\n]*(?:\n\s*static_files.*)?/.exec(code.slice(end, end + 1000))?.[0] ?? '');
}

function mentionsInFile(file: SourceFile): Mention[] {
  const writesInCode = isCode(file.uri) && FILE.test(file.text) && CODE_WRITES.test(codeOf(file));
  return matchesIn(file, FILE).flatMap((match) => {
    const { place, start, end } = match;
    const statement = statementAt(match);
    const isByName = /robots/i.test(file.text.slice(start, end));
    if (isCode(file.uri))
      return { place, mayReplace: isByName && writesInCode && !/includeAssets|https?:\/\//.test(statement) };
    if (SERVER_CONFIG.test(file.uri)) return { place, mayReplace: isByName && SERVER_ANSWERS.test(statement) };
    return CHECKS.test(statement) && !COMMAND_WRITES.test(statement)
      ? []
      : { place, mayReplace: isByName && COMMAND_WRITES.test(statement) };
  });
}

/** Those that may replace the file come first. */
export function mentionsIn(scripts: readonly SourceFile[], ownManifest: string): Mention[] {
  const isTurnedOff = matchesIn(scripts, /\bgenerateRobotsTxt\s*:\s*false/).length > 0;
  const packages = matchesIn(isTurnedOff ? [] : scripts.filter(({ uri }) => uri === ownManifest), WRITING_PACKAGE);
  const all = [...scripts.flatMap(mentionsInFile), ...packages.map(({ place }) => ({ place, mayReplace: true }))];
  return all.sort((a, b) => Number(b.mayReplace) - Number(a.mayReplace));
}

/** The flags with which a build is given another base path than its config has. */
export function baseFlagsIn(scripts: readonly SourceFile[]): Match[] {
  return matchesIn(
    scripts.filter(({ uri }) => !isCode(uri)),
    /\b(?:hugo|jekyll|vite(?:press)?|ng|astro|eleventy|build)\b[^\n&;]*?(?:\\\r?\n[^\n&;]*?){0,5} (?:--base(?:-?url|-href)?|--pathprefix)[= ]+\\?["']?([^\s"'\\]*)/i,
  );
}
