import type { Cluster } from '@app/client';
import type { ReactNode } from 'react';
import { Notice } from '../ui/notice.js';
import { Quiet } from '../ui/page.js';
import { Countdown } from '../ui/time.js';

/** Who has asked for a force that needs several people, and why. */
export function Approvals({ cluster: { deletion } }: { cluster: Cluster }): ReactNode {
  if (!deletion || deletion.forcedAt || deletion.approvalsNeeded < 2 || deletion.approvals.length === 0) return null;
  return (
    <Notice tone="warn" title={`Force has ${deletion.approvals.length} of ${deletion.approvalsNeeded} approvals`}>
      {deletion.approvals.map(({ by, reason, at, expiresAt }) => (
        <div key={by + at}>
          <b>{by}</b>: {reason}
          <Quiet>
            This approval lapses <Countdown to={expiresAt} />.
          </Quiet>
        </div>
      ))}
    </Notice>
  );
}
