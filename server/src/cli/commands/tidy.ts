import { Command } from '@commander-js/extra-typings';
import { finish } from '../../base/work.ts';
import { countRules, describeKept, TEMPLATE_LEFT_ALONE, tidyRobots } from '../../services/rewrite/index.ts';
import { TIDY_HELP } from '../help/changes.ts';
import { deliverRewrite, readTextToRewrite } from '../rewrite-output.ts';
import { tell } from '../terminal.ts';

export const command = new Command('tidy')
  .description('Remove the rules that do nothing, and prove that no verdict changes.')
  .argument('<robots>', 'a file, a project folder, a web address or -')
  .option('--write', 'replace the file instead of printing the result')
  .addHelpText('after', TIDY_HELP)
  .action(async (robots, { write }) => {
    const input = await readTextToRewrite(robots, write);
    const tidied = input.file.isTemplate ? undefined : finish(tidyRobots(input.file));
    await deliverRewrite(input, (tidied ?? input).file.bytes, write);
    if (!tidied) return tell(TEMPLATE_LEFT_ALONE);
    const { removed } = tidied;
    tell(
      removed.length > 0
        ? `Removed ${countRules(removed)}. It is proved that no verdict changes.`
        : 'Removed no rules.',
    );
    describeKept(tidied).forEach(tell);
  });
