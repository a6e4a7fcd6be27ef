import type { Cluster } from '@app/client';
import { connect } from '../api/connect.js';
import { wholeList } from '../api/lists.js';
import type { CliCommand } from '../terminal/command.js';
import { isForPeople, type Output, showList } from '../terminal/output.js';
import type { Columns } from '../terminal/table.js';
import { tell } from '../terminal/text.js';
import { age } from '../terminal/time.js';

const COLUMNS: Columns<Cluster> = {
  NAME: ({ name }) => name,
  NAMESPACE: ({ namespace }) => namespace,
  TENANT: ({ tenant }) => tenant,
  WAITING: ({ attention }) => age(attention?.since),
  APPROVALS: ({ deletion }) => deletion && `${deletion.approvals.length} of ${deletion.approvalsNeeded}`,
  'APPROVED BY': ({ deletion }) => deletion?.approvals.map(({ by, reason }) => `${by} (${reason})`).join(', '),
};

export function registerApprovals(program: CliCommand): void {
  program
    .command('approvals')
    .description('list the deletions whose force waits for approval, and who has approved')
    .option('--tenant <tenant>', 'only this tenant')
    .outputOption()
    .examples('shootkeeper approvals')
    .action(approvals);
}

async function approvals({ tenant, ...options }: Output & { tenant?: string }): Promise<void> {
  const list = await wholeList(connect(), '/v1/admin/deletions', { query: { attention: 'approval_needed', tenant } });
  await showList(list, options, COLUMNS, 'No force waits for approval.');
  if (isForPeople(options) && list.items.length > 0)
    tell('\nRead `shootkeeper why CLUSTER` first. `shootkeeper escalate CLUSTER force --reason "..."` approves.');
}
