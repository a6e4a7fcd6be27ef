import { Anchor, Group, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { type ClusterFilter, clustersQuery } from '../api/queries.js';
import { useFleetObstacle } from '../session/roles.js';
import { ClusterLink, NextStep } from '../ui/cluster-cells.js';
import { Empty } from '../ui/loaded.js';
import { Panel, Quiet, Rows } from '../ui/page.js';
import { Tag } from '../ui/tags.js';
import { causeOf, CAUSES, counted, formatCount, sum } from '../ui/words.js';
import classes from './overview.module.css';

const SAMPLES = 3;
/** These also befall clusters that are not being deleted, which the page of stuck deletions leaves out. */
const NOT_ONLY_DELETIONS = [
  'garden_refused',
  'paused',
  'no_progress',
  'operation_failed',
  'overdue',
  'expiry_blocked',
  'drift',
];

function Cause({ reason, count }: { reason: string; count: number }): ReactNode {
  const { title, meaning } = causeOf(reason);
  const { data } = useQuery(clustersQuery({ attention: reason as ClusterFilter['attention'], limit: SAMPLES }));
  const to = useFleetObstacle() || NOT_ONLY_DELETIONS.includes(reason) ? '/clusters' : '/stuck';
  return (
    <li className={classes.cause}>
      <span className={classes.count} data-tone="bad">
        {formatCount(count)}
      </span>
      <div>
        <Anchor
          inherit
          fw={600}
          c="inherit"
          renderRoot={(props) => <Link to={to} search={{ attention: reason }} {...props} />}
        >
          {title}
        </Anchor>
        <Quiet>{meaning}</Quiet>
      </div>
      <div>
        {data?.items.map((cluster) => (
          <Group key={cluster.id} gap="0 8px" align="baseline" mih={24}>
            <ClusterLink {...cluster} />
            <Quiet>
              <NextStep cluster={cluster} />
            </Quiet>
          </Group>
        ))}
        {count > SAMPLES && (
          <Text size="xs" lh="24px">
            <Link to={to} search={{ attention: reason }}>
              and {formatCount(count - SAMPLES)} more
            </Link>
          </Text>
        )}
      </div>
    </li>
  );
}

export function AttentionPanel({ counts }: { counts: Record<string, number> }): ReactNode {
  const reasons = [...new Set([...Object.keys(CAUSES), ...Object.keys(counts)])].filter((reason) => counts[reason]);
  const total = sum(Object.values(counts));
  return (
    <Panel title="Needs a person" aside={total > 0 && <Tag tone="bad">{counted(total, 'cluster')}</Tag>} order={1}>
      {total === 0 ? (
        <Empty icon={CircleCheck} title="Nothing needs a person">
          A cluster shows up here when its deletion is stuck or failing, or an operation is overdue.
        </Empty>
      ) : (
        <Rows>
          {reasons.map((reason) => (
            <Cause key={reason} reason={reason} count={counts[reason] ?? 0} />
          ))}
        </Rows>
      )}
    </Panel>
  );
}
