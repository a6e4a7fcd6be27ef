import { ADMIN, named, notFound, OPERATOR, type Rules } from '../outcomes.js';

export default {
  ...named('cleaners'),
  'POST /v1/admin/clusters/{id}/cleaner-runs': ADMIN,
  'GET /v1/admin/clusters/{id}/cleaner-runs': OPERATOR,
  'GET /v1/admin/clusters/{id}/cleaner-runs/{runId}': notFound(OPERATOR),
} satisfies Rules;
