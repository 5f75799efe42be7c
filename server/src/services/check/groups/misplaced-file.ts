import { foreignFormatOf } from '../../../core/matching/file-kind.ts';
import { rangeOf } from '../../../core/syntax/edits.ts';
import type { Check } from '../check.ts';
import { GOOGLE_SPEC, RFC_9309 } from '../sources.ts';

const RIGHT_NAME = 'robots.txt';
const MISNAMED = /^robots?(?:\.txt)+$/i;
const RULES = 'User-agent: *\nDisallow: /admin/\n';
const MARKED = '«User-agent: *»\nDisallow: /admin/\n';

export const misplacedFile: Check = {
  code: 'misplaced-file',
  level: 'warning',
  summary: 'Crawlers will not find the file, because of its name or its folder.',
  explanation: `Crawlers ask for \`/robots.txt\`, in lower case, at the root of each host. \`Robots.txt\` is found only on
servers that ignore letter case, and \`robot.txt\` and \`robots.txt.txt\` never are. An audit also reports a copy below the
root, which no crawler reads. In a project, the file must also lie where the framework looks for it, such as \`public/\`.

Rename or move the file. Names such as \`robots.staging.txt\` or \`robots.txt.liquid\` are taken for sources that a build puts in
place, and are not reported.`,
  sources: [RFC_9309, GOOGLE_SPEC],
  examples: [
    { text: MARKED, name: 'robot.txt', note: 'Saved as robot.txt, these rules are never fetched.' },
    { text: RULES, name: 'robots.staging.txt', note: 'A copy named robots.staging.txt is left alone.' },
    ...['Robots.txt', 'ROBOTS.TXT', 'robots.txt.txt'].map((name) => ({ text: MARKED, name })),
    ...['robots.txt', 'example.com.txt', 'robots.txt.liquid', 'customRobots.txt'].map((name) => ({
      text: RULES,
      name,
    })),
  ],
  *find({ file, name }) {
    const [top] = file.lines;
    if (!top || !name || name === RIGHT_NAME || !MISNAMED.test(name) || foreignFormatOf(file)) return;
    const outcome =
      name.toLowerCase() === RIGHT_NAME
        ? `a case-sensitive server will not find ${name}, and they may then crawl everything`
        : `they never read ${name}`;
    yield {
      range: rangeOf(top),
      message: `Crawlers ask for /${RIGHT_NAME}, so ${outcome}. Rename the file.`,
      fixes: () => [
        {
          title: `Rename to ${RIGHT_NAME} (crawlers start to obey the file)`,
          action: { kind: 'rename', name: RIGHT_NAME },
          preferred: true,
        },
      ],
    };
  },
};
