import type { Schemas } from '@app/client';
import type { CliCommand } from '../terminal/command.js';
import { collect, timeFrom } from '../terminal/parsers.js';

export type Filters = Omit<Schemas['RolloutRequest']['selector'], 'attention'> & { attention?: string | true };
type Selector = Schemas['RolloutRequest']['selector'];

/** The list's filters, which also select the clusters of a rollout. */
export function withFilterOptions(command: CliCommand): CliCommand {
  return command
    .option(
      '--state <states>',
      'only these states, separated by commas; the default leaves out deleted and released',
      collect,
    )
    .option('--search <text>', 'a part of the name, or a whole id or external id')
    .option('-n, --namespace <namespace>', 'only this project namespace')
    .option('--tenant <tenant>', 'only this tenant')
    .option('--plan <plan>', 'only this plan')
    .option('--outdated', 'only those whose plan has a later revision')
    .option('--kubernetes-version <version>', 'only those that run this version, such as 1.33 or 1.33.2')
    .option(
      '--version-expires-before <time>',
      'only those with a Kubernetes version or a machine image that expires by then; a time, or a duration such as 30d',
      timeFrom('ahead'),
    )
    .option('--external-id <id>', "the platform's own key")
    .option('-l, --label <key=value>', 'a label that it must have; may be repeated', collect)
    .option('--attention [reason]', 'only those that need a person');
}

export function selectorOf(options: Filters): Selector {
  const { state, search, namespace, tenant, plan, outdated, kubernetesVersion, versionExpiresBefore } = options;
  return {
    ...{ state, search, namespace, tenant, plan, outdated, kubernetesVersion, versionExpiresBefore },
    ...{ externalId: options.externalId, label: options.label },
    attention: options.attention?.toString() as Selector['attention'],
  };
}
