import { describe, expect, it } from 'vitest';
import { finish } from '../../../server/src/base/work.ts';
import { NO_PROJECT } from '../../../server/src/core/project/project.ts';
import { UNKNOWN_SITE } from '../../../server/src/core/routes/known-site.ts';
import { diskFiles } from '../../../server/src/io/files.ts';
import { previewSourcePolicy, sourceFixes } from '../../../server/src/services/sources/index.ts';
import { afterEdits, findingsIn, flat, nextRobots, route, sourceIn } from './projects.ts';

const sitemapConfig = (options) => ({
  'next-sitemap.config.js': `module.exports = {\n\tsiteUrl: "https://example.com",\n\tgenerateRobotsTxt: true,\n\trobotsTxtOptions: ${options},\n};\n`,
});

describe('a quick fix', () => {
  it.each([
    [nextRobots("{ rules: { useragent: 'GPTBot', disallow: '/a' } }"), "{ userAgent: 'GPTBot', disallow"],
    [nextRobots("{ rules: { disallow: ['/a', 'admin'] } }"), "['/a', '/admin']"],
    [nextRobots("{ rules: { disallow: ['/a', '/b', '/a'] } }"), "['/a', '/b']"],
    [nextRobots("{ rules: { userAgent: 'Googelbot', disallow: '/a' } }"), "'Googlebot'"],
    [nextRobots("{ rules: { disallow: '/_next/' } }"), "disallow: '/_next/', allow: ['/_next/*.css', '/_next/*.js'] }"],
    [route('`User-agent: *\nDisalow: /a\n`'), '\nDisallow: /a\n'],
    [
      route("['User-agent: *', 'Disallow: /_next/'].join('\\n')"),
      "'Disallow: /_next/', 'Allow: /_next/*.css', 'Allow: /_next/*.js']",
    ],
  ])("is made in the code's own syntax (%#)", async (files, wanted) => {
    const source = await sourceIn(files);
    const [fix] = await sourceFixes(source, (await findingsIn(source))[0], diskFiles);
    expect([afterEdits(source, fix.edits), flat(afterEdits(source, fix.edits))].join()).toContain(wanted);
  });

  it.each([
    ["['/a', 'admin', '/z']", "['/a', '/admin', '/z']"],
    ["['/a', '/b /c', '/z']", "['/a', '/b', '/c', '/z']"],
  ])('mends %s in its place, for every group that shares it', async (list, wanted) => {
    const groups = "[{ userAgent: '*', disallow: LIST }, { userAgent: 'bingbot', disallow: LIST }]";
    const source = await sourceIn(nextRobots(`{ rules: ${groups} }`, `const LIST = ${list};\n`));
    const [fix] = await sourceFixes(source, (await findingsIn(source))[0], diskFiles);
    expect(afterEdits(source, fix.edits)).toContain(`const LIST = ${wanted};`);
  });

  it('puts no comment into the text of a template literal', async () => {
    const source = await sourceIn(route('`User-agent: *\nDisalow: /a\n`'));
    const fixes = await sourceFixes(source, (await findingsIn(source))[0], diskFiles);
    expect(fixes.filter(({ title }) => title.startsWith('Ignore'))).toEqual([]);
  });
});

