import { randomUUID } from 'node:crypto';
import { rename, rm, writeFile } from 'node:fs/promises';
import { unwrap } from '@app/client';
import { Option } from 'commander';
import { connect } from '../api/connect.js';
import type { CliCommand } from '../terminal/command.js';
import { toSeconds } from '../terminal/parsers.js';
import { Refusal } from '../errors.js';
import { type Output, show } from '../terminal/output.js';
import { tell, warn } from '../terminal/text.js';
import { moment } from '../terminal/time.js';
import { verdictOn } from './advice.js';
import { findCluster } from './find.js';

interface KubeconfigOptions extends Output {
  access: 'admin' | 'viewer';
  expires: number;
  file?: string;
  overwrite?: boolean;
}

export function registerKubeconfig(program: CliCommand): void {
  program
    .command('kubeconfig')
    .description('print a short-lived kubeconfig for a cluster')
    .clusterArgument()
    .addOption(new Option('--access <level>', 'what it may do').choices(['admin', 'viewer']).default('admin'))
    .addOption(new Option('--expires <duration>', 'at least 10m').argParser(toSeconds).default(3600, '1h'))
    .addOption(new Option('--file <path>', 'write it to a file that only you can read').conflicts('output'))
    .option('--overwrite', 'replace that file if it exists')
    .outputOption()
    .examples('shootkeeper kubeconfig web-1 --file web-1.yaml', 'shootkeeper kubeconfig web-1 --access viewer')
    .action(async (reference: string, options: KubeconfigOptions) => {
      const client = connect();
      const cluster = await findCluster(client, reference);
      const { id } = cluster;
      const body = { access: options.access, expirationSeconds: options.expires };
      const answer = await unwrap(client.POST('/v1/clusters/{id}/kubeconfig', { params: { path: { id } }, body }));
      if (options.file === undefined) await show(answer, options, () => answer.kubeconfig.trimEnd());
      else await writePrivately(options.file, answer.kubeconfig, options.overwrite);
      const whyUseless = verdictOn(cluster, 'kubeconfig')?.reason;
      if (whyUseless) warn(whyUseless);
      tell(`It expires at ${moment(answer.expiresAt)}.`);
    });
}

/** Always a new file, since one that exists may be readable by others. */
async function writePrivately(path: string, text: string, overwrite = false): Promise<void> {
  const fresh = overwrite ? `${path}.${randomUUID()}` : path;
  try {
    await writeFile(fresh, text, { mode: 0o600, flag: 'wx' });
    if (overwrite) await rename(fresh, path);
  } catch (error) {
    if (overwrite) await rm(fresh, { force: true });
    const { code, message } = error as NodeJS.ErrnoException;
    throw new Refusal(
      code === 'EEXIST' ? `${path} exists. Add --overwrite to replace it.` : `Cannot write ${path}: ${message}`,
    );
  }
}
