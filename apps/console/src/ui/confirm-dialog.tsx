import { Button, Group, Modal, Stack, Textarea, TextInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { type ReactNode, useEffect, useState } from 'react';
import { StepFailure } from './loaded.js';
import { Notice } from './notice.js';
import { Quiet } from './page.js';
import { ignoreSecondClick, useStep } from './step.js';

interface Props {
  title: string;
  /** The text of the button that does it. */
  verb: string;
  /** For a step that cannot be undone: what is lost, and the words to type. It also asks for a reason. */
  loss?: { what: ReactNode; phrase: string; title?: string };
  needsReason?: boolean;
  /** Keeps the button off, such as while a preview loads. */
  blocked?: boolean;
  /** Resolves to what to tell the user. Without that, the dialog stays for its owner to replace. */
  run: (reason: string) => Promise<string | undefined>;
  onClose: () => void;
  children?: ReactNode;
}

/** Every step that changes something goes through this. It is open for as long as it is rendered. */
export function ConfirmDialog({ title, verb, loss, needsReason, blocked, run, onClose, children }: Props): ReactNode {
  const [opener] = useState(document.activeElement);
  useEffect(() => () => void (opener instanceof HTMLElement && opener.focus()), [opener]);
  const [typed, setTyped] = useInputState('');
  const [reason, setReason] = useInputState('');
  const step = useStep(title, () => run(reason.trim()), onClose);
  const asksReason = needsReason || loss !== undefined;
  const isReady = !blocked && (!asksReason || reason.trim() !== '') && (!loss || typed.trim() === loss.phrase);
  return (
    <Modal opened title={title} onClose={onClose} closeOnClickOutside={false}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (isReady) step.send();
        }}
      >
        <Stack>
          {children}
          {loss && (
            <Notice tone="bad" title={loss.title ?? 'This cannot be undone'}>
              {loss.what}
            </Notice>
          )}
          {asksReason && (
            <Textarea
              label="Reason"
              description="It is recorded with your name."
              value={reason}
              onChange={setReason}
              maxLength={2000}
              data-autofocus
              required
            />
          )}
          {loss && (
            <TextInput
              label={`Type “${loss.phrase}” to confirm`}
              value={typed}
              onChange={setTyped}
              autoComplete="off"
              autoCapitalize="none"
              spellCheck={false}
              required
            />
          )}
          <StepFailure error={step.error} />
          {step.isPending && (
            <Quiet>It has been sent. Closing this does not call it off, and you are told the answer.</Quiet>
          )}
          <Group justify="flex-end" gap="xs">
            <Button variant="default" onClick={onClose}>
              {step.isPending ? 'Stop waiting' : 'Cancel'}
            </Button>
            <Button
              type="submit"
              color={loss && 'red'}
              disabled={!isReady}
              loading={step.isPending}
              onClick={ignoreSecondClick}
            >
              {verb}
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}
