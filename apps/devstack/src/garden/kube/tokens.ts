import { createHmac } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { ApiError } from './status.js';

/** Bearer tokens that carry signed claims, so that they outlive a restart with nothing stored. */
export class Tokens<Claims> {
  constructor(private readonly secret: string) {}

  issue(claims: Claims): string {
    return this.sign(Buffer.from(JSON.stringify(claims)).toString('base64url'));
  }

  verify(request: IncomingMessage): Claims {
    const token = request.headers.authorization?.replace(/^Bearer /i, '') ?? '';
    const [payload = ''] = token.split('.');
    if (token !== this.sign(payload)) throw new ApiError(401, 'Unauthorized');
    return JSON.parse(Buffer.from(payload, 'base64url').toString()) as Claims;
  }

  private sign(payload: string): string {
    return `${payload}.${createHmac('sha256', this.secret).update(payload).digest('base64url')}`;
  }
}
