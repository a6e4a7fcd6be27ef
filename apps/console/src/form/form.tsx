import type { Schemas } from '@app/client';
import { Fieldset, Stack } from '@mantine/core';
import { type ReactNode, useEffect, useRef } from 'react';
import { Notice } from '../ui/notice.js';

interface Props {
  /** The last refusal. The first field that it marks gets the focus. */
  error: Error | null;
  /** While a request that changes something is on its way. */
  frozen?: boolean;
  onSubmit: () => void;
  children: ReactNode;
}

export function Form({ error, frozen, onSubmit, children }: Props): ReactNode {
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    if (error) form.current?.querySelector<HTMLElement>('[aria-invalid=true]')?.focus();
  }, [error]);
  return (
    <form
      ref={form}
      onSubmit={(event) => {
        event.preventDefault();
        // The browser's own check of the fields has run. A field of YAML that cannot be read fails it too.
        if (!frozen) onSubmit();
      }}
    >
      <Fieldset variant="unstyled" disabled={frozen} maw={860} miw={0} m={0}>
        <Stack>{children}</Stack>
      </Fieldset>
    </form>
  );
}

export function Warnings({ warnings }: { warnings: Schemas['FieldError'][] }): ReactNode {
  return warnings.map(({ path, message }) => (
    <Notice key={path + message} tone="warn">
      {path} {message}
    </Notice>
  ));
}