describe('a policy', () => {
  const previewOf = async (files, request) => {
    const source = await sourceIn(files);
    return {
      source,
      preview: await previewSourcePolicy(
        source,
        request,
        { project: NO_PROJECT, site: UNKNOWN_SITE, files: diskFiles },
        finish,
      ),
    };
  };
  const BLOCK = { block: ['GPTBot', 'CCBot'] };

  it.each([
    [
      nextRobots("{ rules: { disallow: '/a' } }"),
      BLOCK,
      /rules: \[\{ disallow: '\/a' \}, \{ userAgent: \['\w+Bot', '\w+Bot'\], disallow: '\/' \}\]/,
    ],
    [
      nextRobots("{ rules: [{ disallow: '/a' }, { userAgent: ['GPTBot', 'CCBot'], disallow: '/' }] }"),
      { allow: ['CCBot'] },
      /userAgent: \['GPTBot'\]/,
    ],
    [
      sitemapConfig('{\n\t\tpolicies: [\n\t\t\t{ userAgent: "*", allow: "/" }, // All\n\t\t],\n\t}'),
      BLOCK,
      /\/\/ All(\n\t\t\t\{ userAgent: "\w+Bot", disallow: "\/" \},){2}\n\t\t\]/,
    ],
    [sitemapConfig('{}'), BLOCK, /policies: \[\s+\{ userAgent: "\*", allow: "\/" \},\s+\{ userAgent: "\w+Bot"/],
    [
      route('`\n    User-agent: *\n    Disallow: /a\n\n    Sitemap: https://example.com/s.xml\n  `'),
      BLOCK,
      /\/a\n\n(?: {4}.*\n)+ {4}Disallow: \/\n\n {4}Sitemap/,
    ],
    [
      {
        'next-sitemap.config.js':
          "module.exports = {\n  siteUrl: 'https://example.com',\n  generateRobotsTxt: true,\n};",
      },
      BLOCK,
      /true,\n {2}robotsTxtOptions: \{\n {4}policies: \[\n {6}\{ userAgent: '\*'/,
    ],
    [
      {
        'astro.config.mjs':
          "import robots from 'astro-robots-txt';\nexport default { site: 'https://example.com', integrations: [robots()] };",
      },
      BLOCK,
      /robots\(\{\n {2}policy: \[/,
    ],
    [
      route("['User-agent: *', 'Disallow: /a', 'Sitemap: ' + process.env.MAP].join('\\n')"),
      BLOCK,
      /'Disallow: \/', '', 'Sitemap: '|Disallow: \/\\n\\nSitemap: '/,
    ],
    [route("'User-agent: *\\nDisallow: /a\\n'"), BLOCK, /Disallow: \/a\\n\\n.*User-agent: \w+Bot\\nDisallow: \/\\n'/],
  ])('edits the code, with its quotes and indentation (%#)', async (files, request, wanted) => {
    const { source, preview } = await previewOf(files, request);
    const edited = afterEdits(source, preview.edits);
    expect([edited, flat(edited)].join()).toMatch(wanted);
    const again = await previewOf({ [Object.keys(files)[0]]: edited }, request);
    expect(again.preview.edits).toEqual([]);
  });

  it('gives a snippet where the rules come from a package', async () => {
    const files = nextRobots('{ rules }', "import { rules } from 'cms';\n");
    const { preview } = await previewOf(files, { block: ['GPTBot'] });
    expect(preview).toMatchObject({ kind: 'by-hand', lines: [{ text: "{ userAgent: 'GPTBot', disallow: '/' }," }] });
  });

  it.each([
    [{ open: ['GPTBot'] }, /Where STAGE is preview, the edit would open \/ to GPTBot/],
    [{ blockPath: ['/b/'], for: ['GPTBot'] }, /Where STAGE is preview, the edit would open \/ to GPTBot/],
  ])('refuses %j, which would let a crawler into a closed preview', async (request, cause) => {
    const files = nextRobots("{ rules: [{ disallow: process.env.STAGE === 'preview' ? '/' : '/a' }] }");
    expect((await previewOf(files, request)).preview.cause).toMatch(cause);
  });

  it('gives a snippet in the form of the lines around it', async () => {
    const files = route("['User-agent: *', 'Disallow: ' + process.env.HIDDEN].join('\\n')");
    const { lines } = (await previewOf(files, { blockPath: ['/b/'], for: ['GPTBot'] })).preview;
    expect(lines.map(({ text }) => text)).toEqual(["'User-agent: GPTBot',", "'Disallow: /b/',", "'',"]);
  });

  it('puts a group where it takes over no line of another branch', async () => {
    const files = route("['User-agent: *', 'Disallow: /a', process.env.NOINDEX ? 'Disallow: /' : ''].join('\\n')");
    const { source, preview } = await previewOf(files, { block: ['GPTBot'] });
    expect(flat(afterEdits(source, preview.edits))).toContain(
      "? 'Disallow: /' : '', '', 'User-agent: GPTBot', 'Disallow: /']",
    );
  });

  it.each([
    [
      route(`\`User-agent: *\\nDisallow: \${ADMIN}\\n\``, "export const ADMIN = '/a';\n"),
      '{ADMIN}\\nDisallow: /b/\\n`',
    ],
    [route("'User-agent: *\\nDisallow: ' + ADMIN + '\\n'", "const ADMIN = '/a';\n"), "ADMIN + '\\nDisallow: /b/\\n'"],
    [route("['User-agent: *', 'Disallow: ' + ADMIN].join('\\n')", "const ADMIN = '/a';\n"), "ADMIN, 'Disallow: /b/']"],
    [nextRobots('{ rules: { disallow } }', "export const disallow = ['/a'];\n"), "disallow: [...disallow, '/b/']"],
  ])('adds a rule beside the use of a constant (%#)', async (files, wanted) => {
    const { source, preview } = await previewOf(files, { blockPath: ['/b/'] });
    expect(afterEdits(source, preview.edits)).toContain(wanted);
  });

  it('puts a rule outside a neighbour that only some branches print', async () => {
    const files = route(
      "['User-agent: *', 'Disallow: /a', process.env.MAP ? 'Sitemap: https://a.example/s' : ''].join('\\n')",
    );
    const { source, preview } = await previewOf(files, { blockPath: ['/b/'] });
    expect(afterEdits(source, preview.edits)).toContain("'Disallow: /a', 'Disallow: /b/', process");
  });

  const SWAP = { allowPath: ['/a/'], blockPath: ['/b/'] };
  const withList = (above) => nextRobots('{ rules: { disallow: LIST } }', `const LIST = ['/x/', '/a/'];\n${above}\n`);

  it.each(["import { guard } from 'auth';\nconst unused = guard(LIST);", 'globalThis.paths = LIST;'])(
    'never changes a list that unknown code has: %s',
    async (code) => {
      expect((await previewOf(withList(code), SWAP)).preview.cause).toContain('known only when this code runs');
    },
  );

  it.each([
    withList('export { LIST as PRIVATE };'),
    withList('export const needsLogin = (path) => LIST.includes(path);'),
    withList('const { length, ...copy } = LIST;\nexport const other = { copy };'),
    withList('export const all = [];\nfor (const path of LIST) all.push(path);'),
    withList('export const all = [];\nconst keep = (path) => all.push(path);\nLIST.forEach(keep);'),
    {
      'next-sitemap.config.js':
        "const LIST = ['/x/', '/a/'];\nmodule.exports = { siteUrl: 'https://example.com', exclude: LIST, generateRobotsTxt: true, robotsTxtOptions: { policies: [{ userAgent: '*', disallow: LIST }] } };",
    },
  ])('never changes a list that other code can read (%#)', async (files) => {
    expect((await previewOf(files, SWAP)).preview.cause).toContain('a value that other code can read');
  });

  it.each([
    {
      ...nextRobots(
        "{ rules: [{ disallow: '/a' }, ...BOTS.map((userAgent) => ({ userAgent, allow: '/' }))] }",
        "import { BOTS } from '../bots';\n",
      ),
      'bots.ts': "export const BOTS = ['GPTBot', 'CCBot'];",
    },
    {
      'astro.config.mjs':
        "import robots from 'astro-robots-txt';\nexport default { site: 'https://example.com', integrations: [robots({ policy: [{ userAgent: '*', disallow: ['/a'] }] })] };",
    },
  ])('edits options and callbacks that are handed to imported code for the rules alone (%#)', async (files) => {
    expect((await previewOf(files, { blockPath: ['/b/'] })).preview.kind).toBe('edit');
  });

  it('changes a list that only the rules read', async () => {
    const { source, preview } = await previewOf(withList('console.log(LIST);'), SWAP);
    expect(afterEdits(source, preview.edits)).toContain("LIST = ['/x/', '/b/']");
  });
});
