import { BUMPS_FIELD } from '../shoot.js';

export const WEBHOOK_NAME = 'admission.dev-garden.local';

// Keys come sorted and `provider` is required, so a comma always follows the counter.
const TRACES = new RegExp(
  `"${BUMPS_FIELD}": ?\\d+,|admission webhook \\\\"${WEBHOOK_NAME}\\\\" denied the request: `,
  'g',
);

/** Removes from a JSON reply what shows that a Shoot is a custom resource here, without parsing it. */
export function scrub(json: string): string {
  return json.includes(BUMPS_FIELD) || json.includes(WEBHOOK_NAME) ? json.replace(TRACES, '') : json;
}
