import { type Cluster, unwrap } from '@app/client';
import { connect } from '../api/connect.js';
import type { CliCommand } from '../terminal/command.js';
import { confirm, type Consent } from '../terminal/confirm.js';
import { countOf } from '../terminal/text.js';
import { findClusters, fullName } from './find.js';
import { changeEach, type ChangeOptions } from './outcome.js';
import { isDeletedByUnprotect, lineUp, wayBack } from './questions.js';

export function registerProtection(program: CliCommand): void {
  registerVerb(program, 'protect', 'protect clusters from deletion and expiry; a Gardener Quota can still end them');
  registerVerb(program, 'unprotect', 'remove the protection, so that clusters can be deleted and can expire');
}

function registerVerb(program: CliCommand, verb: 'protect' | 'unprotect', description: string): void {
  const command = program.command(verb).description(description).clustersArgument();
  if (verb === 'unprotect') command.yesOption();
  command
    .outputOption()
    .examples(`shootkeeper ${verb} web-1`)
    .action(async (references: string[], options: ChangeOptions & Consent) => {
      const client = connect();
      const clusters = await findClusters(client, references);
      // A script is not asked, since those written for 0.1.0 pass no --yes.
      if (verb === 'unprotect' && process.stdin.isTTY) await confirmExpiry(clusters, options);
      const body = { deletionProtection: verb === 'protect' };
      await changeEach(client, clusters, options, {
        send: ({ id }) => unwrap(client.PATCH('/v1/clusters/{id}', { params: { path: { id } }, body })),
        describe: (cluster) => `${fullName(cluster)} is ${verb}ed.`,
        warnsOf: (path) => path === 'deletionProtection',
      });
    });
}

async function confirmExpiry(clusters: Cluster[], consent: Consent): Promise<void> {
  const expired = clusters.filter(isDeletedByUnprotect);
  if (expired.length === 0) return;
  const question = `Only the protection keeps ${countOf(expired.length, 'expired cluster')}. Delete it all now, with all the data inside? ${wayBack(expired, 'unprotect')}`;
  await confirm(`${lineUp(expired)}\n${question}`, consent);
}
