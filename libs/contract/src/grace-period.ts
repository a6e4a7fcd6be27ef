import { z } from 'zod';

export const MAX_GRACE_PERIOD_SECONDS = 30 * 24 * 3600;

export const WholeSeconds = z.int({
  error: ({ code, input }) => {
    if (code !== 'invalid_type') return undefined;
    const quoted = typeof input === 'string' && /^-?\d+$/.test(input);
    return `must be a whole number of seconds${quoted ? ', without quotes' : ''}`;
  },
});

export const GracePeriodSeconds = WholeSeconds.max(
  MAX_GRACE_PERIOD_SECONDS,
  `must be at most ${MAX_GRACE_PERIOD_SECONDS} seconds (30 days)`,
);
