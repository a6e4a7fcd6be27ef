import { InvalidArgumentError, Option } from 'commander';
import { isId } from '../api/lists.js';
import type { UninstallOptions } from '../installation/uninstall.js';
import type { CliCommand } from '../terminal/command.js';
import type { Consent } from '../terminal/confirm.js';
import type { Output } from '../terminal/output.js';
import { toSeconds } from '../terminal/parsers.js';

export function registerInstallationCommands(program: CliCommand): void {
  program
    .command('doctor')
    .summary('check the set-up, and change nothing')
    .description(
      "Checks PostgreSQL, Redis, the garden, its permissions and the clocks, with the api's and workers' settings. " +
        'It changes nothing, and exits with 1 if a check fails.',
    )
    .outputOption()
    .examples('shootkeeper doctor', 'shootkeeper doctor -o json')
    .action(async (options: Output) => (await import('../installation/doctor/doctor.js')).doctor(options));

  program
    .command('accept-garden')
    .summary('go on working after a namespace was replaced')
    .description(
      'Work stops when a namespace has another uid than before, since every Shoot would seem deleted. ' +
        'This accepts the namespace as KUBECONFIG shows it now. It needs DATABASE_URL too.',
    )
    .argument('<namespace>', 'the project namespace')
    .yesOption()
    .examples('shootkeeper accept-garden garden-dev')
    .action(async (namespace: string, options: Consent) =>
      (await import('../installation/accept-garden.js')).acceptGarden(namespace, options),
    );

  program
    .command('uninstall')
    .summary("take shootkeeper's finalizer, labels and annotations off its Shoots")
    .description(
      "Takes shootkeeper's finalizer, labels and annotations off this installation's Shoots, and deletes nothing. " +
        'Stop the workers first. It needs KUBECONFIG, SHOOTKEEPER_NAMESPACES, and DATABASE_URL or --installation.',
    )
    .option('--installation <id>', 'the label shootkeeper.dev/installation, if the database is gone', toId)
    .addOption(
      new Option('--watch <duration>', 'how long to look afterwards whether a worker puts the marks back')
        .argParser(toSeconds)
        .default(10, '10s'),
    )
    .option('--dry-run', 'list the Shoots, and change nothing')
    .yesOption()
    .examples('shootkeeper uninstall --dry-run', 'shootkeeper uninstall')
    .action(async (options: UninstallOptions) => (await import('../installation/uninstall.js')).uninstall(options));
}

function toId(text: string): string {
  if (!isId(text)) throw new InvalidArgumentError('It must be a UUID.');
  return text.toLowerCase();
}
