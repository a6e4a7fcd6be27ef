import { type Schemas, unwrap } from '@app/client';
import { connect } from '../api/connect.js';
import type { CliCommand } from '../terminal/command.js';
import { confirm, type Consent } from '../terminal/confirm.js';
import { type Output, show } from '../terminal/output.js';
import { countOf } from '../terminal/text.js';

export function registerErase(program: CliCommand): void {
  program
    .command('erase')
    .description("remove a tenant's closed clusters with their history, for good")
    .argument('<tenant>', 'a tenant that has no live cluster and no open leak')
    .reasonOption({ mandatory: true })
    .option('--dry-run', 'only say how many would be erased')
    .yesOption()
    .outputOption()
    .examples('shootkeeper erase payments --reason "The contract has ended"')
    .action(erase);
}

async function erase(name: string, options: Output & Consent & { reason: string; dryRun?: true }): Promise<void> {
  const client = connect();
  const send = (dryRun: boolean): Promise<Schemas['Erasure']> =>
    unwrap(
      client.POST('/v1/admin/tenants/{name}/erase', {
        params: { path: { name } },
        body: { reason: options.reason, dryRun },
      }),
    );
  const what = ({ clusters }: Schemas['Erasure']): string => `${countOf(clusters, 'closed cluster')} of ${name}`;

  const planned = await send(true);
  if (options.dryRun) return show(planned, options, () => `This would erase ${what(planned)}.`);
  await confirm(`Erase ${what(planned)}, history included? This cannot be undone.`, options);
  const done = await send(false);
  await show(done, options, () => `Erased ${what(done)}.`);
}
