import { ADMIN, ANY_TOKEN, notFound, OPEN, OPERATOR, READS_THE_FLEET, type Rules } from '../outcomes.js';

export default {
  'GET /v1/sign-in': OPEN,
  'POST /v1/sign-in/start': OPEN,
  'POST /v1/sign-in/finish': OPEN,
  'POST /v1/sign-in/renew': OPEN,
  'GET /v1/me': ANY_TOKEN,
  'POST /v1/session': OPERATOR,
  'DELETE /v1/session': ANY_TOKEN,
  'GET /v1/admin/audit': READS_THE_FLEET,
  'POST /v1/admin/tenants/{name}/erase': { outcomes: ADMIN, params: { name: 'absent' }, body: { reason: 'A test' } },
  'POST /v1/admin/tokens': ADMIN,
  'GET /v1/admin/tokens': OPERATOR,
  'GET /v1/admin/tokens/{id}': notFound(OPERATOR),
  'DELETE /v1/admin/tokens/{id}': notFound(ADMIN),
} satisfies Rules;
