import { listNames } from '../../../base/words.ts';
import { leavesRulesOpen } from '../../../core/generators/output.ts';
import type { SourceCheck } from './source-check.ts';

export const unknownOutput: SourceCheck = {
  code: 'unknown-output',
  level: 'info',
  summary: 'Some generated rules are known only when the code runs.',
  explanation: `Robotsmith reads your code and never runs it. So it does not know a request, a database's answer or what a
package returns. Verdicts that depend on those are marked conditional, and mistakes there may be missed.

For an environment variable, give its value under \`env\` in \`robotsmith.json\`. For anything else, start your dev server
and check its address, as in \`robotsmith check http://localhost:3000/robots.txt\`.`,
  sources: [],
  inSource({ source: { file, lines, trace, entry, remarks, generator } }) {
    const said = remarks.filter(({ code }) => code === 'unknown-output');
    const open = file.lines.filter(leavesRulesOpen);
    if (open.length === 0) return said;
    const conditions = open.some(({ branch }) => branch) ? lines.filter(({ value }) => value.startsWith('{% if ')) : [];
    const texts = [...open.flatMap(({ index }) => lines[index] ?? []), ...conditions];
    const holes = texts.flatMap(({ pieces }) => pieces.filter(({ hole }) => hole));
    const names = [...new Set(holes.flatMap(({ hole }) => hole ?? []))];
    const advice = names.every((name) => trace.variables.has(name))
      ? 'Give the values under "env" in robotsmith.json.'
      : 'Check the address of your dev server too.';
    const origins = holes.flatMap(({ origin }) => origin ?? []);
    return [
      ...said,
      {
        origin: origins.find((origin) => origin.file.uri === entry.uri) ?? origins[0],
        message: `Some rules are not checked, because they depend on what is known only when the ${generator.isTemplate ? 'template is rendered' : 'code runs'}: ${listNames(names)}. ${advice}`,
      },
    ];
  },
};

export const untestedVersion: SourceCheck = {
  code: 'untested-version',
  level: 'info',
  summary: 'The file depends on a version of a package that Robotsmith was not tested with, or cannot tell.',
  explanation: `Versions of one generator write different files. Robotsmith takes the version from your lock file, or else from
\`package.json\`. Outside the tested range it follows the nearest version that it knows, and gives no warning about options.
If \`package.json\` allows versions that differ and no lock file decides, it follows the newest, as a fresh install would.

To see the real file, check the address of your site or dev server, as in
\`robotsmith check http://localhost:3000/robots.txt\`.`,
  sources: [],
  inSource: ({ source }) => source.remarks.filter(({ code }) => code === 'untested-version'),
};
