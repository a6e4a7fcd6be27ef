import { notifications } from '@mantine/notifications';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { type MouseEvent, useEffect, useRef } from 'react';
import { failureTitle } from './loaded.js';

interface Step {
  send: () => void;
  isPending: boolean;
  error: Error | null;
}

/**
 * A request that changes something. It is never on its way twice. `run` resolves to what to tell the user, who is
 * told even after leaving the form; `onDone` is then not called, since it might close another dialog.
 */
export function useStep(title: string, run: () => Promise<string | undefined>, onDone: () => void): Step {
  const queryClient = useQueryClient();
  // React renders `isPending` too late to stop the second of two quick clicks.
  const isSent = useRef(false);
  const isShown = useRef(false);
  useEffect(() => {
    isShown.current = true;
    return () => void (isShown.current = false);
  }, []);
  const { mutate, isPending, error } = useMutation({
    mutationFn: run,
    onSettled: () => void queryClient.invalidateQueries(),
    onSuccess: (message) => {
      if (!message) return;
      notifications.show({ message });
      if (isShown.current) onDone();
    },
    onError: (failure) => {
      isSent.current = false;
      if (isShown.current) return;
      const message = `${failureTitle(failure)}. ${failure.message}`;
      notifications.show({ color: 'red', autoClose: false, title, message });
    },
  });
  const send = (): void => {
    if (isSent.current) return;
    isSent.current = true;
    mutate();
  };
  return { send, isPending, error };
}

/** For a submit button: a refusal can arrive between the two clicks of a double click. */
export function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail > 1) event.preventDefault();
}
