import { z } from 'zod';

/** Templates leave unset variables empty, and a value read from a file often ends in a line break. */
export function setting<Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema>> {
  return z.preprocess((value: string | undefined) => value?.trim() || undefined, schema);
}

export const text = z.string({ error: 'is required' });

export function url(...schemes: string[]): z.ZodString {
  // PostgreSQL's form for a Unix socket, `postgresql://user@/db?host=/run`, has a user but no host.
  const isUrl = (value: string): boolean => URL.canParse(value.replace('@/', '@socket/'));
  return text.refine(
    (value) => schemes.some((scheme) => value.startsWith(`${scheme}://`)) && urlsByHost(value).every(isUrl),
    `must be a URL that starts with ${schemes.map((scheme) => `${scheme}://`).join(' or ')}` +
      ' (percent-encode special characters in a password)',
  );
}

/** A store's URL may list several hosts, separated by commas. This gives one URL for each. */
export function urlsByHost(list: string): string[] {
  const [, start = '', hosts = '', rest = list] = /^(.*?\/\/(?:[^/?]*@)?)([^/?]*)(.*)$/.exec(list) ?? [];
  return hosts.split(',').map((host) => `${start}${host}${rest}`);
}

export const redisUrl = url(...['', '+sentinel', '+cluster'].flatMap((mode) => [`redis${mode}`, `rediss${mode}`]))
  .refine(
    (value) => /^\w+\+/.test(value) || urlsByHost(value).length === 1,
    'may list several hosts only if it starts with redis+sentinel:// or redis+cluster://',
  )
  .refine(
    (value) => !/^\w+\+sentinel:/.test(value) || /\/\/[^/?]*\/[^/?]/.test(value),
    "must end in the primary's name, as in redis+sentinel://one,two,three/mymaster",
  );

export function wholeNumber(min: number, max: number): z.ZodType<number> {
  return text
    .refine(
      (value) => /^\d+$/.test(value) && Number(value) >= min && Number(value) <= max,
      `must be a whole number from ${min} to ${max}`,
    )
    .transform(Number);
}

export function oneOf<const Values extends readonly string[]>(values: Values): z.ZodType<Values[number]> {
  return z.enum(values, { error: `must be one of ${values.join(', ')}` });
}

export const rate = text.regex(/^\d{1,9}(\.\d+)?$/, 'must be a number, or 0 for no limit').transform(Number);

export const flag = z.stringbool({ truthy: ['true', '1'], falsy: ['false', '0'], error: 'must be true or false' });

export const bearerToken = text
  .min(24, 'must have 24 characters or more; make one with `openssl rand -hex 24`')
  .regex(/^[\x21-\x7e]*$/, 'must be printable ASCII without spaces, since it travels in a header');

export const keyList = text
  .transform((list) => list.split(/[\s,]+/).filter(Boolean))
  .refine(
    (keys) => keys.length > 0 && keys.every((key) => key.length >= 32),
    'must be keys of 32 characters or more, separated by commas; make one with `openssl rand -hex 32`',
  );

/** It goes into links as it is, so it may hold nothing that would end one. */
export const webAddress = url('https', 'http')
  .regex(/^[^\s<>|?#@]+$/, 'must be an address alone, such as https://shootkeeper.example.com')
  .transform((address) => address.replace(/\/+$/, ''));

const dnsLabel = /^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/;

export const namespaceList = text
  .transform((list) => [...new Set(list.split(',').map((name) => name.trim()))].filter(Boolean))
  .refine(
    (names) => names.length > 0 && names.every((name) => dnsLabel.test(name)),
    'must be namespace names separated by commas, such as garden-dev,garden-prod',
  );

/** An apply drops whatever else its manager owns, and another's apply under that name would drop the finalizer. */
const sharedManagers = /^(shootkeeper|helm|before-first-apply|(kubectl|kube-|gardenlet|gardener).*)$/i;

export const fieldManager = z
  .string()
  .trim()
  .min(1, 'must not be empty; unset it to use the default')
  .refine((name) => Buffer.byteLength(name) <= 128, 'must have at most 128 characters (bytes of UTF-8)')
  .regex(/^[\p{L}\p{M}\p{N}\p{P}\p{S} ]*$/u, 'must have printable characters only')
  .refine(
    (name) => !sharedManagers.test(name),
    'must be a field manager that nothing else uses, such as shootkeeper/finalizer',
  );
