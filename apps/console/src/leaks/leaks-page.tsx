import { type Schemas, unwrap } from '@app/client';
import { Group, Modal, Select, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { CircleCheck } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client.js';
import { leaksQuery } from '../api/queries.js';
import { ConfirmDialog } from '../ui/confirm-dialog.js';
import { TextFilter, useFilters } from '../ui/filters.js';
import { FleetPage } from '../session/fleet-page.js';
import { useMe } from '../session/session.js';
import { Empty, Loaded } from '../ui/loaded.js';
import { Notice } from '../ui/notice.js';
import { Pager } from '../ui/pager.js';
import { LeakReport } from './leak-report.js';

type Leak = Schemas['Leak'];

const SHOW = [
  { value: 'open', label: 'Open', resolved: false },
  { value: 'resolved', label: 'Resolved', resolved: true },
  { value: 'all', label: 'All', resolved: undefined },
] as const;

function ResolveDialog({ leak, onClose }: { leak: Leak; onClose: () => void }): ReactNode {
  const me = useMe();
  const [earlier, setEarlier] = useState<Leak>();
  const run = async (reason: string): Promise<string | undefined> => {
    const params = { path: { id: leak.id } };
    const answer = await unwrap(api.POST('/v1/admin/leaks/{id}/resolve', { params, body: { reason } }));
    return answer.alreadyResolved ? void setEarlier(answer) : `The leak of ${leak.clusterName} is resolved.`;
  };
  if (earlier) {
    return (
      <Modal opened title={`The leak of ${leak.clusterName}`} onClose={onClose}>
        <Notice tone="warn" role="alert" title={`Already resolved by ${earlier.resolvedBy}`}>
          {earlier.resolvedBy === me.name
            ? 'The reason from that time stands.'
            : "Your reason has been added to the cluster's history, after theirs."}
        </Notice>
      </Modal>
    );
  }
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
  const [{ show, tenant, clusterId, cursor }, change] = useFilters();
  const { value, resolved } = SHOW.find((choice) => choice.value === show) ?? SHOW[0];
  const [resolving, setResolving] = useState<Leak | null>(null);
  return (
    <>
      {clusterId ? (
        <Link to="/leaks">See the reports of all clusters</Link>
      ) : (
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
      )}
      <Loaded query={useQuery(leaksQuery(clusterId ? { clusterId } : { resolved, tenant, cursor }))}>
        {(page) => (
          <>
            {page.items.map((leak) => (
              <LeakReport key={leak.id} leak={leak} onResolve={() => setResolving(leak)} />
            ))}
            {page.items.length === 0 && (
              <Empty
                icon={CircleCheck}
                title={value === 'open' && !tenant && !clusterId ? 'No leak is open' : 'No report matches'}
              >
                A deletion gets a report when it is forced or released, or when a check finds that it left something.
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
    <FleetPage
      title="Leaks"
      lead="What deletions may have left in the cloud account. It costs money until someone removes it there."
    >
      <Leaks />
    </FleetPage>
  );
}
