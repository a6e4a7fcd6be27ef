import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { Panel, Quiet } from '../ui/page.js';
import { counted, formatCount, inWords, STATE_TONES, sum } from '../ui/words.js';
import classes from './overview.module.css';

export function StatesPanel({ counts }: { counts: Record<string, number> }): ReactNode {
  const { deleted = 0, released = 0, ...live } = counts;
  const rows = Object.entries(STATE_TONES).filter(([state]) => live[state]);
  const most = Math.max(...Object.values(live));
  return (
    <Panel title="Clusters by state" aside={<Quiet>{counted(sum(Object.values(live)), 'cluster')}</Quiet>} order={3}>
      {rows.map(([state, tone]) => (
        <Link key={state} to="/clusters" search={{ state }} className={classes.state} data-tone={tone}>
          <span>{inWords(state)}</span>
          <span className={classes.share} style={{ width: `${(100 * (live[state] ?? 0)) / most}%` }} />
          <b>{formatCount(live[state] ?? 0)}</b>
        </Link>
      ))}
      <Quiet>
        <div className={classes.closed}>
          In the history:{' '}
          <Link to="/clusters" search={{ state: 'deleted' }}>
            {formatCount(deleted)} deleted
          </Link>
          ,{' '}
          <Link to="/clusters" search={{ state: 'released' }}>
            {formatCount(released)} released
          </Link>
        </div>
      </Quiet>
    </Panel>
  );
}
