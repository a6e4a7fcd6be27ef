import { type Cluster, ProblemError } from '@app/client';
import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { clusterQuery, diagnosisQuery, transitionsQuery } from '../api/queries.js';
import { fleetObstacle } from '../session/roles.js';
import { useMe } from '../session/session.js';
import { Empty, Loaded } from '../ui/loaded.js';
import { Notice } from '../ui/notice.js';
import { Columns, Page, Panel, Quiet } from '../ui/page.js';
import { StateTag, Tag } from '../ui/tags.js';
import { Ago, Prose } from '../ui/time.js';
import { causeOf } from '../ui/words.js';
import { ActionsPanel } from './actions-panel.js';
import { isClosed } from './actions.js';
import { DetailsPanel } from './details-panel.js';
import { DiagnosisPanel } from './diagnosis-panel.js';
import { HistoryPanel } from './history-panel.js';
import { StandingPanel } from './standing-panel.js';

function ClusterView({ cluster }: { cluster: Cluster }): ReactNode {
  const { id, attention, deletion, state } = cluster;
  const obstacle = fleetObstacle(useMe());
  const isTroubled =
    !isClosed(cluster) && (attention !== null || state === 'failed' || (deletion !== null && state !== 'retained'));
  const diagnosis = useQuery({ ...diagnosisQuery(id), enabled: isTroubled && !obstacle });
  const history = useQuery(transitionsQuery(id));
  return (
    <>
      {attention && (
        <Notice
          tone="bad"
          title={
            <>
              {causeOf(attention.reason).title} · <Ago at={attention.since} />
            </>
          }
        >
          <Prose text={attention.advice} />
        </Notice>
      )}
      {deletion?.forcedAt && (
        <Notice tone="warn" title="This cluster was forced">
          It may have left resources in the cloud account. {!obstacle && <Link to="/leaks">See the leak reports</Link>}
        </Notice>
      )}
      <StandingPanel cluster={cluster} history={history.data ?? []} />
      <Columns
        main={
          <>
            {isTroubled && !obstacle && (
              <DiagnosisPanel query={diagnosis} advice={attention?.advice} showChecks={state === 'deleting'} />
            )}
            {isTroubled && obstacle && (
              <Panel title="Diagnosis" order={1}>
                <Quiet>{obstacle}</Quiet>
              </Panel>
            )}
            <HistoryPanel query={history} />
          </>
        }
        side={
          <>
            <ActionsPanel cluster={cluster} diagnosis={isTroubled ? diagnosis.data : undefined} />
            <DetailsPanel cluster={cluster} />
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
      {cluster.hold && <Tag tone="warn">On hold</Tag>}
    </>
  );
  return (
    <Page
      title={cluster?.name ?? 'Cluster'}
      tags={tags}
      lead={cluster && `Tenant ${cluster.tenant} · ${cluster.namespace}`}
    >
      <Loaded query={query}>{(loaded) => <ClusterView cluster={loaded} />}</Loaded>
    </Page>
  );
}
