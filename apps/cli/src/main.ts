import { commandGroups } from './commands/index.js';
import { CliCommand } from './terminal/command.js';
import { exitAfter } from './failure.js';

const AFTERWORD = `
Commands that call the api read SHOOTKEEPER_URL, and use SHOOTKEEPER_TOKEN or your login.
The exit code is 0 for success, 1 for a refusal or failure, and 2 for wrong usage.`;

/** Exits with 0 on success, 1 on a refusal or failure, and 2 on wrong usage. */
export async function run(args: string[], manifest: { version: string; description: string }): Promise<void> {
  // A reader such as `head` may leave before the output ends.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
    process.exit();
  });

  const program = new CliCommand('shootkeeper')
    .description(manifest.description)
    .version(manifest.version)
    .enablePositionalOptions()
    .showHelpAfterError('Add --help to see the usage.')
    .addHelpText('after', AFTERWORD)
    .examples('shootkeeper create web-1 --plan small --wait', 'shootkeeper stuck')
    .exitOverride();
  for (const [heading, registers] of Object.entries(commandGroups)) {
    program.commandsGroup(heading);
    for (const register of registers) register(program);
  }
  program.commandsGroup('Help:').helpCommand('help [command]', 'show how to use a command, with an example');
  await program.parseAsync(args, { from: 'user' }).catch(exitAfter);
}
