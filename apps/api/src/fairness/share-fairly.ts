import type { RequestLimits } from '@app/config';
import type { Principal } from '@app/contract';
import { onBehalfOf } from '@app/gardener';
import type { FastifyInstance } from 'fastify';
import { Problem } from '../http/index.js';
import { sendProblem } from '../http/problem.filter.js';
import { Allowances } from './allowances.js';

/** These stay open on purpose, and cost next to nothing meanwhile. */
const LONG_LIVED_ROUTES = ['/v1/events', '/v1/operations/:id'];

/** A caller without a tenant counts alone, so that an admin's script cannot lock the person on call out. */
function shareOf({ tenant, name }: Principal): string {
  return tenant ?? `caller:${name}`;
}

/**
 * Refuses a tenant's requests past its limits, before their bodies are read. The rest wait for the garden in their tenant's
 * turn, and only for as long as their caller stays. Install it after the gate, which says who is calling.
 */
export function shareFairly(fastify: FastifyInstance, limits: RequestLimits): void {
  const allowances = new Allowances(limits);
  fastify.addHook('onRequest', ({ principal, routeOptions }, reply, done) => {
    if (!principal) return done();
    const tenant = shareOf(principal);
    const isCounted = !LONG_LIVED_ROUTES.includes(routeOptions.url ?? '');
    const excess = (isCounted ? allowances.crowding(tenant) : null) ?? allowances.spend(tenant);
    if (excess) {
      reply.header('retry-after', excess.retryAfterSeconds);
      const advice = `Nothing was done. Try again in ${excess.retryAfterSeconds} s.`;
      return sendProblem(reply, new Problem(429, 'rate_limited', `${excess.detail} ${advice}`));
    }

    const connection = new AbortController();
    const leave = isCounted ? allowances.enter(tenant) : undefined;
    const closed = (): void => {
      leave?.();
      if (!reply.raw.writableEnded) connection.abort(new Problem(499, 'hung_up', 'The caller has hung up.'));
    };
    // The caller may have gone while its token was looked up.
    if (reply.raw.closed) closed();
    else reply.raw.once('close', closed);
    onBehalfOf({ tenant, hungUp: connection.signal }, done);
  });
}
