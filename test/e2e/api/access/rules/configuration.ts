import { ADMIN, ANY_TOKEN, named, notFound, OPERATOR, READS_THE_FLEET, type Rules } from '../outcomes.js';

export default {
  'GET /v1/plans': ANY_TOKEN,
  'GET /v1/plans/{name}/schema': { outcomes: ANY_TOKEN, params: { name: 'small' } },
  'POST /v1/admin/clusters/{id}/move': ADMIN,
  ...named('plans'),
  ...named('policies'),
  ...named('tenants'),
  'GET /v1/admin/pauses': READS_THE_FLEET,
  'POST /v1/admin/pauses': OPERATOR,
  'DELETE /v1/admin/pauses/{id}': notFound(OPERATOR),
} satisfies Rules;
