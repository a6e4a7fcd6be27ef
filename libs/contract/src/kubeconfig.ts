import { z } from 'zod';
import { Timestamp } from './common.js';

export const KubeconfigRequest = z
  .strictObject({
    access: z.enum(['admin', 'viewer']).default('admin'),
    expirationSeconds: z
      .int()
      .min(600)
      .max(2 ** 31 - 1)
      .default(3600)
      .describe('How long the kubeconfig should work. Gardener may give a shorter time.'),
  })
  .meta({ id: 'KubeconfigRequest' })
  .prefault({});
export type KubeconfigRequest = z.output<typeof KubeconfigRequest>;

export const Kubeconfig = z
  .object({
    kubeconfig: z.string().describe('The kubeconfig as YAML. It is never stored.'),
    expiresAt: Timestamp.describe('The expiry that Gardener really gave.'),
  })
  .meta({ id: 'Kubeconfig' });
export type Kubeconfig = z.output<typeof Kubeconfig>;
