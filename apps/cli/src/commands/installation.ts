import type { Command } from 'commander';
import type { Consent } from '../terminal/confirm.js';
import { examples, yesOption } from './options.js';

export function registerInstallationCommands(program: Command): void {
  program
    .command('accept-garden')
    .summary('go on working after a namespace was replaced')
    .description(
      'Work stops when a namespace has another uid than before, since every Shoot would seem deleted. ' +
        'This accepts the namespace as KUBECONFIG shows it now. It needs DATABASE_URL too.',
    )
    .argument('<namespace>', 'the project namespace')
    .addOption(yesOption())
    .addHelpText('after', examples('shootkeeper accept-garden garden-dev'))
    .action(async (namespace: string, options: Consent) =>
      (await import('../installation/accept-garden.js')).acceptGarden(namespace, options),
    );
}
