import { z } from 'zod';

export const MAX_GRACE_PERIOD_SECONDS = 30 * 24 * 3600;

export const GracePeriodSeconds = z
  .int('must be a whole number of seconds')
  .max(MAX_GRACE_PERIOD_SECONDS, `must be at most ${MAX_GRACE_PERIOD_SECONDS} seconds (30 days)`);
