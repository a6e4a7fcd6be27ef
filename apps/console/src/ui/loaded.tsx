import { ConnectionError, ProblemError } from '@app/client';
import { Skeleton, Stack, Text } from '@mantine/core';
import type { UseQueryResult } from '@tanstack/react-query';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { SmallButton } from './buttons.js';
import { Notice } from './notice.js';
import { Quiet } from './page.js';
import classes from './ui.module.css';

interface FailureProps {
  error: unknown;
  title?: string;
  onRetry?: () => void;
}

export function Failure({ error, title, onRetry }: FailureProps): ReactNode {
  const problem = error instanceof ProblemError ? error.problem : undefined;
  const retry = onRetry && <SmallButton onClick={onRetry}>Try again</SmallButton>;
  const usual = error instanceof ConnectionError ? 'shootkeeper does not answer' : 'This could not be loaded';
  return (
    <Notice tone="bad" role="alert" title={title ?? usual} action={retry}>
      {error instanceof Error ? error.message : String(error)}
      {problem?.requestId && <Quiet>Request {problem.requestId}</Quiet>}
    </Notice>
  );
}

/** Without an answer, nobody knows whether a step that changes something was done. */
export function failureTitle(error: Error): string {
  return error instanceof ProblemError && error.status < 500 ? 'Refused' : 'It may or may not have been done';
}

export function StepFailure({ error }: { error: Error | null }): ReactNode {
  return error && <Failure error={error} title={failureTitle(error)} />;
}

/** Shows a query's data, or that it is loading or has failed. Data that could not be renewed stays, and says so. */
export function Loaded<T>({
  query,
  children,
}: {
  query: UseQueryResult<T>;
  children: (data: T) => ReactNode;
}): ReactNode {
  const { data, error, refetch } = query;
  const onRetry = (): void => void refetch();
  if (data === undefined && error) return <Failure error={error} onRetry={onRetry} />;
  if (data === undefined) {
    return (
      <Stack gap="xs" role="status" aria-label="Loading">
        {[100, 92, 96, 60].map((width) => (
          <Skeleton key={width} h={28} w={`${width}%`} />
        ))}
      </Stack>
    );
  }
  return (
    <>
      {error && <Failure error={error} title="What you see may be out of date" onRetry={onRetry} />}
      {children(data)}
    </>
  );
}

export function Empty({
  icon: Icon,
  title,
  children,
}: {
  icon: LucideIcon;
  title: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className={classes.empty}>
      <Icon size={28} strokeWidth={1.5} />
      <Text fw={600}>{title}</Text>
      <Text size="sm" c="dimmed" maw={460}>
        {children}
      </Text>
    </div>
  );
}
