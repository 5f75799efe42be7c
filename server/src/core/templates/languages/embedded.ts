// ERB and EJS put Ruby and JavaScript between the same delimiters. Only conditions, loops and variables are followed.

import type { Origin } from '../../code/text.ts';
import { expressionIn, expressionsIn } from '../expression.ts';
import { codeOf, groupsIn, type Language, partOf, type Trim } from '../language.ts';
import { applied, type Expression, type TreeBuilder, Unparsed } from '../tree.ts';

/** Each reader gets the groups of its pattern. */
type Statements = readonly (readonly [RegExp, (tree: TreeBuilder, ...groups: Origin[]) => void])[];

const ruby = (code: Origin): Expression => expressionIn(code, 'ruby');
const script = (code: Origin): Expression => expressionIn(code, 'javascript');

const RUBY: Statements = [
  [/^#.*/d, () => undefined],
  [/^if\s(.+?)(?:\sthen)?$/dm, (tree, test) => tree.beginIf(ruby(test))],
  [/^unless\s(.+)/d, (tree, test) => tree.beginIf(applied('not', [ruby(test)]))],
  [/^elsif\s(.+)/d, (tree, test) => tree.divide(ruby(test))],
  [/^else\b/d, (tree) => tree.divide()],
  [/^case\s(.+)/d, (tree, subject) => tree.begin({ kind: 'if', arms: [] }, ruby(subject))],
  [/^when\s(.+)/d, (tree, values) => tree.when(expressionsIn(values, 'ruby'))],
  [/^end\b/d, (tree) => tree.end()],
  [
    /^(@?\w+)\s*=(?!=)(\s*(?:%w)?\[[^\]]*\]\s*$|.+)/dm,
    (tree, name, value) => tree.add({ kind: 'set', name: codeOf(name), value: ruby(value) }),
  ],
  [
    /^((?:%w)?\[[^\]]*\]|.+)\.(?:find_)?each\s+do\s*\|(\w+)\|/d,
    (tree, list, name) => tree.beginLoop([codeOf(name)], ruby(list)),
  ],
];

const JAVASCRIPT: Statements = [
  [/^(?:\/\/.*|;)/d, () => undefined],
  [/^if\s*\((.+)\)\s*\{/d, (tree, test) => tree.beginIf(script(test))],
  [/^\}\s*else\s+if\s*\((.+)\)\s*\{/d, (tree, test) => tree.divide(script(test))],
  [/^\}\s*else\s*\{/d, (tree) => tree.divide()],
  [/^\}\s*\)?/d, (tree) => tree.end()],
  [
    /^for\s*\(\s*(?:const|let|var)\s+(\w+)\s+of\s(.+)\)\s*\{/d,
    (tree, name, list) => tree.beginLoop([codeOf(name)], script(list)),
  ],
  [
    /^(?:const|let)\s+(\w+)\s*=(\s*\[[^\]]*\](?=\s*(?:;|$))|[^;\n{]+)/dm,
    (tree, name, value) => tree.add({ kind: 'set', name: codeOf(name), value: script(value), declares: true }),
  ],
  [
    /^(?:var\s+)?(\w+)\s*=(?![=>])([^;\n{]+)/d,
    (tree, name, value) => tree.add({ kind: 'set', name: codeOf(name), value: script(value) }),
  ],
  [
    /^(\[[^\]]*\]|.+)\.forEach\(\s*(?:function\s*)?\(?(\w+)\)?\s*(?:=>\s*)?\{/d,
    (tree, list, name) => tree.beginLoop([codeOf(name)], script(list)),
  ],
];

/** Other code may print anything, change any variable or return early, so the template is not followed at all. */
function readStatements(code: Origin, statements: Statements, tree: TreeBuilder): void {
  for (let rest = code; rest.start < rest.end; ) {
    const text = codeOf(rest);
    const statement = statements.find(([pattern]) => pattern.exec(text)?.index === 0);
    if (!statement) throw new Unparsed();
    const [pattern, read] = statement;
    read(tree, ...((groupsIn(rest, pattern) ?? []) as Origin[]));
    rest = partOf(rest, pattern.exec(text)?.[0].length ?? text.length);
  }
}

function spaceAround(before: string, after: string): Trim {
  return [before.length - before.replace(/[ \t]+$/, '').length, /^[ \t]*(?:\r?\n)?/.exec(after)?.[0].length ?? 0];
}

/** As Rails renders it, with Erubi. It escapes nothing in a text file. https://github.com/jeremyevans/erubi */
export const erb: Language = {
  tag: /(?<opener><%(?:==?|#)?)(?:(?:(?<=(?:^|\n)[ \t]*<%#?)(?<left>)|)-?(?<code>.*?)(?<right>-)?%>|.*)/dgs,
  trim({ opener = '', left, right }, before, after) {
    const [indent, lineEnd] = spaceAround(before, after);
    const endsLine = after.charAt(lineEnd - 1) === '\n';
    if (opener.includes('=')) return [0, right && endsLine ? lineEnd : 0];
    // A statement that has a line to itself leaves no empty line.
    return left !== undefined && endsLine ? [indent, lineEnd] : [0, 0];
  },
  read({ opener, code }, tree) {
    if (opener.includes('=')) tree.add({ kind: 'print', value: ruby(code) });
    else if (opener === '<%') readStatements(code, RUBY, tree);
  },
  falsy: 'none',
  filters: {},
};

/** https://ejs.co/#docs */
export const ejs: Language = {
  tag: /(?<opener><%[=#-]?)(?:(?<left>_)?(?<code>.*?)(?<right>[-_])?%>|.*)/dgs,
  trim({ left, right }, before, after) {
    const [indent, lineEnd] = spaceAround(before, after);
    return [left ? indent : 0, right === '_' ? lineEnd : right ? (/^\r?\n/.exec(after)?.[0].length ?? 0) : 0];
  },
  read({ opener, code }, tree) {
    if (opener === '<%') readStatements(code, JAVASCRIPT, tree);
    else if (opener !== '<%#') tree.add({ kind: 'print', value: script(code), isEscaped: opener === '<%=' });
  },
  falsy: 'empty text and zero',
  filters: {},
  hasBlockScope: true,
};
