import { Button, type ButtonProps, Tooltip } from '@mantine/core';
import type { ReactNode } from 'react';

interface Props extends ButtonProps {
  /** Why it cannot be used, or null if it can. */
  obstacle: string | null;
  onClick: () => void;
  'aria-label'?: string;
}

/** A button that, when it is not allowed, stays in reach of the keyboard and says why. */
export function GuardedButton({ obstacle, onClick, ...props }: Props): ReactNode {
  if (!obstacle) return <Button {...props} onClick={onClick} />;
  return (
    <Tooltip label={obstacle} multiline maw={280} events={{ hover: true, focus: true, touch: true }}>
      <Button {...props} data-disabled aria-disabled aria-description={obstacle} />
    </Tooltip>
  );
}

/** The quiet button of a panel, a table's row or a notice. */
export function SmallButton(props: Omit<Props, 'obstacle'> & Partial<Props>): ReactNode {
  return <GuardedButton size="xs" variant="default" obstacle={null} {...props} />;
}
