import type { Cluster } from '@app/client';
import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { Facts, Panel } from '../ui/page.js';
import { Chips, pairsOf } from '../ui/tags.js';
import { formatUtc } from '../ui/words.js';
import { YamlDetails } from '../ui/yaml.js';
import { isClosed } from './actions.js';

const chips = (values: string[]): ReactNode => values.length > 0 && <Chips values={values} />;

export function DetailsPanel({ cluster }: { cluster: Cluster }): ReactNode {
  const { shoot, spec, expiresAt } = cluster;
  const health = shoot?.healthy ? 'Healthy' : shoot?.healthy === false && 'Unhealthy';
  return (
    <Panel title="Details" order={3}>
      <Stack gap="xs">
        <Facts
          facts={{
            Id: chips([cluster.id]),
            'External id': cluster.externalId,
            Plan: cluster.plan,
            Policy: cluster.policy,
            Region: typeof spec.region === 'string' && spec.region,
            Kubernetes: shoot?.kubernetesVersion,
            'Version expires':
              shoot?.versionExpiresAt && `${formatUtc(shoot.versionExpiresAt)}. Gardener then upgrades it.`,
            Health: !isClosed(cluster) && !cluster.deletion && health,
            'Technical id': shoot?.technicalId && chips([shoot.technicalId]),
            'API server': shoot?.apiServerUrl && chips([shoot.apiServerUrl]),
            [cluster.origin === 'adopted' ? 'Adopted' : 'Created']: formatUtc(cluster.createdAt),
            Expires: expiresAt && formatUtc(expiresAt),
            'Lifetime ends':
              !isClosed(cluster) &&
              shoot?.expiresAt &&
              `${formatUtc(shoot.expiresAt)}. Gardener then deletes it, even if it is protected.`,
            Labels: chips(pairsOf(cluster.labels)),
            Annotations: chips(pairsOf(cluster.annotations)),
          }}
        />
        <div>
          <YamlDetails summary="The spec that was asked for" value={spec} />
          {shoot && <YamlDetails summary="The Shoot as it was last seen" value={shoot} />}
        </div>
      </Stack>
    </Panel>
  );
}
