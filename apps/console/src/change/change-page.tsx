import { unwrap } from '@app/client';
import { useQuery } from '@tanstack/react-query';
import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../api/client.js';
import { ClusterLink } from '../ui/cluster-cells.js';
import { Empty, Loaded } from '../ui/loaded.js';
import { Page } from '../ui/page.js';
import { ChangeForm, type Snapshot } from './change-form.js';
import { obstacleTo } from '../api/allowed-actions.js';

async function snapshotOf(id: string): Promise<Snapshot> {
  const answer = await api.GET('/v1/clusters/{id}', { params: { path: { id } } });
  return { cluster: await unwrap(answer), etag: answer.response.headers.get('etag') ?? undefined };
}

export function ChangePage({ id }: { id: string }): ReactNode {
  // The form edits the cluster as it was when it opened. Its ETag keeps a change by someone else from being undone.
  const query = useQuery({ queryKey: ['change', id], queryFn: () => snapshotOf(id), staleTime: 'static', gcTime: 0 });
  const cluster = query.data?.cluster;
  const obstacle = cluster && obstacleTo(cluster, 'update');
  return (
    <Page
      title={`Change ${cluster?.name ?? 'a cluster'}`}
      lead={
        <>
          You see what would change before anything does.{' '}
          {cluster && <ClusterLink id={id} name="Back to the cluster" />}
        </>
      }
    >
      <Loaded query={query}>
        {(snapshot) =>
          obstacle ? (
            <Empty icon={Lock} title="You cannot change this cluster">
              {obstacle}
            </Empty>
          ) : (
            <ChangeForm key={query.dataUpdatedAt} {...snapshot} onReload={() => void query.refetch()} />
          )
        }
      </Loaded>
    </Page>
  );
}
