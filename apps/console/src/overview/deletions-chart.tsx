import type { Schemas } from '@app/client';
import { Group, Tooltip } from '@mantine/core';
import type { ReactNode } from 'react';
import { Panel, Quiet } from '../ui/page.js';
import { formatCount, sum } from '../ui/words.js';
import classes from './overview.module.css';

type Day = Schemas['Overview']['deletions'][number];

const KINDS = ['graceful', 'forced'] as const;
const dayFormat = new Intl.DateTimeFormat('en', { month: 'short', day: 'numeric', timeZone: 'UTC' });
const nameOf = (day: Day | undefined): string | undefined => day && dayFormat.format(new Date(day.day));
const describe = (day: Day): string => `${nameOf(day)}: ${day.graceful} graceful, ${day.forced} forced`;

/** A round top for the axis, whose half is a whole number too. */
function axisTop(most: number): number {
  const step = 2 * 10 ** Math.max(0, Math.floor(Math.log10(Math.max(1, most) / 2)));
  return Math.max(step, Math.ceil(most / step) * step);
}

export function DeletionsChart({ days }: { days: Day[] }): ReactNode {
  const top = axisTop(Math.max(...days.map(({ graceful, forced }) => graceful + forced)));
  const busyDays = days.filter(({ graceful, forced }) => graceful + forced > 0);
  const legend = (
    <Group gap="md">
      {KINDS.map((kind) => (
        <Quiet key={kind}>
          <span className={classes.key} data-kind={kind} /> {formatCount(sum(days.map((day) => day[kind])))} {kind}
        </Quiet>
      ))}
    </Group>
  );
  return (
    <Panel title={`Deletions in the last ${days.length} days`} aside={legend} order={4}>
      <div
        className={classes.chart}
        role="img"
        aria-label={busyDays.map(describe).join('. ') || 'No deletion has ended.'}
      >
        <div className={classes.axis}>
          {[top, top / 2, 0].map((tick) => (
            <span key={tick}>{formatCount(tick)}</span>
          ))}
        </div>
        <div className={classes.bars}>
          {days.map((day) => (
            <Tooltip key={day.day} label={describe(day)} events={{ hover: true, focus: false, touch: true }}>
              <div>
                {KINDS.filter((kind) => day[kind] > 0).map((kind) => (
                  <div key={kind} data-kind={kind} style={{ height: `${(100 * day[kind]) / top}%` }} />
                ))}
              </div>
            </Tooltip>
          ))}
        </div>
        <div className={classes.days}>
          <span>{nameOf(days[0])}</span>
          <span>{nameOf(days[Math.floor(days.length / 2)])}</span>
          <span>Today (UTC)</span>
        </div>
      </div>
    </Panel>
  );
}
