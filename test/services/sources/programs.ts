// Makes small random programs that build a text, for comparing the evaluator with Node.

/** A package that does whatever unknown code is allowed to do. `MOOD` picks its behaviour for one run. */
export const PACKAGE = `
let state = 1;
const kept = [];
export function setMood(mood) { state = mood; kept.length = 0; }
export function maybe() { state = (state * 48271) % 2147483647; return state % 7 < 3; }
function meddle(value) {
  if (typeof value === 'function') { if (maybe()) meddle(value('m;')); }
  else if (Array.isArray(value)) { if (maybe()) value.push('p;'); else if (maybe()) value.length = 0; }
  else if (value instanceof Set) value.add('s;');
  else if (value instanceof Map) value.set('k', 'v;');
  else if (value && typeof value === 'object') for (const each of Object.values(value)) meddle(each);
}
export function take(value) { kept.push(value); meddle(value); return value; }
export function later() { for (const value of kept) meddle(value); }
export function items() { return maybe() ? [] : maybe() ? ['i;'] : ['i;', 'j;']; }
export function nothing() { return maybe() ? undefined : ['n;']; }
export function risky() { if (maybe()) throw new Error('no'); }
export async function remote() { if (maybe()) throw new Error('no'); return 'r;'; }
`;

const SHARED = `
export const shared = ['h;'];
export const box = { list: ['x;'], add(item) { this.list.push(item); } };
export function register(item) { shared.push(item); return shared.length; }
`;

/** `random` gives numbers from 0 up to 1. Returns the files of a Next.js route. */
export function randomProgram(random) {
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const from = (makers) => () => pick(makers)();
  let names = 0;
  const fresh = () => `v${++names}`;
  const word = () => `'${pick([...'abcdef'])};'`;
  const place = () => pick(['a', 'a', 'b', 'b', 'shared', 'box.list', 'site.paths', "site['more']"]);
  const item = from([
    word,
    word,
    word,
    () => 'text',
    () => `(${test()} ? ${word()} : ${word()})`,
    () => `String(count)`,
  ]);
  const list = from([
    place,
    place,
    () => `[${item()}, ${item()}]`,
    () => `[...${place()}]`,
    () => `${place()}.slice(1)`,
    () => `${place()}.concat(${place()})`,
    () => `${place()}.filter((each) => each !== ${word()})`,
    () => `${place()}.map((each) => each.toUpperCase())`,
    () => `${place()}.toSorted()`,
    () => `[...new Set(${place()})]`,
    () => `(${test()} ? ${place()} : ${place()})`,
    () => `(nothing() ?? ${place()})`,
    () => `({ yes: a, no: b })[maybe() ? 'yes' : 'no']`,
    () => `[a, b][Number(maybe())]`,
    () => `same(${place()})`,
    () => 'items()',
  ]);
  const test = from([
    () => 'maybe()',
    () => 'flag',
    () => '!flag',
    () => 'count > 1',
    () => 'process.env.FLAG',
    () => "process.env.FLAG === 'on'",
    () => "(process.env.FLAG || 'off') === 'off'",
    () => `${place()}.length > 1`,
    () => `${place()}.includes(${word()})`,
    () => `seen.has(${word()})`,
    () => `Array.isArray(${pick(['seen', 'a'])})`,
    () => '(maybe() && flag)',
    () => 'isReady()',
  ]);
  const simple = from([
    () => `${place()}.push(${item()});`,
    () => `${list()}.push(${item()});`,
    () => `${place()}.unshift(...${list()});`,
    () => `${place()}.${pick(['pop()', 'shift()', 'reverse()', 'sort()', 'splice(0, 1)', "fill('z;')"])};`,
    () => `${place()}.length = 0;`,
    () => `b = ${list()};`,
    () => `site.paths = ${list()};`,
    () => `Object.assign(site, { more: ${list()} });`,
    () => `({ paths: b } = site);`,
    () => `flag = Boolean(${test()});`,
    () => 'count++;',
    () => `text += ${word()};`,
    () => `seen.add(${item()});`,
    () => `table.set('k', ${item()});`,
    () => `box.add(${item()});`,
    () => `const ${fresh()} = register(${item()});`,
    () => `const ${fresh()} = { unused: ${test()} ? ${place()}.push(${word()}) : 0 };`,
    () => `const ${fresh()} = take(${pick([place(), 'site', 'seen', 'table', `{ inner: ${place()} }`])});`,
    () => `console.assert(${place()});`,
    () => 'later();',
  ]);
  const statement = (depth, canAwait) => {
    if (depth === 0 || random() < 0.45) return simple();
    const block = (isAsync = canAwait) => `{ ${statement(depth - 1, isAsync)} ${simple()} }`;
    const name = fresh();
    const waiting = [
      () => `await (async () => ${block(true)})();`,
      () => `(async () => { await 0; ${simple()} })();`,
      () => `try { text += await remote(); ${simple()} } catch ${block()}`,
      () => `await remote().then(() => { ${simple()} }).catch(() => ${block(false)});`,
      () => `const ${name} = (async () => { await 0; return [...${place()}]; })(); ${simple()} b = await ${name};`,
      () => `await Promise.all([1, 2].map(async () => { await 0; ${simple()} }));`,
    ];
    return pick([
      () => `if (${test()}) ${block()} else ${block()}`,
      () => `if (${test()}) ${block()}`,
      () => `for (const each of [...${list()}]) { ${pick(['count++;', 'text += each;', 'b.push(each);'])} }`,
      () => `for (let i = 0; i < 2; i++) ${block()}`,
      () => `function ${name}() ${block(false)} ${pick([`${name}();`, `take(${name});`, `take({ ${name} });`, ''])}`,
      () => `const ${name} = ${list()}; ${simple()} ${name}.push(${item()});`,
      () => `take(() => ${block(false)});`,
      () => `take(() => ${list()});`,
      () => `try { ${simple()} risky(); ${simple()} } catch ${block()}`,
      () => `class C${name} { constructor() ${block(false)} } ${pick([`new C${name}();`, ''])}`,
      () => `switch (count) { case 0: ${block()} break; default: ${block()} }`,
      ...(canAwait ? waiting : []),
    ])();
  };
  const some = (most) => Array.from({ length: Math.floor(random() * (most + 1)) }, () => statement(2, true)).join('\n');
  const shown = ['a', 'b', 'shared', 'box.list', 'site.paths', 'site.more', '[...seen]'].map(
    (each) => `${each}.join('')`,
  );
  return {
    'app/robots.txt/route.js': `import { items, later, maybe, nothing, remote, risky, take } from 'meddler';
import { box, register, shared } from '../shared.js';
${pick(['', '', "import '../more.js';"])}
const a = ['a;', 'b;'], site = { paths: ['c;'], more: [] }, seen = new Set(['a;']), table = new Map([['k', 't;']]);
let b = [], flag = false, count = 0, text = '';
const same = (value) => value, isReady = async () => false;
${some(3)}
export async function GET() {
${some(3)}
return new Response([${shown}, table.get('k'), text, count, flag].join('\\n'));
}
`,
    'app/shared.js': SHARED,
    'app/more.js': `import { register } from './shared.js';\nexport const count = register(${word()});\n`,
  };
}
