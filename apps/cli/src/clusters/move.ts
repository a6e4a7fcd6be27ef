import { type Cluster, type Schemas, unwrap } from '@app/client';
import { connect } from '../api/connect.js';
import { UsageError } from '../errors.js';
import type { CliCommand } from '../terminal/command.js';
import { confirm, type Consent } from '../terminal/confirm.js';
import { show } from '../terminal/output.js';
import { describeChanges } from './changes.js';
import { findCluster, fullName } from './find.js';
import { type ChangeOptions, showOutcome } from './outcome.js';

type MoveOptions = ChangeOptions &
  Consent & { tenant?: string; plan?: string; externalId?: string | false; dryRun?: boolean };

export function registerMove(program: CliCommand): void {
  program
    .command('move')
    .summary('give a cluster to another tenant or plan')
    .description(
      'Gives a cluster to another tenant or plan, after showing what would change. It keeps its id, history, ' +
        'protection and expiry. Naming the plan that it has brings it to the current revision.',
    )
    .clusterArgument()
    .option('--tenant <tenant>', 'the tenant that gets it')
    .option('--plan <plan>', "the plan that it follows; the cluster's own choices stay")
    .option('--external-id <id>', "the platform's own key")
    .option('--no-external-id', 'take that key away')
    .dryRunOption()
    .yesOption()
    .waitOptions()
    .outputOption()
    .examples('shootkeeper move web-1 --tenant payments', 'shootkeeper move web-1 --plan large --dry-run')
    .action(move);
}

async function move(reference: string, options: MoveOptions): Promise<void> {
  const { tenant, plan, externalId } = options;
  if ((tenant ?? plan ?? externalId) === undefined) throw new UsageError('Give --tenant, --plan or --external-id.');
  const client = connect();
  const cluster = await findCluster(client, reference);
  const send = (dryRun: boolean): Promise<Schemas['MovedCluster']> => {
    const body = { tenant, plan, externalId: externalId === false ? null : externalId, dryRun };
    return unwrap(client.POST('/v1/admin/clusters/{id}/move', { params: { path: { id: cluster.id } }, body }));
  };
  const preview = await send(true);
  if (options.dryRun) return show(preview, options, () => describeChanges(preview.changes));

  await confirm(`${describeChanges(preview.changes)}\nMove ${fullName(cluster)}?`, options);
  const moved = await send(false);
  const wait = options.wait && moved.operation?.id !== cluster.operation?.id;
  const describe = (each: Cluster): string =>
    `${fullName(each)} belongs to the tenant ${each.tenant}, with ${each.plan ? `the plan ${each.plan}` : 'no plan'}.`;
  await showOutcome(client, [moved], { ...options, wait }, { describe });
}
