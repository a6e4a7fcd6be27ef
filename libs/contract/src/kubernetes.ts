import { annotationBytes, MAX_ANNOTATION_BYTES, OUR_PREFIX } from '@app/lifecycle';
import { z } from 'zod';
import { limitBreadth } from './breadth.js';

const NAME = /^[A-Za-z0-9]([A-Za-z0-9._-]{0,61}[A-Za-z0-9])?$/;
const NAME_RULE = 'at most 63 letters, digits, "-", "_" or ".", starting and ending with a letter or digit';
const DNS_LABEL = /^[a-z0-9]([a-z0-9-]*[a-z0-9])?$/;

export const DnsLabel = z
  .string()
  .max(63)
  .regex(DNS_LABEL, 'must consist of lower-case letters, digits and "-", and start and end with a letter or digit');

export const ShootName = DnsLabel.refine((name) => !name.includes('--'), 'must not contain "--"').describe(
  "The Shoot's name: a DNS label without `--`. With the project's name it may have 21 characters at most.",
);

function keyFault(key: string): string | undefined {
  const parts = key.split('/');
  if (parts.length > 2) return 'the key may have one "/" at most';
  const [name = '', prefix] = parts.reverse();
  if (!NAME.test(name)) return `the key, after its optional prefix, must be ${NAME_RULE}`;
  if (prefix !== undefined && (prefix.length > 253 || !prefix.split('.').every((part) => DNS_LABEL.test(part)))) {
    return 'the prefix of the key must be a lower-case DNS name of at most 253 characters';
  }
  if (key.startsWith(OUR_PREFIX)) return `the prefix ${OUR_PREFIX} is reserved for shootkeeper`;
  if (prefix === 'confirmation.gardener.cloud' || key === 'deletion.gardener.cloud/confirmed-by') {
    return "Gardener's confirmations are set by shootkeeper alone, when it deletes the cluster";
  }
  return undefined;
}

export const LabelKey = z.string().superRefine((key, context) => {
  const message = keyFault(key);
  if (message) context.addIssue({ code: 'custom', message });
});

const LabelValue = z.string().refine((value) => value === '' || NAME.test(value), `must be empty, or ${NAME_RULE}`);

function fitsAnnotationLimit(annotations: Record<string, string | null>): boolean {
  return annotationBytes(annotations) <= MAX_ANNOTATION_BYTES;
}
const TOO_LARGE = `must be at most ${MAX_ANNOTATION_BYTES / 1024} KiB, keys and values together: the rest of a Shoot's 256 KiB is kept for Gardener and for its deletion`;

export const Labels = z
  .record(LabelKey, LabelValue)
  .superRefine(limitBreadth)
  .describe('Kubernetes labels. They go on the Shoot too.');
export const Annotations = z
  .record(LabelKey, z.string())
  .superRefine(limitBreadth)
  .refine(fitsAnnotationLimit, TOO_LARGE)
  .describe('Kubernetes annotations. They go on the Shoot too. Keys under `gardener.cloud` are for admins.');

export const LabelsPatch = z
  .record(LabelKey, LabelValue.nullable())
  .superRefine(limitBreadth)
  .describe('A null removes that label.');
export const AnnotationsPatch = z
  .record(LabelKey, z.string().nullable())
  .superRefine(limitBreadth)
  .describe('A null removes that annotation.');
