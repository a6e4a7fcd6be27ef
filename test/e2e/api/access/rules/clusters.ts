import { ADMIN, ANY_TOKEN, CHANGES_A_CLUSTER, CREATES, OPERATOR, READS_A_CLUSTER, type Rules } from '../outcomes.js';

export default {
  'GET /v1/clusters': ANY_TOKEN,
  'POST /v1/clusters': { outcomes: CREATES, body: { name: 'new', plan: 'small', tenant: 'own' } },
  'GET /v1/clusters/{id}': READS_A_CLUSTER,
  'GET /v1/clusters/{id}/transitions': READS_A_CLUSTER,
  'GET /v1/clusters/{id}/operations': READS_A_CLUSTER,
  'GET /v1/operations/{id}': READS_A_CLUSTER,
  'PATCH /v1/clusters/{id}': { outcomes: CHANGES_A_CLUSTER, body: { annotations: { note: 'changed' } } },
  'DELETE /v1/clusters/{id}': CHANGES_A_CLUSTER,
  'POST /v1/clusters/{id}/hibernate': CHANGES_A_CLUSTER,
  'POST /v1/clusters/{id}/wake': CHANGES_A_CLUSTER,
  'POST /v1/clusters/{id}/retry': CHANGES_A_CLUSTER,
  'POST /v1/clusters/{id}/operations': { outcomes: CHANGES_A_CLUSTER, body: { type: 'reconcile' } },
  'POST /v1/clusters/{id}/restore': CHANGES_A_CLUSTER,
  'POST /v1/clusters/{id}/kubeconfig': CHANGES_A_CLUSTER,
  'POST /v1/admin/clusters/{id}/release': ADMIN,
  'GET /v1/admin/unmanaged': OPERATOR,
  'POST /v1/admin/adoptions': ADMIN,
} satisfies Rules;
