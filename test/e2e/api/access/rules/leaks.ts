import { named, notFound, OPEN, OPERATOR, READS_THE_FLEET, type Rules } from '../outcomes.js';

export default {
  'GET /v1/admin/leaks': READS_THE_FLEET,
  'GET /v1/admin/leaks/{id}': notFound(READS_THE_FLEET),
  'GET /v1/admin/leaks/{id}/teardown': notFound(READS_THE_FLEET),
  'POST /v1/admin/leaks/{id}/check': notFound(OPERATOR),
  'POST /v1/admin/leaks/{id}/clearance': notFound(OPEN),
  'POST /v1/admin/leaks/{id}/resolve': notFound(OPERATOR),
  ...named('cloud-accounts'),
} satisfies Rules;
