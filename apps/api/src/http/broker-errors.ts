import type { FastifyRequest } from 'fastify';
import type { Problem } from './problem.js';

export const BROKER_PATH = '/v2/';

export function isForBroker({ routeOptions, url }: FastifyRequest): boolean {
  return (routeOptions.url ?? url).startsWith(BROKER_PATH);
}

/**
 * A refusal in the terms of the Open Service Broker API. There, invalid input is 400, and 409 means only that an id is in
 * use with other attributes. Any other conflict is 422.
 */
export function brokerErrorOf({ status, code, detail, extra }: Problem): { status: number; body: object } {
  const error = code.replace(/(?:^|_)(.)/g, (_match, letter: string) => letter.toUpperCase());
  const body = { error, description: detail, update_repeatable: extra.update_repeatable };
  if (code === 'invalid' || status === 415) return { status: 400, body };
  return { status: status === 409 && code !== 'conflict' ? 422 : status, body };
}
