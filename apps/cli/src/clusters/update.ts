import { type Cluster, type Schemas, unwrap } from '@app/client';
import { connect } from '../api/connect.js';
import { UsageError } from '../errors.js';
import type { CliCommand } from '../terminal/command.js';
import { confirm, type Consent } from '../terminal/confirm.js';
import { show } from '../terminal/output.js';
import { warn } from '../terminal/text.js';
import { describeChanges } from './changes.js';
import { isDeletedByUnprotect, wayBack } from './questions.js';
import { findCluster, fullName } from './find.js';
import { type ChangeOptions, showOutcome } from './outcome.js';
import { patchOf, type PatchOptions, withPatchOptions } from './patch-options.js';

type UpdateOptions = ChangeOptions & Consent & PatchOptions & { dryRun?: boolean };

export function registerUpdate(program: CliCommand): void {
  withPatchOptions(program.command('update'))
    .description('change a cluster, after showing what would change')
    .clusterArgument()
    .dryRunOption()
    .yesOption()
    .waitOptions()
    .outputOption()
    .examples(
      'shootkeeper update web-1 --set kubernetes.version=1.34.3 --wait',
      'shootkeeper update web-1 --expires 7d --yes',
      'shootkeeper update web-1 -f patch.yaml --override --dry-run',
    )
    .action(update);

  program
    .command('operate')
    .description("run one of Gardener's one-shot operations on a cluster")
    .clusterArgument()
    .argument('<operation>', 'reconcile, maintain, or a rotation such as rotate-credentials-start')
    .yesOption()
    .waitOptions()
    .outputOption()
    .examples('shootkeeper operate web-1 reconcile --wait')
    .action(operate);
}

async function update(reference: string, options: UpdateOptions): Promise<void> {
  const body = await patchOf(options);
  if (!body) throw new UsageError('Say what to change, for example with --set or --file.');
  const client = connect();
  const cluster = await findCluster(client, reference);
  const send = (dryRun: boolean): Promise<Cluster> => {
    const params = { path: { id: cluster.id }, query: { dryRun, override: options.override } };
    return unwrap(client.PATCH('/v1/clusters/{id}', { params, body }));
  };
  // The preview needs the garden, and the change itself does not.
  if (options.dryRun || !options.yes || body.deletionProtection === false) {
    const preview = (await send(true)) as Schemas['ClusterPreview'];
    for (const { path, message } of preview.warnings) warn([path, message].filter(Boolean).join(': '));
    const onlyUnprotects = body.deletionProtection === false && body.expiresAt === undefined;
    if (onlyUnprotects && isDeletedByUnprotect(cluster))
      warn(`The cluster has expired, so without protection it is deleted at once. ${wayBack([cluster], 'unprotect')}`);
    if (options.dryRun) return show(preview, options, () => describeChanges(preview.changes));
    await confirm(`${describeChanges(preview.changes)}\nChange ${fullName(cluster)}?`, options);
  }
  const changed = await send(false);
  const wait = options.wait && changed.operation?.id !== cluster.operation?.id;
  await showOutcome(client, [changed], { ...options, wait }, { warnsOf: () => options.yes === true });
}

async function operate(reference: string, type: string, options: ChangeOptions & Consent): Promise<void> {
  const client = connect();
  const cluster = await findCluster(client, reference);
  if (type !== 'reconcile') {
    const risk = 'It may replace its nodes or its credentials, and cannot be undone.';
    await confirm(`Run ${type} on ${fullName(cluster)}? ${risk}`, options);
  }
  const params = { path: { id: cluster.id } };
  const accepted = await unwrap(client.POST('/v1/clusters/{id}/operations', { params, body: { type } }));
  await showOutcome(client, [accepted], options);
}
