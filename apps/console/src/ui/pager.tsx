import { Group, Text } from '@mantine/core';
import { useNavigate } from '@tanstack/react-router';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { SmallButton } from './buttons.js';
import { useFilters } from './filters.js';
import { formatFilters } from './query-string.js';
import { counted } from './words.js';

/** A cursor leads forward only, so the way back is remembered by the URL of each page that was reached. */
const cursorBefore = new Map<string, string | undefined>();

export function Pager({ page, noun }: { page: { items: unknown[]; next: string | null }; noun: string }): ReactNode {
  const [filters] = useFilters();
  const navigate = useNavigate();
  const { cursor } = filters;
  const here = formatFilters(filters);
  const go = (to: string | undefined): void => void navigate({ to: '.', search: { ...filters, cursor: to } });
  const forward = (next: string): void => {
    cursorBefore.set(formatFilters({ ...filters, cursor: next }), cursor);
    go(next);
  };
  const isPaged = Boolean(cursor ?? page.next);
  if (!isPaged && page.items.length === 0) return null;
  return (
    <Group justify="space-between">
      <Text size="sm" c="dimmed" role="status">
        {counted(page.items.length, noun)}
        {isPaged && ' on this page'}
      </Text>
      {isPaged && (
        <Group gap="xs" component="nav" aria-label="Pages">
          <SmallButton
            leftSection={<ChevronLeft size={14} />}
            disabled={!cursor}
            onClick={() => go(cursorBefore.get(here))}
          >
            {cursor && !cursorBefore.has(here) ? 'First page' : 'Previous'}
          </SmallButton>
          <SmallButton
            rightSection={<ChevronRight size={14} />}
            disabled={!page.next}
            onClick={() => page.next && forward(page.next)}
          >
            Next
          </SmallButton>
        </Group>
      )}
    </Group>
  );
}
