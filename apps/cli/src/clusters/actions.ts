import { unwrap } from '@app/client';
import { connect } from '../api/connect.js';
import type { CliCommand } from '../terminal/command.js';
import { findClusters } from './find.js';
import { changeEach, type ChangeOptions } from './outcome.js';

const ACTIONS = {
  restore: 'cancel a deletion that has not yet gone to the garden',
  hibernate: "stop a cluster's nodes and control plane, and keep its data",
  wake: 'start a hibernated cluster',
  retry: 'retry the operation that failed',
} as const;

export function registerActions(program: CliCommand): void {
  for (const action of Object.keys(ACTIONS) as (keyof typeof ACTIONS)[]) {
    program
      .command(action)
      .description(ACTIONS[action])
      .clustersArgument()
      .waitOptions()
      .outputOption()
      .examples(`shootkeeper ${action} web-1 --wait`)
      .action(async (references: string[], options: ChangeOptions) => {
        const client = connect();
        const clusters = await findClusters(client, references);
        await changeEach(client, clusters, options, {
          send: ({ id }) => unwrap(client.POST(`/v1/clusters/{id}/${action}`, { params: { path: { id } } })),
        });
      });
  }
}
