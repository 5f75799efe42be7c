import { Command, Option } from '@commander-js/extra-typings';
import { finish } from '../../base/work.ts';
import { describeJoins, formatRobots, TEMPLATE_LEFT_ALONE } from '../../services/rewrite/index.ts';
import { FORMAT_HELP } from '../help/changes.ts';
import { deliverRewrite, readTextToRewrite } from '../rewrite-output.ts';
import { tell } from '../terminal.ts';

export const command = new Command('format')
  .description('Give keys their usual case and spacing, with one blank line between groups. No verdict changes.')
  .argument('<robots>', 'a file, a project folder, a web address or -')
  .option('--write', 'replace the file instead of printing the result')
  .addOption(new Option('--check', 'print nothing, and exit 1 if the file would change').conflicts('write'))
  .addHelpText('after', FORMAT_HELP)
  .action(async (robots, { write, check }) => {
    const input = await readTextToRewrite(robots, write);
    const formatted = input.file.isTemplate ? undefined : finish(formatRobots(input.file));
    if (!formatted) tell(TEMPLATE_LEFT_ALONE);
    if (check) {
      if (!formatted?.edits.length) return;
      process.exitCode = 1;
      return tell(`${input.kind === 'stdin' ? 'Standard input' : input.argument} is not formatted.`);
    }
    await deliverRewrite(input, (formatted ?? input).file.bytes, write);
    const joins = formatted && describeJoins(formatted);
    if (joins) tell(joins);
  });
