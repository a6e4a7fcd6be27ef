import { MAX_GRACE_SECONDS } from '@app/lifecycle';
import { z } from 'zod';

export const WholeSeconds = z.int({
  error: ({ code, input }) => {
    if (code !== 'invalid_type') return undefined;
    const quoted = typeof input === 'string' && /^-?\d+$/.test(input);
    return `must be a whole number of seconds${quoted ? ', without quotes' : ''}`;
  },
});

export const GracePeriodSeconds = WholeSeconds.max(
  MAX_GRACE_SECONDS,
  `must be at most ${MAX_GRACE_SECONDS} seconds (30 days)`,
);
