import { ADMIN, ANY_TOKEN, named, notFound, OPERATOR, type Rules } from '../outcomes.js';

export default {
  'GET /v1/events': ANY_TOKEN,
  'GET /v1/admin/webhooks/{name}/deliveries': notFound(OPERATOR),
  'POST /v1/admin/webhooks/{name}/test': notFound(ADMIN),
  ...named('webhooks'),
} satisfies Rules;
