import { OPERATOR, READS_THE_FLEET, type Rules } from '../outcomes.js';

export default {
  'GET /v1/admin/overview': READS_THE_FLEET,
  'GET /v1/admin/deletions': READS_THE_FLEET,
  'GET /v1/admin/clusters/{id}/diagnosis': READS_THE_FLEET,
  'POST /v1/admin/escalations': OPERATOR,
  'POST /v1/admin/clusters/{id}/escalations': OPERATOR,
} satisfies Rules;
