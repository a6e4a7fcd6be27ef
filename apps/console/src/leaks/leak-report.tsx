import type { Schemas } from '@app/client';
import { Group, SimpleGrid, Stack } from '@mantine/core';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { useRoleObstacle } from '../session/roles.js';
import { ClusterLink } from '../ui/cluster-cells.js';
import type { Column } from '../ui/data-table.js';
import { download } from '../ui/download.js';
import { SmallButton } from '../ui/buttons.js';
import { Notice } from '../ui/notice.js';
import { Facts, Panel, Quiet } from '../ui/page.js';
import { Chips, Tag } from '../ui/tags.js';
import { Ago } from '../ui/time.js';
import { inWords } from '../ui/words.js';
import { CloudFindings } from './cloud-findings.js';
import { ResourceTable } from './resource-table.js';
import { ShellText } from './shell-text.js';

const CAUSES = {
  forced: 'Forced',
  released: 'Released during its deletion',
  left_behind: 'Left by a graceful deletion',
};

const COLUMNS: Column<Schemas['LeakedResource']>[] = [
  { title: 'Type', lead: true, narrow: true, cell: ({ type }) => inWords(type) },
  { title: 'Name', cell: ({ name }) => name },
  { title: 'Cloud id', cell: ({ id }) => <Chips values={[id]} /> },
];

/** What the cluster had before its deletion. Without a cloud account, it is all that is known. */
function Inventory({ leak }: { leak: Schemas['Leak'] }): ReactNode {
  return (
    <Stack gap="sm">
      <ResourceTable label={`Resources of ${leak.clusterName}`} columns={COLUMNS} resources={leak.resources} />
      {leak.stockTakenAt ? (
        <Quiet>{leak.note}</Quiet>
      ) : (
        <Notice tone="warn" title="No inventory could be taken">
          {leak.note}
        </Notice>
      )}
    </Stack>
  );
}

export function LeakReport({ leak, onResolve }: { leak: Schemas['Leak']; onResolve: () => void }): ReactNode {
  const { clusterId, clusterName, technicalId, cloud, listing, successor, resolvedAt } = leak;
  const obstacle = useRoleObstacle('operator');
  const aside = (
    <Group gap={6}>
      <SmallButton
        leftSection={<Download size={13} />}
        onClick={() => download(`leak-${clusterName}.json`, JSON.stringify(leak, null, 2))}
      >
        Download
      </SmallButton>
      {resolvedAt ? (
        <Tag tone="good">Resolved</Tag>
      ) : (
        <SmallButton obstacle={obstacle} onClick={onResolve}>
          Resolve
        </SmallButton>
      )}
    </Group>
  );
  return (
    <Panel title={<ClusterLink id={clusterId} name={clusterName} />} aside={aside}>
      <Stack gap="sm">
        <SimpleGrid cols={{ base: 1, md: 2 }} verticalSpacing={7}>
          <Facts
            facts={{
              'Search for': technicalId && <Chips values={[technicalId]} />,
              Cloud: [leak.provider, leak.region].filter(Boolean).join(' · '),
              Credentials: leak.credentialsBinding,
            }}
          />
          <Facts
            facts={{
              Tenant: `${leak.tenant} · ${leak.namespace}`,
              Cause: CAUSES[leak.cause],
              Reported: <Ago at={leak.createdAt} />,
              Resolved: resolvedAt && (
                <>
                  <Ago at={resolvedAt} /> by {leak.resolvedBy}
                </>
              ),
            }}
          />
        </SimpleGrid>
        {successor && (
          <Notice tone="bad" title="A live cluster has the same technical id">
            It can be using these resources, so delete nothing while it lives.{' '}
            <ClusterLink id={successor} name="Open the successor" />
          </Notice>
        )}
        {cloud ? (
          <>
            <CloudFindings leak={leak} cloud={cloud} />
            <details>
              <summary>What the cluster had before its deletion</summary>
              <Inventory leak={leak} />
            </details>
          </>
        ) : (
          <>
            <Inventory leak={leak} />
            <Quiet>No cloud account has its credentials, so shootkeeper cannot look at what is left.</Quiet>
          </>
        )}
        <details>
          <summary>Commands that list what is left</summary>
          <Stack gap="xs" mt="xs">
            <Quiet>{listing.note}</Quiet>
            {listing.commands.length > 0 && <ShellText label="Commands" text={listing.commands.join('\n')} />}
          </Stack>
        </details>
      </Stack>
    </Panel>
  );
}
