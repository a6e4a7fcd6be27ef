import type { Schemas } from '@app/client';
import { Group, Stack } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { ChangesTable } from '../form/changes.js';
import { changesBetween } from '../form/json.js';
import { ClusterLink } from '../ui/cluster-cells.js';
import { Quiet } from '../ui/page.js';
import { Tag } from '../ui/tags.js';
import { formatUtc, inWords } from '../ui/words.js';
import { YamlDetails } from '../ui/yaml.js';

type Entry = Schemas['AuditEntry'];

export const KINDS: Record<Entry['kind'], string> = {
  cluster: 'Cluster',
  plan: 'Plan',
  policy: 'Policy',
  tenant: 'Tenant',
  token: 'Token',
  pause: 'Pause',
  rollout: 'Rollout',
  cleaner: 'Cleaner',
  webhook: 'Webhook',
  cloudAccount: 'Cloud account',
};

function BeforeAndAfter({ entry: { id, before, after, credentialId } }: { entry: Entry }): ReactNode {
  const changes = changesBetween(before ?? {}, after ?? {});
  return (
    <Stack gap={6} mt={6}>
      <ChangesTable label={`Changes of entry ${id}`} changes={changes} />
      {!before && !after && <Quiet>This entry holds no values.</Quiet>}
      <YamlDetails summary="The whole entry" value={{ credentialId, before, after }} />
    </Stack>
  );
}

export function AuditEntry({ entry }: { entry: Entry }): ReactNode {
  const { at, actor, action, kind, name, tenant, clusterId, before, after } = entry;
  // An entry can be a megabyte, so its values are laid out only when someone asks for them.
  const [isOpen, setOpen] = useState(false);
  return (
    <li>
      <Group gap="2px 8px">
        <Tag>{inWords(action)}</Tag>
        <span>
          {KINDS[kind] ?? kind}{' '}
          {clusterId && (before ?? after) ? <ClusterLink id={clusterId} name={name} /> : <b>{name}</b>}
        </span>
        <Quiet>
          by {actor} · <time dateTime={at}>{formatUtc(at)}</time>
          {tenant && ` · tenant ${tenant}`}
        </Quiet>
      </Group>
      <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary style={{ fontSize: 12, marginTop: 4 }}>Before and after</summary>
        {isOpen && <BeforeAndAfter entry={entry} />}
      </details>
    </li>
  );
}
