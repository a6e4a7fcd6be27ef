import { Command } from 'commander';
import { commandGroups } from './commands/index.js';
import { exitAfter } from './failure.js';

/** Exits with 0 on success, 1 on a refusal or failure, and 2 on wrong usage. */
export async function run(args: string[], manifest: { version: string; description: string }): Promise<void> {
  // A reader such as `head` may leave before the output ends.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
    process.exit();
  });

  const program = new Command('shootkeeper')
    .description(manifest.description)
    .version(manifest.version)
    .enablePositionalOptions()
    .showHelpAfterError('Add --help to see the usage.')
    .exitOverride();
  for (const register of commandGroups) register(program);
  await program.parseAsync(args, { from: 'user' }).catch(exitAfter);
}
