import { z } from 'zod';
import { AnyObject, Id, MAY_GAIN_VALUES, Timestamp } from './common.js';
import { pageOf } from './paging.js';
import { ClusterState } from './states.js';

export const Transition = z
  .object({
    id: z.string(),
    clusterId: Id,
    operationId: Id.nullable(),
    at: Timestamp,
    from: ClusterState.nullable().describe("Null in a cluster's first transition."),
    to: ClusterState,
    reason: z.string().describe(`A stable code, such as \`listed_error_persisted\`. ${MAY_GAIN_VALUES}`),
    message: z.string(),
    actor: z.string().describe("A token's name, `shootkeeper`, or `garden` for what was done outside."),
    credentialId: z
      .string()
      .nullable()
      .describe('The credential of the request that made it, as in `/v1/me`. Null if there was no request.'),
    evidence: AnyObject.describe('What was seen at that moment.'),
  })
  .meta({
    id: 'Transition',
    description: 'A change of state, or a step within one. It is never changed, and is removed only with its cluster.',
  });
export type Transition = z.output<typeof Transition>;

export const TransitionList = pageOf(Transition).meta({ id: 'TransitionList' });
export type TransitionList = z.output<typeof TransitionList>;
