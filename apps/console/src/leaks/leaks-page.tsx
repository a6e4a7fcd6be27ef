import { type Schemas, unwrap } from '@app/client';
import { Group, Select, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { CircleCheck } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client.js';
import { leaksQuery } from '../api/queries.js';
import { ConfirmDialog } from '../ui/confirm-dialog.js';
import { TextFilter, useFilters } from '../ui/filters.js';
import { FleetOnly } from '../session/fleet-only.js';
import { Empty, Loaded } from '../ui/loaded.js';
import { Page } from '../ui/page.js';
import { Pager } from '../ui/pager.js';
import { LeakReport } from './leak-report.js';

type Leak = Schemas['Leak'];

const SHOW = [
  { value: 'open', label: 'Open', resolved: false },
  { value: 'resolved', label: 'Resolved', resolved: true },
  { value: 'all', label: 'All', resolved: undefined },
] as const;

function ResolveDialog({ leak, onClose }: { leak: Leak; onClose: () => void }): ReactNode {
  const run = async (reason: string): Promise<string> => {
    await unwrap(api.POST('/v1/admin/leaks/{id}/resolve', { params: { path: { id: leak.id } }, body: { reason } }));
    return `The leak of ${leak.clusterName} is resolved.`;
  };
  const loss = {
    what: 'The report cannot be opened again, so nothing will remind anyone of what is still in the account.',
    phrase: leak.clusterName,
  };
  return (
    <ConfirmDialog
      title={`Resolve the leak of ${leak.clusterName}`}
      verb="Resolve"
      loss={loss}
      run={run}
      onClose={onClose}
    >
      <Text size="sm">This records that the cloud account has been cleaned up. It deletes nothing there.</Text>
    </ConfirmDialog>
  );
}

function Leaks(): ReactNode {
  const [{ show, tenant, cursor }, change] = useFilters();
  const { value, resolved } = SHOW.find((choice) => choice.value === show) ?? SHOW[0];
  const [resolving, setResolving] = useState<Leak | null>(null);
  return (
    <>
      <Group grow maw={420} gap={10} role="search">
        <Select
          label="Show"
          data={SHOW}
          value={value}
          allowDeselect={false}
          onChange={(chosen) => change({ show: chosen ?? undefined })}
        />
        <TextFilter name="tenant" label="Tenant" placeholder="Any" />
      </Group>
      <Loaded query={useQuery(leaksQuery({ resolved, tenant, cursor }))}>
        {(page) => (
          <>
            {page.items.map((leak) => (
              <LeakReport key={leak.id} leak={leak} onResolve={() => setResolving(leak)} />
            ))}
            {page.items.length === 0 && (
              <Empty icon={CircleCheck} title={value === 'open' && !tenant ? 'No leak is open' : 'No report matches'}>
                Each forced deletion writes a report here.
              </Empty>
            )}
            <Pager page={page} noun="report" />
          </>
        )}
      </Loaded>
      {resolving && <ResolveDialog leak={resolving} onClose={() => setResolving(null)} />}
    </>
  );
}

export function LeaksPage(): ReactNode {
  return (
    <Page
      title="Leaks"
      lead="What forced deletions may have left in the cloud account. It costs money until someone removes it there."
    >
      <FleetOnly>
        <Leaks />
      </FleetOnly>
    </Page>
  );
}
