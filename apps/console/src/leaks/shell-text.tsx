import { Code } from '@mantine/core';
import type { ReactNode } from 'react';

/** Commands, to be read before they are run. The keyboard can scroll them. */
export function ShellText({ label, text }: { label: string; text: string }): ReactNode {
  return (
    <Code block role="group" aria-label={label} tabIndex={0} mah="55dvh" style={{ whiteSpace: 'pre-wrap' }}>
      {text}
    </Code>
  );
}
