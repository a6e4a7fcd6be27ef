// Written by `npm run openapi`. Do not edit.

export interface paths {
  '/v1/me': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Show the token's name, role and tenant */
    get: operations['getMe'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/session': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Trade the token for a cookie that opens Bull Board
     * @description The cookie works under `/admin/queues` alone, for 8 hours at most, and ends with its token.
     */
    post: operations['startSession'];
    /** End the token's Bull Board sessions */
    delete: operations['endSession'];
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/tokens': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List tokens, without their secrets */
    get: operations['listTokens'];
    put?: never;
    /** Issue a token */
    post: operations['createToken'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/tokens/{id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Show a token, without its secret */
    get: operations['getToken'];
    put?: never;
    post?: never;
    /** Revoke a token at once */
    delete: operations['revokeToken'];
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/healthz': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Tell whether the process is alive */
    get: operations['getLiveness'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/readyz': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Tell whether requests can be served, and which parts are down */
    get: operations['getReadiness'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
}
export type webhooks = Record<string, never>;
export interface components {
  schemas: {
    /** @description An error, as RFC 9457 lays it out. */
    ProblemDetails: {
      type: string;
      title: string;
      status: number;
      /** @description A stable code, such as `name_taken`. Later versions may add values, so treat one that you do not know as opaque. */
      code: string;
      /** @description What went wrong and what to do. The wording may change. */
      detail: string;
      /** @description Finds this request in the logs. */
      requestId?: string;
      errors?: components['schemas']['FieldError'][];
      /**
       * Format: uuid
       * @description With `name_taken`: the cluster that holds the name, if you may see it.
       */
      clusterId?: string;
    } & {
      [key: string]: unknown;
    };
    FieldError: {
      /** @description The field, such as `spec.provider.workers[0].name`. Empty for the whole body. */
      path: string;
      message: string;
    };
    /** @description Who is calling. */
    Principal: {
      /** @description The actor that the history shows. */
      name: string;
      role: components['schemas']['Role'];
      /** @description Null sees every tenant. A provisioner always has one, an admin never. */
      tenant: string | null;
    };
    /**
     * @description A `viewer` reads, a `provisioner` also changes its tenant's clusters, and an `admin` does all.
     * @enum {string}
     */
    Role: 'viewer' | 'provisioner' | 'admin';
    TokenInput: {
      /** @description The actor that the history shows. */
      name: string;
      role: components['schemas']['Role'];
      /** @description Without one, a viewer reads every tenant, and a provisioner gets `default`. */
      tenant?: string | null;
    };
    IssuedToken: {
      /** Format: uuid */
      id: string;
      /** @description The actor that the history shows. */
      name: string;
      role: components['schemas']['Role'];
      /** @description Null sees every tenant. A provisioner always has one, an admin never. */
      tenant: string | null;
      /** Format: date-time */
      createdAt: string;
      createdBy: string;
      /** @description Shown this once: only its hash is stored. */
      token: string;
    };
    TokenList: {
      items: components['schemas']['Token'][];
      /** @description Send this as `cursor` for the next page. It is null on the last. */
      next: string | null;
    };
    Token: {
      /** Format: uuid */
      id: string;
      /** @description The actor that the history shows. */
      name: string;
      role: components['schemas']['Role'];
      /** @description Null sees every tenant. A provisioner always has one, an admin never. */
      tenant: string | null;
      /** Format: date-time */
      createdAt: string;
      createdBy: string;
    };
    Liveness: {
      /** @enum {string} */
      status: 'ok';
    };
    Readiness: {
      /**
       * @description When `degraded`, requests are still accepted, and carried out later.
       * @enum {string}
       */
      status: 'ok' | 'degraded';
      checks: {
        [key: string]: 'up' | 'down';
      };
      /** @description What is down, and what follows from that. */
      detail?: string;
    };
  };
  responses: never;
  parameters: never;
  requestBodies: never;
  headers: never;
  pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
  getMe: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Principal'];
        };
      };
      /** @description 400 unreadable, 401 no valid token, 403 beyond the role, 404 not found, 413 over 1 MiB, 422 invalid, 503 try again. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDetails'];
        };
      };
    };
  };
  startSession: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description No Content */
      204: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      /** @description 400 unreadable, 401 no valid token, 403 beyond the role, 404 not found, 413 over 1 MiB, 422 invalid, 503 try again. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDetails'];
        };
      };
    };
  };
  endSession: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description No Content */
      204: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      /** @description 400 unreadable, 401 no valid token, 403 beyond the role, 404 not found, 413 over 1 MiB, 422 invalid, 503 try again. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDetails'];
        };
      };
    };
  };
  listTokens: {
    parameters: {
      query?: {
        /** @description The most items to return. */
        limit?: number;
        /** @description The `next` of the page before. */
        cursor?: string;
      };
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['TokenList'];
        };
      };
      /** @description 400 unreadable, 401 no valid token, 403 beyond the role, 404 not found, 413 over 1 MiB, 422 invalid, 503 try again. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDetails'];
        };
      };
    };
  };
  createToken: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['TokenInput'];
        'application/yaml': components['schemas']['TokenInput'];
      };
    };
    responses: {
      /** @description Created */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['IssuedToken'];
        };
      };
      /** @description 400 unreadable, 401 no valid token, 403 beyond the role, 404 not found, 413 over 1 MiB, 422 invalid, 503 try again. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDetails'];
        };
      };
    };
  };
  getToken: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Token'];
        };
      };
      /** @description 400 unreadable, 401 no valid token, 403 beyond the role, 404 not found, 413 over 1 MiB, 422 invalid, 503 try again. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDetails'];
        };
      };
    };
  };
  revokeToken: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Token'];
        };
      };
      /** @description 400 unreadable, 401 no valid token, 403 beyond the role, 404 not found, 413 over 1 MiB, 422 invalid, 503 try again. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDetails'];
        };
      };
    };
  };
  getLiveness: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Liveness'];
        };
      };
      /** @description A refusal. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDetails'];
        };
      };
    };
  };
  getReadiness: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Readiness'];
        };
      };
      /** @description `not_ready`: a part that the api needs is down. `checks` names it. */
      503: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDetails'];
        };
      };
      /** @description A refusal. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDetails'];
        };
      };
    };
  };
}
