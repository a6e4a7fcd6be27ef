export { HoldsSecret } from '../idempotency/holds-secret.js';
export { Access, Caller, declareAccess, Open } from './access.js';
export { Authenticator } from './authenticator.js';
export { bearerTokenOf } from './credentials.js';
export { WholeFleet } from './whole-fleet.js';
