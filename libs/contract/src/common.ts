import type { JsonObject } from '@app/lifecycle';
import { z } from 'zod';

export const MAY_GAIN_VALUES = 'Later versions may add values, so treat one that you do not know as opaque.';

/** A set of values that answers use and that later versions may extend. */
export function openEnum<const T extends readonly [string, ...string[]]>(
  id: string,
  values: T,
  description: string,
): z.ZodEnum<{ [V in T[number]]: V }> {
  return z.enum(values).meta({ id, description: `${description} ${MAY_GAIN_VALUES}` });
}

export const Id = z.string().meta({ format: 'uuid' });
export const IdInput = z.guid('must be an id (a UUID), not a name').toLowerCase();
export function isId(text: string): boolean {
  return IdInput.safeParse(text).success;
}

export const Timestamp = z.string().meta({ format: 'date-time' });
export const TimestampInput = z.iso
  .datetime({
    offset: true,
    error: 'must be an RFC 3339 time with a time zone, such as 2030-01-31T18:00:00Z',
  })
  .refine((time) => !/^(0000|0001|9999)-/.test(time), 'must be in a year from 0002 to 9998');

/** Any JSON object. The document reader has already made sure that its values are JSON. */
export const AnyObject = z.record(z.string(), z.unknown()) as unknown as z.ZodType<JsonObject, JsonObject>;

/** One line of text, such as a name, that is safe to show and to log. */
export function line(maxLength: number): z.ZodString {
  return z
    .string()
    .min(1)
    .max(maxLength)
    .refine((text) => !/\p{Cc}/u.test(text), 'must not contain line breaks or other control characters');
}

export const Reason = z
  .string()
  .trim()
  .min(1)
  .max(2000)
  .describe('The reason for the request. It is kept in the history.');

export const OptionalReason = z.strictObject({ reason: Reason.optional() }).meta({ id: 'OptionalReason' }).prefault({});
export type OptionalReason = z.output<typeof OptionalReason>;

export const ResourceName = z
  .string()
  .max(253)
  .regex(
    /^[a-z0-9]([a-z0-9.-]*[a-z0-9])?$/,
    'must consist of lower-case letters, digits, "-" and ".", and start and end with a letter or digit',
  );

export const Tenant = line(253)
  .refine((tenant) => tenant === tenant.trim(), 'must not start or end with a space')
  .describe('The tenant: a team or customer whose clusters are kept apart from the others.');

/** Lets the answer to a GET be sent back with PUT. */
export const RepeatedName = ResourceName.optional().describe('If given, it must be the name in the path.');
