import { Command } from '@commander-js/extra-typings';
import { hasHole } from '../../core/syntax/file.ts';
import { RENDER_HELP } from '../help/changes.ts';
import { readRobotsInput } from '../inputs.ts';
import { envOption } from '../options.ts';
import { tell, write } from '../terminal.ts';

export const command = new Command('render')
  .description('Print the robots.txt that a project serves or that code makes, without running the code.')
  .argument('<source>', "a project's folder, or a file such as app/robots.ts or public/robots.txt")
  .addOption(envOption)
  .addHelpText('after', RENDER_HELP)
  .action(async (path, { env }) => {
    const { file, servingNotes } = await readRobotsInput(path, env);
    servingNotes.forEach(tell);
    if (file.lines.some(hasHole))
      tell(
        'A tag in braces marks a value that is known only when the code runs. To set a variable, add --env NAME=VALUE.',
      );
    await write(file.bytes);
  });
