import { ANY_TOKEN, named, notFound, OPERATOR, type Rules } from '../outcomes.js';

export default {
  'GET /v1/events': ANY_TOKEN,
  'GET /v1/admin/webhooks/{name}/deliveries': notFound(OPERATOR),
  ...named('webhooks'),
} satisfies Rules;
