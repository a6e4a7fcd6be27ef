import { Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { leaksQuery } from '../api/queries.js';
import { ClusterLink } from '../ui/cluster-cells.js';
import { Loaded } from '../ui/loaded.js';
import { Panel, Quiet, Rows } from '../ui/page.js';
import { Ago } from '../ui/time.js';
import { counted } from '../ui/words.js';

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
              {items.map(({ id, clusterId, clusterName, provider, region, resources, stockTakenAt, createdAt }) => (
                <li key={id}>
                  <ClusterLink id={clusterId} name={clusterName} />
                  <Quiet>
                    {[provider, region, stockTakenAt ? counted(resources.length, 'known resource') : 'no inventory']
                      .filter(Boolean)
                      .join(' · ')}{' '}
                    · <Ago at={createdAt} />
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
