import { CREATES, notFound, ok, type Outcomes, type Rules } from '../outcomes.js';

const INSTANCE = '/v2/service_instances/{instance_id}';
const BINDING = `${INSTANCE}/service_bindings/{binding_id}`;
const headers = { 'x-broker-api-version': '2.17' };
const body = { service_id: 'kubernetes', plan_id: 'small' };

/** The broker refuses a DELETE without its query with 400. */
const INCOMPLETE: Outcomes = CREATES.map((outcome) => (outcome === ok ? 400 : outcome));
/** An instance is looked up within the caller's tenant, so another tenant's provisioner gets what the owner gets. */
const inOwnTenant = (outcomes: Outcomes): Outcomes => outcomes.with(2, outcomes[6]!);

export default {
  'GET /v2/catalog': { outcomes: inOwnTenant(CREATES), headers },
  [`PUT ${INSTANCE}`]: { outcomes: inOwnTenant(CREATES), headers, body },
  [`PATCH ${INSTANCE}`]: { outcomes: inOwnTenant(notFound(CREATES)), headers, body },
  [`GET ${INSTANCE}`]: { outcomes: inOwnTenant(notFound(CREATES)), headers },
  [`DELETE ${INSTANCE}`]: { outcomes: inOwnTenant(INCOMPLETE), headers },
  [`GET ${INSTANCE}/last_operation`]: { outcomes: inOwnTenant(notFound(CREATES)), headers },
  [`PUT ${BINDING}`]: { outcomes: inOwnTenant(notFound(CREATES)), headers, body },
  [`DELETE ${BINDING}`]: { outcomes: inOwnTenant(INCOMPLETE), headers },
} satisfies Rules;
