import { ADMIN, notFound, OPERATOR, READS_THE_FLEET, type Rules } from '../outcomes.js';

export default {
  'POST /v1/admin/rollouts': { outcomes: ADMIN, body: { selector: {} } },
  'GET /v1/admin/rollouts': READS_THE_FLEET,
  'GET /v1/admin/rollouts/{id}': notFound(READS_THE_FLEET),
  'GET /v1/admin/rollouts/{id}/clusters': notFound(READS_THE_FLEET),
  'POST /v1/admin/rollouts/{id}/pause': notFound(OPERATOR),
  'POST /v1/admin/rollouts/{id}/resume': notFound(ADMIN),
  'POST /v1/admin/rollouts/{id}/cancel': notFound(ADMIN),
} satisfies Rules;
