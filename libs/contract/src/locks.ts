import { z } from 'zod';
import { LabelKey } from './kubernetes.js';

/** Field names with dots between them. An item of a list is named in brackets. */
export const SPEC_PATH = /^[\w-]+(\[[\w.-]+\])?(\.[\w-]+(\[[\w.-]+\])?)*$/;

function isLock(lock: string): boolean {
  const [, root = '', rest] = /^([^.]*)(?:\.(.*))?$/s.exec(lock) ?? [];
  if (['deletionProtection', 'expiresAt', 'policy'].includes(root)) return rest === undefined;
  if (['labels', 'annotations'].includes(root)) return rest === undefined || LabelKey.safeParse(rest).success;
  return ['spec', 'parameters'].includes(root) && (rest === undefined || SPEC_PATH.test(rest));
}

const Lock = z
  .string()
  .max(400)
  .refine(
    isLock,
    'must be deletionProtection or expiresAt, or labels, annotations, parameters or spec, alone or with a dot and a key, as in labels.tier',
  );

export const Locks = z
  .array(Lock)
  .max(200)
  .describe('The fields that only an admin may change, such as `expiresAt`, `labels.tier` or `spec.region`.');
