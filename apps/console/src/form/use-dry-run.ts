import { useMutation } from '@tanstack/react-query';
import { isSame } from './json.js';

export interface DryRun<Answer> {
  ask: () => void;
  isPending: boolean;
  answer: Answer | undefined;
  error: Error | null;
}

/** Asks what a request would do. An answer counts only while the form still holds the request that it was for. */
export function useDryRun<Request, Answer>(
  request: Request,
  send: (request: Request) => Promise<Answer>,
): DryRun<Answer> {
  const { mutate, variables, isPending, data, error } = useMutation({ mutationFn: send });
  const ask = (): void => mutate(request);
  return isSame(variables, request)
    ? { ask, isPending, answer: data, error }
    : { ask, isPending: false, answer: undefined, error: null };
}
