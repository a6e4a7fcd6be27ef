import { OPEN, type Rules } from '../outcomes.js';

export default {
  'GET /healthz': OPEN,
  'GET /readyz': OPEN,
} satisfies Rules;
