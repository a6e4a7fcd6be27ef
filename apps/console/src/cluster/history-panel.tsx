import { messageOf, type Transition } from '@app/client';
import { Group } from '@mantine/core';
import type { UseQueryResult } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { SmallButton } from '../ui/buttons.js';
import { Loaded } from '../ui/loaded.js';
import { Panel, Quiet } from '../ui/page.js';
import { StateTag } from '../ui/tags.js';
import { Prose } from '../ui/prose.js';
import { Ago } from '../ui/time.js';
import { counted, formatUtc, inWords, STATE_TONES } from '../ui/words.js';
import { YamlDetails } from '../ui/yaml.js';
import classes from './cluster.module.css';

const AT_ONCE = 30;

function Entry({ transition }: { transition: Transition }): ReactNode {
  const { from, to, reason, actor, at, evidence } = transition;
  const moved = from !== to;
  return (
    <li data-tone={reason === 'attention_raised' ? 'bad' : moved ? STATE_TONES[to] : 'plain'}>
      <Group gap="2px 8px">
        <b>{inWords(reason)}</b>
        {moved && from && <Quiet>{inWords(from)} →</Quiet>}
        {moved && <StateTag state={to} />}
      </Group>
      <div>
        {/* A request's message is its reason, in a person's own words. */}
        {reason.endsWith('_requested') ? messageOf(transition) : <Prose text={messageOf(transition)} />}
      </div>
      <Quiet>
        {actor} · {formatUtc(at)} · <Ago at={at} />
      </Quiet>
      {Object.keys(evidence).length > 0 && <YamlDetails summary="Evidence" value={evidence} />}
    </li>
  );
}

export function HistoryPanel({ query }: { query: UseQueryResult<Transition[]> }): ReactNode {
  const [shown, setShown] = useState(AT_ONCE);
  return (
    <Panel
      title="History"
      aside={query.data && <Quiet>{counted(query.data.length, 'transition')}, newest first</Quiet>}
      order={4}
    >
      <Loaded query={query}>
        {(history) => (
          <>
            <ol className={classes.history}>
              {history
                .slice(-shown)
                .reverse()
                .map((transition) => (
                  <Entry key={transition.id} transition={transition} />
                ))}
            </ol>
            {history.length > shown && (
              <SmallButton mt="md" onClick={() => setShown(shown * 4)}>
                Show older
              </SmallButton>
            )}
          </>
        )}
      </Loaded>
    </Panel>
  );
}
