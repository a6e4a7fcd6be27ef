import type { OidcSettings } from '@app/config';
import type { JsonObject } from '@app/lifecycle';
import { proxiedFetch } from '@app/proxy';
import { OutageLog } from '@app/telemetry';
import { createRemoteJWKSet, customFetch, decodeJwt, errors, jwtVerify, type JWTVerifyGetKey } from 'jose';
import * as openid from 'openid-client';
import { Problem } from '../http/index.js';
import { unauthenticated } from './credentials.js';

const TIMEOUT_SECONDS = 5;
const CLOCK_TOLERANCE_SECONDS = 30;
/** How soon a token with an unknown key may make us fetch the issuer's keys again. */
const KEY_COOLDOWN_MS = 1000;
const ALGORITHMS = 'RS256 RS384 RS512 PS256 PS384 PS512 ES256 ES384 ES512 EdDSA Ed25519'.split(' ');

interface Discovered {
  client: openid.Configuration;
  keys: ReturnType<typeof createRemoteJWKSet>;
}

/** The identity provider. It is first asked when a request needs it, so start-up does not depend on it. */
export class OidcIssuer {
  private discovered?: Promise<Discovered>;
  private readonly outage = new OutageLog('The OIDC issuer');

  constructor(readonly settings: OidcSettings) {}

  /** The claims of a bearer token. Throws a `Problem` unless the issuer made it for us and it is good now. */
  async verify(token: string): Promise<JsonObject> {
    const { issuer, audiences } = this.settings;
    try {
      if (decodeJwt(token).iss !== issuer) throw unauthenticated('The token is from another issuer.');
      const { payload } = await jwtVerify(token, this.findKey, {
        issuer,
        audience: audiences,
        algorithms: ALGORITHMS,
        requiredClaims: ['exp', 'sub'],
        clockTolerance: CLOCK_TOLERANCE_SECONDS,
      });
      return payload as JsonObject;
    } catch (error) {
      if (error instanceof Problem) throw error;
      if (error instanceof errors.JWTExpired) throw unauthenticated('The token has expired. Get a new one.');
      const cause = error instanceof errors.JWTClaimValidationFailed ? `its claim "${error.claim}"` : 'its signature';
      throw unauthenticated(`The token is refused because of ${cause}.`);
    }
  }

  async client(): Promise<openid.Configuration> {
    return (await this.discoverOnce()).client;
  }

  /** Logs the cause, and gives the answer for the caller. */
  unavailable(cause: unknown): Problem {
    this.outage.failed(cause);
    return new Problem(503, 'issuer_unavailable', 'The identity provider does not answer as it should. Try again.');
  }

  private readonly findKey: JWTVerifyGetKey = async (header, token) => {
    const { keys } = await this.discoverOnce();
    try {
      const key = await keys(header, token);
      if (keys.coolingDown) this.outage.succeeded();
      return key;
    } catch (error) {
      if (error instanceof errors.JWKSNoMatchingKey || error instanceof errors.JWKSMultipleMatchingKeys) throw error;
      // The keys may have moved. While the cached ones still serve other callers, they are worth more than finding out.
      if (!keys.fresh) this.discovered = undefined;
      throw this.unavailable(error);
    }
  };

  private discoverOnce(): Promise<Discovered> {
    return (this.discovered ??= this.discover().catch((error: unknown) => {
      this.discovered = undefined;
      throw this.unavailable(error);
    }));
  }

  private async discover(): Promise<Discovered> {
    const { issuer, audiences, client: registered } = this.settings;
    const authentication = registered?.secret ? openid.ClientSecretBasic(registered.secret) : openid.None();
    const client = await openid.discovery(
      new URL(`${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`),
      // Without a client nobody signs in, but discovery wants an id all the same.
      registered?.id ?? audiences.join(),
      { [openid.clockTolerance]: CLOCK_TOLERANCE_SECONDS },
      authentication,
      {
        [openid.customFetch]: proxiedFetch,
        timeout: TIMEOUT_SECONDS,
        execute: issuer.startsWith('http:') ? [openid.allowInsecureRequests] : [],
      },
    );
    const { issuer: named, jwks_uri: keysUrl = '' } = client.serverMetadata();
    if (named !== issuer) throw new Error(`It calls itself ${named}. Check SHOOTKEEPER_OIDC_ISSUER.`);
    const keys = createRemoteJWKSet(new URL(keysUrl), {
      [customFetch]: proxiedFetch,
      timeoutDuration: TIMEOUT_SECONDS * 1000,
      cooldownDuration: KEY_COOLDOWN_MS,
    });
    return { client, keys };
  }
}
