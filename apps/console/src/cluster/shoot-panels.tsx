import type { Cluster } from '@app/client';
import type { ReactNode } from 'react';
import { Panel, Quiet, Rows } from '../ui/page.js';
import { Tag } from '../ui/tags.js';
import { Ago } from '../ui/time.js';
import { inWords } from '../ui/words.js';
import { isClosed } from './actions.js';

export function PoolsPanel({ cluster }: { cluster: Cluster }): ReactNode {
  const pools = cluster.shoot?.workers ?? [];
  if (pools.length === 0 || isClosed(cluster)) return null;
  return (
    <Panel title="Worker pools" order={3}>
      <Rows>
        {pools.map(({ name, minimum, maximum, machineType, image, kubernetesVersion }) => (
          <li key={name}>
            <b>{name}</b> · {minimum === maximum ? minimum : `${minimum} to ${maximum}`}{' '}
            {maximum === 1 ? 'node' : 'nodes'}
            <Quiet>
              {[
                machineType,
                image && `${image.name} ${image.version ?? ''}`,
                kubernetesVersion && `Kubernetes ${kubernetesVersion}`,
              ]
                .filter(Boolean)
                .join(' · ')}
            </Quiet>
          </li>
        ))}
      </Rows>
    </Panel>
  );
}

/** `certificateAuthorities` becomes "Certificate authorities". */
const titleOf = (name: string): string => inWords(name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`));

export function CredentialsPanel({ cluster }: { cluster: Cluster }): ReactNode {
  const rotations = Object.entries(cluster.shoot?.credentials ?? {});
  if (rotations.length === 0 || isClosed(cluster)) return null;
  return (
    <Panel title="Credential rotations" order={3}>
      <Rows>
        {rotations.map(([name, { phase, lastInitiationTime, lastCompletionTime }]) => (
          <li key={name}>
            <b>{titleOf(name)}</b>{' '}
            {phase && (
              <Tag tone={phase === 'Completed' ? 'good' : 'busy'}>
                {titleOf(phase.replace(/^./, (first) => first.toLowerCase()))}
              </Tag>
            )}
            {lastInitiationTime && (
              <Quiet>
                Last started <Ago at={lastInitiationTime} />
              </Quiet>
            )}
            {lastCompletionTime && (
              <Quiet>
                Last completed <Ago at={lastCompletionTime} />
              </Quiet>
            )}
          </li>
        ))}
      </Rows>
    </Panel>
  );
}
