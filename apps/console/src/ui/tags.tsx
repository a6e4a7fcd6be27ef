import type { Cluster } from '@app/client';
import { Group } from '@mantine/core';
import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import classes from './ui.module.css';
import { causeOf, inWords, STATE_TONES, type Tone } from './words.js';

export function Tag({ tone = 'plain', children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return (
    <span className={classes.tag} data-tone={tone}>
      {children}
    </span>
  );
}

export function StateTag({ state }: { state: Cluster['state'] }): ReactNode {
  return (
    <Tag tone={STATE_TONES[state]}>
      <span className={classes.dot} />
      {inWords(state)}
    </Tag>
  );
}

export function CauseTag({ reason }: { reason: string }): ReactNode {
  return (
    <Tag tone="bad">
      <TriangleAlert size={12} />
      {causeOf(reason).title}
    </Tag>
  );
}

/** Codes, labels and other text that is read letter by letter. A label breaks after its `=`, not inside a word. */
export function Chips({ values }: { values: string[] }): ReactNode {
  return (
    <Group gap={4}>
      {[...new Set(values)].map((value) => (
        <code key={value} className={classes.chip} data-code={value.startsWith('ERR_') || undefined}>
          {value.split(/(?<==)/).flatMap((part, index) => [part, <wbr key={index} />])}
        </code>
      ))}
    </Group>
  );
}

export const pairsOf = (map: Record<string, string>): string[] => Object.entries(map).map((pair) => pair.join('='));
