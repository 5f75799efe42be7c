import { Command, Option } from '@commander-js/extra-typings';
import { finish } from '../../base/work.ts';
import type { ServerName } from '../../protocol/export.ts';
import { SERVERS } from '../../protocol/export.ts';
import { serverRulesFor } from '../../services/export/index.ts';
import { EXPORT_HELP } from '../help/policy.ts';
import { readRobotsInput } from '../inputs.ts';
import { collect, envOption } from '../options.ts';
import { projectFor } from '../project.ts';
import { tell, write } from '../terminal.ts';

export const command = new Command('export')
  .description('Turn whole-site blocks into rules for your server.')
  .argument('<robots>', 'a robots.txt: a file, a project folder, a web address or -')
  .addOption(
    new Option('--to <server>', 'the server to write for')
      .choices(Object.keys(SERVERS) as ServerName[])
      .makeOptionMandatory(),
  )
  .option('--block <who>', 'also refuse these bots, which may ignore robots.txt (repeatable)', collect)
  .addOption(envOption)
  .addHelpText('after', EXPORT_HELP)
  .action(async (robots, { to, block = [], env }) => {
    const input = await readRobotsInput(robots, env);
    const { knownTokens } = await projectFor(input.argument);
    const { text, notes } = finish(serverRulesFor(input.file, { to, block, knownTokens }));
    await write(text);
    for (const note of [...notes, ...input.fetchNotes]) tell(note);
  });
