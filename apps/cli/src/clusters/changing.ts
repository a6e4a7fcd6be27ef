import { type Cluster, unwrap } from '@app/client';
import type { Command } from 'commander';
import { connect } from '../api/connect.js';
import { tryEach } from '../api/explain.js';
import {
  clustersArgument,
  examples,
  outputOption,
  reasonOption,
  timeoutOption,
  toSeconds,
  waitOption,
  yesOption,
} from '../terminal/options.js';
import { confirm, type Consent } from '../terminal/confirm.js';
import { aligned } from '../terminal/table.js';
import { countOf } from '../terminal/text.js';
import { duration } from '../terminal/time.js';
import { verdictOn } from './advice.js';
import { findClusters, fullName } from './find.js';
import { type ChangeOptions, showOutcome } from './outcome.js';

const ACTIONS = {
  restore: 'cancel a deletion that has not yet gone to the garden',
  hibernate: "stop a cluster's nodes and control plane, and keep its data",
  wake: 'start a hibernated cluster',
  retry: 'retry the operation that failed',
} as const;

export function registerChanging(program: Command): void {
  program
    .command('delete')
    .description('delete clusters, after the retention that their policy gives')
    .addArgument(clustersArgument())
    .option('--grace-period <duration>', 'how long Gardener may work before force is considered', toSeconds)
    .addOption(reasonOption())
    .addOption(yesOption())
    .addOption(waitOption())
    .addOption(timeoutOption())
    .addOption(outputOption())
    .addHelpText(
      'after',
      examples(
        'shootkeeper delete web-1 --reason "trial ended"',
        'shootkeeper delete ci-7 ci-8 --grace-period 30m --yes --wait',
      ),
    )
    .action(deleteClusters);

  for (const action of Object.keys(ACTIONS) as (keyof typeof ACTIONS)[]) {
    program
      .command(action)
      .description(ACTIONS[action])
      .addArgument(clustersArgument())
      .addOption(waitOption())
      .addOption(timeoutOption())
      .addOption(outputOption())
      .addHelpText('after', examples(`shootkeeper ${action} web-1 --wait`))
      .action(async (references: string[], options: ChangeOptions) => {
        const client = connect();
        const clusters = await findClusters(client, references);
        const accepted = await tryEach(clusters, fullName, ({ id }) =>
          unwrap(client.POST(`/v1/clusters/{id}/${action}`, { params: { path: { id } } })),
        );
        await showOutcome(client, accepted, options, { asked: clusters.length });
      });
  }

  registerProtection(
    program,
    'protect',
    'protect clusters from deletion and expiry; a Gardener Quota can still end them',
  );
  registerProtection(program, 'unprotect', 'remove the protection, so that clusters can be deleted and can expire');
}

function registerProtection(program: Command, verb: 'protect' | 'unprotect', description: string): void {
  const command = program.command(verb).description(description).addArgument(clustersArgument());
  if (verb === 'unprotect') command.addOption(yesOption());
  command
    .addOption(outputOption())
    .addHelpText('after', examples(`shootkeeper ${verb} web-1`))
    .action(async (references: string[], options: ChangeOptions & Consent) => {
      const client = connect();
      const clusters = await findClusters(client, references);
      if (verb === 'unprotect') await confirmExpiry(clusters, options);
      const body = { deletionProtection: verb === 'protect' };
      const changed = await tryEach(clusters, fullName, ({ id }) =>
        unwrap(client.PATCH('/v1/clusters/{id}', { params: { path: { id } }, body })),
      );
      const describe = (cluster: Cluster): string => `${fullName(cluster)} is ${verb}ed.`;
      const warnsOf = (path: string): boolean => path === 'deletionProtection';
      await showOutcome(client, changed, options, { asked: clusters.length, describe, warnsOf });
    });
}

/** Unprotecting a cluster that has expired is a delete. */
export function isDeletedByUnprotect(cluster: Cluster): boolean {
  return verdictOn(cluster, 'unprotect')?.retentionSeconds !== undefined;
}

async function confirmExpiry(clusters: Cluster[], consent: Consent): Promise<void> {
  const expired = clusters.filter(isDeletedByUnprotect);
  if (expired.length === 0) return;
  const question = `Only the protection keeps ${countOf(expired.length, 'expired cluster')}. Delete it all now, with all the data inside? ${wayBack(expired, 'unprotect')}`;
  await confirm(`${lineUp(expired)}\n${question}`, consent);
}

export function wayBack(clusters: Cluster[], action: 'delete' | 'unprotect'): string {
  const seconds = clusters.map((cluster) => verdictOn(cluster, action)?.retentionSeconds ?? 0);
  const [least, most] = [Math.min(...seconds), Math.max(...seconds)];
  if (least > 0) return `A restore is possible for ${least < most ? 'at least ' : ''}${duration(least)}.`;
  return most > 0 ? 'For those without retention, this cannot be undone.' : 'This cannot be undone.';
}

/** What a question shows, so that the user sees what the names were taken to mean. */
export function lineUp(clusters: Cluster[]): string {
  return aligned(clusters.map((each) => [`  ${fullName(each)}`, `tenant ${each.tenant}`, each.state, each.id]));
}

async function deleteClusters(
  references: string[],
  options: ChangeOptions & Consent & { gracePeriod?: number; reason?: string },
): Promise<void> {
  const client = connect();
  const clusters = await findClusters(client, references);
  const question = `Delete ${countOf(clusters.length, 'cluster')}, with all the data inside? ${wayBack(clusters, 'delete')}`;
  await confirm(`${lineUp(clusters)}\n${question}`, options);

  const query = { gracePeriodSeconds: options.gracePeriod };
  const accepted = await tryEach(clusters, fullName, ({ id }) =>
    unwrap(client.DELETE('/v1/clusters/{id}', { params: { path: { id }, query }, body: { reason: options.reason } })),
  );
  await showOutcome(client, accepted, options, {
    asked: clusters.length,
    isFarEnough: ({ state }) => state === 'retained',
  });
}
