import type { Cluster } from '@app/client';
import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { leaksQuery } from '../api/queries.js';
import { useFleetObstacle, useRoleObstacle } from '../session/roles.js';
import { Notice } from '../ui/notice.js';
import { Prose, Report } from '../ui/prose.js';
import { Ago } from '../ui/time.js';
import { causeOf } from '../ui/words.js';
import { isClosed } from './actions.js';

export function AttentionNotice({
  cluster: { attention, deletion },
  advice,
}: {
  cluster: Cluster;
  advice?: string;
}): ReactNode {
  const isOperator = !useRoleObstacle('operator');
  if (!attention) return null;
  const { reason, since, summary, report } = attention;
  const title = (
    <>
      {causeOf(reason).title} · <Ago at={since} />
    </>
  );
  const otherwise = deletion && !isOperator ? 'The operators see this too, and only they can take the next step.' : '';
  return (
    <Notice tone="bad" title={title}>
      <Prose text={summary} />
      {(advice ?? otherwise) && (
        <p>
          <b>What to do:</b> <Prose text={advice ?? otherwise} />
        </p>
      )}
      {report && <Report text={report} />}
    </Notice>
  );
}

export function LeakNotice({ cluster }: { cluster: Cluster }): ReactNode {
  const { id, deletion } = cluster;
  const enabled = !useFleetObstacle() && (isClosed(cluster) || Boolean(deletion?.forcedAt));
  const hasReport = Boolean(useQuery({ ...leaksQuery({ clusterId: id }), enabled }).data?.items.length);
  if (!hasReport && !deletion?.forcedAt) return null;
  return (
    <Notice tone="warn" title={deletion?.forcedAt ? 'This cluster was forced' : 'This cluster has a leak report'}>
      It may have left resources in the cloud account.{' '}
      {hasReport && (
        <Link to="/leaks" search={{ clusterId: id }}>
          See its leak report
        </Link>
      )}
    </Notice>
  );
}

export function WarningsNotice({ cluster }: { cluster: Cluster }): ReactNode {
  if (cluster.warnings.length === 0 || isClosed(cluster)) return null;
  return (
    <Notice tone="warn" title="Warnings">
      {cluster.warnings.map(({ path, message }) => (
        <div key={path + message}>
          {path === 'deletionProtection' ? 'Protection' : path && <code>{path}</code>} <Prose text={message} />
        </div>
      ))}
    </Notice>
  );
}
