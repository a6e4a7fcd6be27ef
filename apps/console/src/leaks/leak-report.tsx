import type { Schemas } from '@app/client';
import { Button, Group, SimpleGrid, Stack } from '@mantine/core';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { roleObstacle } from '../session/roles.js';
import { useMe } from '../session/session.js';
import { ClusterLink } from '../ui/cluster-cells.js';
import { type Column, DataTable } from '../ui/data-table.js';
import { download } from '../ui/download.js';
import { GuardedButton } from '../ui/guarded-button.js';
import { Notice } from '../ui/notice.js';
import { Facts, Panel, Quiet } from '../ui/page.js';
import { Chips, Tag } from '../ui/tags.js';
import { Ago } from '../ui/time.js';
import { formatCount, inWords } from '../ui/words.js';

const LISTED = 10;

const COLUMNS: Column<{ id: string; resource: Schemas['LeakedResource'] }>[] = [
  { title: 'Type', lead: true, narrow: true, cell: ({ resource }) => inWords(resource.type) },
  { title: 'Name', cell: ({ resource }) => resource.name },
  { title: 'Cloud id', cell: ({ resource }) => <Chips values={[resource.id]} /> },
];

export function LeakReport({ leak, onResolve }: { leak: Schemas['Leak']; onResolve: () => void }): ReactNode {
  const { clusterId, clusterName, technicalId, resources, resolvedAt } = leak;
  const obstacle = roleObstacle(useMe(), 'operator');
  const aside = (
    <Group gap={6}>
      <Button
        size="xs"
        variant="default"
        leftSection={<Download size={13} />}
        onClick={() => download(`leak-${clusterName}.json`, JSON.stringify(leak, null, 2))}
      >
        Download
      </Button>
      {resolvedAt ? (
        <Tag tone="good">Resolved</Tag>
      ) : (
        <GuardedButton size="xs" obstacle={obstacle} onClick={onResolve}>
          Resolve
        </GuardedButton>
      )}
    </Group>
  );
  const rows = resources.slice(0, LISTED).map((resource, index) => ({ id: String(index), resource }));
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
              Tenant: leak.tenant,
              Reported: <Ago at={leak.createdAt} />,
              Resolved: resolvedAt && (
                <>
                  <Ago at={resolvedAt} /> by {leak.resolvedBy}
                </>
              ),
            }}
          />
        </SimpleGrid>
        {rows.length > 0 && <DataTable label={`Resources of ${clusterName}`} columns={COLUMNS} rows={rows} />}
        {resources.length > LISTED && <b>The download has {formatCount(resources.length - LISTED)} more.</b>}
        {leak.stockTakenAt ? (
          <Quiet>{leak.note}</Quiet>
        ) : (
          <Notice tone="warn" title="No stock could be taken">
            {leak.note}
          </Notice>
        )}
      </Stack>
    </Panel>
  );
}
