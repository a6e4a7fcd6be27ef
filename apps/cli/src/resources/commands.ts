import { Argument, InvalidArgumentError } from 'commander';
import { connect } from '../api/connect.js';
import type { CliCommand } from '../terminal/command.js';
import { collect } from '../terminal/parsers.js';
import { confirm, type Consent } from '../terminal/confirm.js';
import { isForPeople, type Output, show } from '../terminal/output.js';
import type { ApplyOptions } from './apply.js';
import { getResource, type Kind, kindCalled, KINDS, removeResource } from './kinds.js';
import { LISTINGS } from './listings.js';

export function registerResources(program: CliCommand): void {
  program
    .command('apply')
    .summary('store tenants, plans, policies, Cleaners, webhooks and cloud accounts from files')
    .description(
      'Stores tenants, plans, policies, Cleaners, webhooks and cloud accounts, once all of them have passed their checks. A document has ' +
        "`kind` (Tenant, Plan, Policy, Webhook or CloudAccount) and `name` beside the api's fields. A Cleaner is its unchanged manifest.",
    )
    .requiredOption('-f, --file <path>', 'a file, a folder, or - for standard input; may be repeated', collect)
    .option('--dry-run', 'check them and show what would change, but store nothing')
    .outputOption()
    .examples(
      'shootkeeper apply -f config/ --dry-run',
      "echo '{kind: Policy, name: careful, retentionSeconds: 604800}' | shootkeeper apply -f -",
    )
    .action(async (options: ApplyOptions) => (await import('./apply.js')).apply(options));

  program
    .command('show')
    .description('list tenants, plans, policies, Cleaners, webhooks or cloud accounts, or show one')
    .addArgument(kindArgument())
    .argument('[name]', 'the one to show in full', toName)
    .outputOption()
    .examples('shootkeeper show tenants', 'shootkeeper show plans', 'shootkeeper show policy default')
    .action(async (kind: Kind, name: string | undefined, options: Output) => {
      if (name === undefined) return LISTINGS[kind](connect(), options);
      const resource = await getResource(connect(), kind, name);
      await show(resource, isForPeople(options) ? { output: 'yaml' } : options, String);
    });

  program
    .command('remove')
    .description('remove a tenant, plan, policy, Cleaner, webhook or cloud account that nothing uses')
    .addArgument(kindArgument())
    .argument('<name>', 'the one to remove', toName)
    .yesOption()
    .outputOption()
    .examples('shootkeeper remove plan small')
    .action(async (kind: Kind, name: string, options: Output & Consent) => {
      const client = connect();
      await getResource(client, kind, name);
      await confirm(`Remove the ${kind} ${name}?`, options);
      await show(await removeResource(client, kind, name), options, () => `${kind}/${name} removed`);
    });
}

function kindArgument(): Argument {
  const kinds = Object.keys(KINDS).join(', ');
  return new Argument('<kind>', `one of ${kinds}, or its plural`).argParser((word) => {
    const kind = kindCalled(word);
    if (!kind) throw new InvalidArgumentError(`It must be one of ${kinds}.`);
    return kind;
  });
}

/** In a URL, these would stand for another route. */
function toName(text: string): string {
  if (/^\.*$/.test(text)) throw new InvalidArgumentError('It must be a name.');
  return text;
}
