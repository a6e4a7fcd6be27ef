import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { clustersQuery, overviewQuery } from '../api/queries.js';
import { PausesPanel } from '../pauses/pauses-panel.js';
import { useFleetObstacle } from '../session/roles.js';
import { Loaded } from '../ui/loaded.js';
import { Notice } from '../ui/notice.js';
import { Columns, Page } from '../ui/page.js';
import { counted } from '../ui/words.js';
import { AttentionPanel } from './attention-panel.js';
import { DeletionsChart } from './deletions-chart.js';
import { LeaksPanel } from './leaks-panel.js';
import { QueuesPanel } from './queues-panel.js';
import { StatesPanel } from './states-panel.js';

function FleetOverview(): ReactNode {
  return (
    <Loaded query={useQuery(overviewQuery)}>
      {({ attention, states, deletions, openLeaks, queues }) => (
        <Columns
          main={
            <>
              <AttentionPanel counts={attention} />
              <DeletionsChart days={deletions} />
              <QueuesPanel queues={queues} />
            </>
          }
          side={
            <>
              <PausesPanel />
              <StatesPanel counts={states} />
              <LeaksPanel count={openLeaks} />
            </>
          }
        />
      )}
    </Loaded>
  );
}

/** A tenant may not ask for the fleet's counts, so its own are taken from its list. */
function TenantOverview({ obstacle }: { obstacle: string }): ReactNode {
  const query = useQuery({ ...clustersQuery({ attention: 'true', limit: 200 }), refetchInterval: false });
  return (
    <>
      <Loaded query={query}>
        {({ items, next }) => {
          const counts: Record<string, number> = {};
          for (const { attention } of items)
            if (attention) counts[attention.reason] = (counts[attention.reason] ?? 0) + 1;
          return (
            <>
              <AttentionPanel counts={counts} />
              {next && (
                <Notice tone="warn">Only the oldest {counted(items.length, 'cluster')} are counted here.</Notice>
              )}
            </>
          );
        }}
      </Loaded>
      <Notice title="Pauses, counts, leaks and queues are not shown">{obstacle}</Notice>
    </>
  );
}

export function OverviewPage(): ReactNode {
  const obstacle = useFleetObstacle();
  return <Page title="Overview">{obstacle ? <TenantOverview obstacle={obstacle} /> : <FleetOverview />}</Page>;
}
