import { unwrap } from '@app/client';
import type { Command } from 'commander';
import { connect } from '../api/connect.js';
import { tryEach } from '../api/explain.js';
import { clustersArgument, examples, outputOption, timeoutOption, waitOption } from '../terminal/options.js';
import { findClusters, fullName } from './find.js';
import { type ChangeOptions, showOutcome } from './outcome.js';

const ACTIONS = {
  restore: 'cancel a deletion that has not yet gone to the garden',
  hibernate: "stop a cluster's nodes and control plane, and keep its data",
  wake: 'start a hibernated cluster',
  retry: 'retry the operation that failed',
} as const;

export function registerActions(program: Command): void {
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
}
