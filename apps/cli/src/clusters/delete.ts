import { unwrap } from '@app/client';
import { connect } from '../api/connect.js';
import type { CliCommand } from '../terminal/command.js';
import { confirm, type Consent } from '../terminal/confirm.js';
import { toSeconds } from '../terminal/parsers.js';
import { countOf } from '../terminal/text.js';
import { findClusters } from './find.js';
import { changeEach, type ChangeOptions } from './outcome.js';
import { lineUp, wayBack } from './questions.js';

export function registerDelete(program: CliCommand): void {
  program
    .command('delete')
    .description('delete clusters, after the retention that their policy gives')
    .clustersArgument()
    .option('--grace-period <duration>', 'how long Gardener may work before force is considered', toSeconds)
    .reasonOption()
    .yesOption()
    .waitOptions()
    .outputOption()
    .examples(
      'shootkeeper delete web-1 --reason "trial ended"',
      'shootkeeper delete ci-7 ci-8 --grace-period 30m --yes --wait',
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
  const body = { reason: options.reason };
  await changeEach(client, clusters, options, {
    send: ({ id }) => unwrap(client.DELETE('/v1/clusters/{id}', { params: { path: { id }, query }, body })),
    isFarEnough: ({ state }) => state === 'retained',
  });
}
