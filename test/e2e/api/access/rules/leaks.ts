import { notFound, OPERATOR, READS_THE_FLEET, type Rules } from '../outcomes.js';

export default {
  'GET /v1/admin/leaks': READS_THE_FLEET,
  'POST /v1/admin/leaks/{id}/resolve': notFound(OPERATOR),
} satisfies Rules;
