import { adviceFor, type Cluster, ProblemError } from '@app/client';
import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { clusterQuery, diagnosisQuery, transitionsQuery } from '../api/queries.js';
import { ChangeButtons } from '../change/change-buttons.js';
import { useFleetObstacle } from '../session/roles.js';
import { BrakeTags } from '../ui/cluster-cells.js';
import { Empty, Loaded } from '../ui/loaded.js';
import { Columns, Page } from '../ui/page.js';
import { StateTag } from '../ui/tags.js';
import { ActionsPanel } from './actions-panel.js';
import { isClosed } from './actions.js';
import { DetailsPanel } from './details-panel.js';
import { DiagnosisPanel } from './diagnosis-panel.js';
import { HistoryPanel } from './history-panel.js';
import { AttentionNotice, LeakNotice, WarningsNotice } from './notices.js';
import { CredentialsPanel, PoolsPanel } from './shoot-panels.js';
import { StandingPanel } from './standing-panel.js';

function ClusterView({ cluster }: { cluster: Cluster }): ReactNode {
  const { id, attention, deletion, state } = cluster;
  const obstacle = useFleetObstacle();
  const isTroubled = !isClosed(cluster) && (attention !== null || (deletion !== null && state !== 'retained'));
  const diagnosis = useQuery({ ...diagnosisQuery(id), enabled: isTroubled && !obstacle });
  const diagnosed = isTroubled ? diagnosis.data : undefined;
  const history = useQuery(transitionsQuery(id));
  return (
    <>
      <AttentionNotice cluster={cluster} advice={adviceFor(cluster, diagnosed?.actions)[0]?.detail} />
      <LeakNotice cluster={cluster} />
      <WarningsNotice cluster={cluster} />
      <StandingPanel cluster={cluster} />
      <Columns
        main={
          <>
            {isTroubled && !obstacle && <DiagnosisPanel query={diagnosis} showChecks={state === 'deleting'} />}
            <HistoryPanel query={history} />
          </>
        }
        side={
          <>
            <ActionsPanel cluster={cluster} diagnosis={diagnosed} />
            <PoolsPanel cluster={cluster} />
            <DetailsPanel cluster={cluster} />
            <CredentialsPanel cluster={cluster} />
          </>
        }
      />
    </>
  );
}

export function ClusterPage({ id }: { id: string }): ReactNode {
  const query = useQuery(clusterQuery(id));
  const { data: cluster, error } = query;
  if (error instanceof ProblemError && error.status === 404) {
    return (
      <Page title="Cluster">
        <Empty icon={SearchX} title="There is no such cluster">
          The link may be wrong, or the cluster may be another tenant&apos;s.{' '}
          <Link to="/clusters">See all clusters</Link>
        </Empty>
      </Page>
    );
  }
  const tags = cluster && (
    <>
      <span role="status" aria-label="State">
        <StateTag state={cluster.state} />
      </span>
      <BrakeTags cluster={cluster} />
    </>
  );
  return (
    <Page
      title={cluster?.name ?? 'Cluster'}
      tags={tags}
      actions={cluster && <ChangeButtons cluster={cluster} />}
      lead={cluster && `Tenant ${cluster.tenant} · ${cluster.namespace}`}
    >
      <Loaded query={query}>{(loaded) => <ClusterView cluster={loaded} />}</Loaded>
    </Page>
  );
}
