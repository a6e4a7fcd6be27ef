import type { OidcSettings } from '@app/config';
import type { JsonObject } from '@app/lifecycle';
import { OutageLog } from '@app/telemetry';
import { createRemoteJWKSet, decodeJwt, errors, jwtVerify, type JWTVerifyGetKey } from 'jose';
import { z } from 'zod';
import { Problem } from '../http/index.js';
import { type Identity, unauthenticated } from './credentials.js';
import { principalOf } from './oidc-claims.js';

const TIMEOUT_MS = 5000;
const CLOCK_TOLERANCE_SECONDS = 30;
/** How soon a token with an unknown key may make us fetch the issuer's keys again. */
const KEY_COOLDOWN_MS = 1000;
const ALGORITHMS = [
  'RS256',
  'RS384',
  'RS512',
  'PS256',
  'PS384',
  'PS512',
  'ES256',
  'ES384',
  'ES512',
  'EdDSA',
  'Ed25519',
];

const Discovery = z.object({ issuer: z.string(), jwks_uri: z.url({ protocol: /^https?$/ }) });

/** Checks OIDC bearer tokens. The issuer is first asked when a token needs it, so start-up does not depend on it. */
export class OidcVerifier {
  private keys?: Promise<JWTVerifyGetKey>;
  private readonly outage = new OutageLog('The OIDC issuer');

  constructor(private readonly settings: OidcSettings) {}

  async verify(token: string): Promise<Identity> {
    const { issuer, audience } = this.settings;
    try {
      if (decodeJwt(token).iss !== issuer) throw unauthenticated('The token is from another issuer.');
      const { payload } = await jwtVerify(token, this.findKey, {
        issuer,
        audience,
        algorithms: ALGORITHMS,
        requiredClaims: ['exp', 'sub'],
        clockTolerance: CLOCK_TOLERANCE_SECONDS,
      });
      const expiresAt = new Date(Math.min((payload.exp ?? 0) * 1000, 8.64e15));
      return { principal: principalOf(payload as JsonObject, this.settings), expiresAt };
    } catch (error) {
      if (error instanceof Problem) throw error;
      if (error instanceof errors.JWTExpired) throw unauthenticated('The token has expired. Get a new one.');
      const cause = error instanceof errors.JWTClaimValidationFailed ? `its claim "${error.claim}"` : 'its signature';
      throw unauthenticated(`The token is refused because of ${cause}.`);
    }
  }

  private readonly findKey: JWTVerifyGetKey = async (header, token) => {
    try {
      const key = await (await (this.keys ??= this.discover()))(header, token);
      this.outage.succeeded();
      return key;
    } catch (error) {
      if (error instanceof errors.JWKSNoMatchingKey || error instanceof errors.JWKSMultipleMatchingKeys) throw error;
      this.keys = undefined;
      this.outage.failed(error);
      throw new Problem(503, 'issuer_unavailable', "Cannot get the OIDC issuer's keys to check the token. Try again.");
    }
  };

  private async discover(): Promise<JWTVerifyGetKey> {
    const { issuer } = this.settings;
    const url = `${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`;
    const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS), redirect: 'error' });
    const text = await response.text();
    if (!response.ok) throw new Error(`${url} answered ${response.status}`);
    const discovery = Discovery.parse(JSON.parse(text));
    if (discovery.issuer !== issuer)
      throw new Error(`It calls itself ${discovery.issuer}. Check SHOOTKEEPER_OIDC_ISSUER.`);
    return createRemoteJWKSet(new URL(discovery.jwks_uri), {
      timeoutDuration: TIMEOUT_MS,
      cooldownDuration: KEY_COOLDOWN_MS,
    });
  }
}
