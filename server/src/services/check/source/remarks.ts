// These checks report what the generators in `core/generators` notice while they write the file.
import type { Remark } from '../../../core/generators/generator.ts';
import type { CheckInfo } from '../check.ts';
import { GOOGLE_SPEC } from '../sources.ts';
import type { SourceCheck } from './source-check.ts';

const NEXT_DOCS = 'https://nextjs.org/docs/app/api-reference/file-conventions/metadata/robots';
const GENERATOR_DOCS = [
  NEXT_DOCS,
  'https://github.com/iamvishnusankar/next-sitemap',
  'https://github.com/nuxt-modules/robots',
  'https://github.com/alextim/astro-lib/tree/main/packages/astro-robots-txt',
  'https://github.com/mdreizin/gatsby-plugin-robots-txt',
];

function remarking(info: CheckInfo & { code: Remark['code'] }): SourceCheck {
  return { ...info, inSource: ({ source }) => source.remarks.filter(({ code }) => code === info.code) };
}

export const unreadableSource = remarking({
  code: 'unreadable-source',
  level: 'warning',
  summary: 'The code that makes robots.txt has a syntax error.',
  explanation: `Robotsmith cannot tell what such code makes, so nothing in it is checked. The editor goes on showing the
results of the last version that it could read, and says so. Fix the syntax error.`,
  sources: [],
});

export const ignoredOption = remarking({
  code: 'ignored-option',
  level: 'warning',
  summary: 'The generator does not know an option, and ignores it without a warning.',
  explanation: `Generators ignore what they do not know. With \`useragent\` for \`userAgent\`, Next.js gives the rules to every
crawler. With \`policy\` for \`policies\`, next-sitemap writes a file that allows everything.

Use the name that the message gives. \`robotsmith render\` prints the file that your options make.`,
  sources: GENERATOR_DOCS,
});

export const generatorTrap = remarking({
  code: 'generator-trap',
  level: 'warning',
  summary: 'With these options the generator writes no file, or not the one that they suggest.',
  explanation: `Each generator has surprises of its own:

- next-sitemap joins a list of crawlers into one name, and writes no file without \`generateRobotsTxt\`.
- astro-robots-txt writes no file if \`site\` is missing or an option is invalid. The build still succeeds.
- astro-robots-txt and gatsby-plugin-robots-txt encode paths, so \`%20\` becomes \`%2520\`.
- gatsby-plugin-robots-txt takes the \`development\` entry of \`env\` if none is called \`production\`.
- @nuxtjs/robots drops every other rule once \`*\` disallows \`/\`.

The message says what to change.`,
  sources: GENERATOR_DOCS,
});

export const failingBranch = remarking({
  code: 'failing-branch',
  level: 'info',
  summary: 'On one branch, the code fails or makes no robots.txt.',
  explanation: `Robotsmith cannot tell which branch production takes, so it shows the rules of the branches that work. If this
one is taken in a build, the build stops. If it is taken on a request, crawlers get an error instead of the file. Google
stops crawling for 12 hours when robots.txt answers with a server error.

If the branch only guards against a missing variable, give its value under \`env\` in \`robotsmith.json\`.`,
  sources: [GOOGLE_SPEC],
});
