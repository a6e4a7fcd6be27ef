import type { Schemas } from '@app/client';
import { Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { leaksQuery } from '../api/queries.js';
import { summaryOf } from '../leaks/cloud-findings.js';
import { ClusterLink } from '../ui/cluster-cells.js';
import { Loaded } from '../ui/loaded.js';
import { Panel, Quiet, Rows } from '../ui/page.js';
import { Ago } from '../ui/time.js';
import { counted } from '../ui/words.js';

/** A look into the cloud account knows more than the inventory from before the deletion. */
function leftOf({ cloud, resources, stockTakenAt }: Schemas['Leak']): string {
  if (cloud?.checkedAt) return summaryOf(cloud);
  return stockTakenAt ? counted(resources.length, 'known resource') : 'no inventory';
}

export function LeaksPanel({ count }: { count: number }): ReactNode {
  return (
    <Panel title="Open leaks" aside={count > 0 && <Link to="/leaks">{counted(count, 'report')}</Link>} order={5}>
      <Loaded query={useQuery(leaksQuery({ resolved: false, limit: 3 }))}>
        {({ items }) =>
          items.length === 0 ? (
            <Text size="sm" c="dimmed">
              No leak report is open.
            </Text>
          ) : (
            <Rows>
              {items.map((leak) => (
                <li key={leak.id}>
                  <ClusterLink id={leak.clusterId} name={leak.clusterName} />
                  <Quiet>
                    {[leak.provider, leak.region, leftOf(leak)].filter(Boolean).join(' · ')} ·{' '}
                    <Ago at={leak.createdAt} />
                  </Quiet>
                </li>
              ))}
            </Rows>
          )
        }
      </Loaded>
    </Panel>
  );
}
