import { Group, Progress, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { Tag } from '../ui/tags.js';
import { formatCount } from '../ui/words.js';

/** Such as "8 of 10", with a bar. The words say all that the bar shows. */
export function Usage({ used, limit }: { used: number; limit?: number }): ReactNode {
  if (limit === undefined) return `${formatCount(used)}, no limit`;
  return (
    <Stack gap={4} w={160} maw="100%">
      <Group gap={6} mih={22}>
        {formatCount(used)} of {formatCount(limit)}
        {used >= limit && <Tag tone="warn">{used > limit ? 'Over' : 'Full'}</Tag>}
      </Group>
      <Progress
        aria-hidden
        size="sm"
        value={used >= limit ? 100 : (100 * used) / limit}
        color={used >= limit ? 'orange' : undefined}
      />
    </Stack>
  );
}
