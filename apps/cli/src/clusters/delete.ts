import { unwrap } from '@app/client';
import type { Command } from 'commander';
import { connect } from '../api/connect.js';
import { tryEach } from '../api/explain.js';
import { confirm, type Consent } from '../terminal/confirm.js';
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
import { countOf } from '../terminal/text.js';
import { findClusters, fullName } from './find.js';
import { type ChangeOptions, showOutcome } from './outcome.js';
import { lineUp, wayBack } from './questions.js';

export function registerDelete(program: Command): void {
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
