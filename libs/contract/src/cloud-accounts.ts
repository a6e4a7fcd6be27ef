import { z } from 'zod';
import { line, RepeatedName } from './common.js';
import { DnsLabel } from './kubernetes.js';
import { pageOf } from './paging.js';

const Provider = z.enum(['aws'], 'must be aws, the only cloud that shootkeeper can check');

export const CloudAccountInput = z
  .strictObject({
    name: RepeatedName,
    provider: Provider,
    bindings: z
      .array(z.strictObject({ namespace: DnsLabel, name: line(253) }))
      .min(1, 'must name at least one binding')
      .max(1000)
      .describe('The CredentialsBindings or SecretBindings whose Shoots have their resources in this account.'),
    roleArn: z
      .string()
      .regex(/^arn:aws[a-z-]*:iam::\d{12}:role\/[!-~]{1,576}$/, 'must look like arn:aws:iam::123456789012:role/name')
      .nullish()
      .describe("The role to assume. Without it, shootkeeper uses the AWS SDK's own credentials."),
    externalId: z
      .string('must be text: put quotes around a number')
      .regex(/^[\w+=,.@:/-]{2,1224}$/, 'must be 2 to 1224 letters, digits and _+=,.@:/-')
      .nullish()
      .describe("The external id that the role's trust policy asks for."),
  })
  .refine(({ roleArn, externalId }) => roleArn || !externalId, { path: ['externalId'], message: 'needs a roleArn' })
  .meta({ id: 'CloudAccountInput', description: 'A read-only way into a cloud account. It holds no secret.' });
export type CloudAccountInput = z.output<typeof CloudAccountInput>;

export const CloudAccount = z
  .object({
    name: z.string(),
    provider: z.string(),
    bindings: z.array(z.object({ namespace: z.string(), name: z.string() })),
    roleArn: z.string().nullable(),
    externalId: z.string().nullable(),
  })
  .meta({ id: 'CloudAccount' });
export type CloudAccount = z.output<typeof CloudAccount>;

export const CloudAccountList = pageOf(CloudAccount).meta({ id: 'CloudAccountList' });
export type CloudAccountList = z.output<typeof CloudAccountList>;
