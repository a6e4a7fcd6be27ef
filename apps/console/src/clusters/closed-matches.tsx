import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { type ClusterFilter, clustersQuery } from '../api/queries.js';
import { ClusterLink } from '../ui/cluster-cells.js';
import { useFilters } from '../ui/filters.js';
import { Notice } from '../ui/notice.js';
import { Ago } from '../ui/time.js';

/** Points from a search among live clusters to the deleted and released ones that it would find too. */
export function ClosedMatches({ filter }: { filter: ClusterFilter }): ReactNode {
  const [filters] = useFilters();
  const query = useQuery(clustersQuery({ ...filter, sort: '-closedAt', cursor: undefined, limit: 3 }));
  if (query.isPlaceholderData || !query.data?.items.length) return null;
  const all = (
    <Link to="/clusters" search={{ ...filters, sort: '-closedAt', cursor: undefined }}>
      Show them all
    </Link>
  );
  return (
    <Notice role="status" title="This also matches deleted or released clusters" action={all}>
      {query.data.items.map(({ id, name, state, closedAt }) => (
        <div key={id}>
          <ClusterLink id={id} name={name} /> was {state} {closedAt && <Ago at={closedAt} />}
        </div>
      ))}
    </Notice>
  );
}
