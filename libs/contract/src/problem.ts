import { z } from 'zod';
import { Id, MAY_GAIN_VALUES } from './common.js';

export const FieldError = z
  .object({
    path: z.string().describe('The field, such as `spec.provider.workers[0].name`. Empty for the whole body.'),
    message: z.string(),
  })
  .meta({ id: 'FieldError' });
export type FieldError = z.output<typeof FieldError>;

export const ErrorCode = z.string().describe(`A stable code, such as \`name_taken\`. ${MAY_GAIN_VALUES}`);

export const ProblemDetails = z
  .looseObject({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    code: ErrorCode,
    detail: z.string().describe('What went wrong and what to do. The wording may change.'),
    requestId: z.string().optional().describe('Finds this request in the logs.'),
    errors: z.array(FieldError).optional(),
    clusterId: Id.optional().describe('With `name_taken`: the cluster that holds the name, if you may see it.'),
    quota: z.string().optional().describe('With `quota_exceeded`: `clusters` or `nodes`.'),
    limit: z.number().optional().describe('With `quota_exceeded`: how many the tenant may have.'),
    used: z.number().optional().describe('With `quota_exceeded`: how many it has.'),
    requested: z.number().optional().describe('With `quota_exceeded`: how many more the request asks for.'),
    fields: z.array(z.string()).optional().describe('With `locked`: the locks that the request would break.'),
  })
  .meta({ id: 'ProblemDetails', description: 'An error, as RFC 9457 lays it out.' });
export type ProblemDetails = z.output<typeof ProblemDetails>;

export const ItemError = z
  .object({ code: ErrorCode, detail: z.string() })
  .meta({ id: 'ItemError', description: 'Why one item of a batch was refused.' });
export type ItemError = z.output<typeof ItemError>;
