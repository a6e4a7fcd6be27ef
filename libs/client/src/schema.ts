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
  '/v1/admin/cleaners': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List Cleaners, the built-in ones first */
    get: operations['listCleaners'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/cleaners/{name}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Show a Cleaner */
    get: operations['getCleaner'];
    /** Store a Cleaner */
    put: operations['putCleaner'];
    post?: never;
    /** Delete a Cleaner; its runs stay */
    delete: operations['deleteCleaner'];
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/clusters/{id}/cleaner-runs': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List a cluster's Cleaner runs */
    get: operations['listCleanerRuns'];
    put?: never;
    /**
     * Run a Cleaner in a cluster now
     * @description Answers 200 when the run has ended, well or not. Answers 202 if it takes over 25 seconds, if a hold or pause makes it wait, or if the request has an Idempotency-Key; `Location` then says where to follow it.
     */
    post: operations['runCleaner'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/clusters/{id}/cleaner-runs/{runId}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Show a Cleaner run */
    get: operations['getCleanerRun'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/events': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Follow transitions as server-sent events
     * @description Each event's `data` is a Transition, and its `id` (not the transition's) resumes the stream with no gap. With no `Last-Event-ID`, it starts from now.
     */
    get: operations['followEvents'];
    put?: never;
    post?: never;
    delete?: never;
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
  '/v1/admin/webhooks/{name}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Show a webhook and how its deliveries fare */
    get: operations['getWebhook'];
    /**
     * Create or replace a webhook
     * @description A new webhook gets the transitions from now on. Replacing one retries its pending deliveries at once.
     */
    put: operations['putWebhook'];
    post?: never;
    /** Delete a webhook and its deliveries */
    delete: operations['deleteWebhook'];
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/webhooks': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List webhooks, without their secrets */
    get: operations['listWebhooks'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/webhooks/{name}/deliveries': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List a webhook's deliveries
     * @description Those that were delivered are kept for 7 days, and those that failed for 30.
     */
    get: operations['listWebhookDeliveries'];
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
    CleanerList: {
      items: components['schemas']['Cleaner'][];
      /** @description Send this as `cursor` for the next page. It is null on the last. */
      next: string | null;
    };
    /** @description A stored manifest of k8s-cleaner's, with its defaults filled in. */
    Cleaner: {
      name: string;
      /** @description A built-in Cleaner cannot be changed or deleted. */
      builtIn: boolean;
      /** @description What is allowed, but may not do what was meant. */
      warnings: string[];
      apiVersion: string;
      kind: string;
      metadata: {
        [key: string]: unknown;
      };
      spec: {
        [key: string]: unknown;
      };
    };
    /** @description k8s-cleaner's manifest. It is stored under the name in the path. */
    CleanerInput: {
      /** @enum {string} */
      apiVersion: 'apps.projectsveltos.io/v1alpha1';
      /** @enum {string} */
      kind: 'Cleaner';
      metadata?:
        | ({
            name?: string | null;
          } & {
            [key: string]: unknown;
          })
        | null;
      spec: {
        resourcePolicySet: {
          resourceSelectors: {
            /** @default  */
            group?: string;
            version: string;
            kind: string;
            namespace?: string | null;
            namespaceSelector?: string | null;
            labelFilters?:
              | {
                  key: string;
                  /** @enum {string} */
                  operation: 'Equal' | 'Different' | 'Has' | 'DoesNotHave';
                  value?: string | null;
                }[]
              | null;
            evaluate?: string | null;
            /** @default true */
            excludeDeleted?: boolean;
            includeEvents?: boolean | null;
            /** @enum {string|null} */
            metricSource?: null;
            /** @enum {string|null} */
            metricQueries?: null;
            /** @enum {string|null} */
            logSource?: null;
          }[];
          aggregatedSelection?: string | null;
        };
        /**
         * @default Delete
         * @enum {string}
         */
        action?: 'Scan' | 'Delete' | 'Transform';
        transform?: string | null;
        deleteOptions?: {
          gracePeriodSeconds?: number | null;
          /** @enum {string|null} */
          propagationPolicy?: 'Orphan' | 'Background' | 'Foreground' | null;
        } | null;
        schedule?: string | null;
        startingDeadlineSeconds?: number | null;
        occurrenceThreshold?: number | null;
        blastRadiusLimit?: {
          maxCount?: number | null;
          maxPercentage?: number | null;
        } | null;
        notifications?:
          | {
              [key: string]: unknown;
            }[]
          | null;
        storeResourcePath?: string | null;
        rollback?: {
          [key: string]: unknown;
        } | null;
      };
      status?: {
        [key: string]: unknown;
      } | null;
      /** @description If given, it must be the name in the path. */
      name?: string;
      /** @description Ignored. It lets the answer to a GET be sent back. */
      builtIn?: boolean;
      /** @description Ignored. It lets the answer to a GET be sent back. */
      warnings?: string[];
    };
    CleanerRunInput: {
      cleaner: string;
      /**
       * @description Run the scripts and record what matches, but change nothing.
       * @default false
       */
      dryRun?: boolean;
    };
    /** @description One run of a Cleaner in a cluster: what it matched, did and failed to do. */
    CleanerRun: {
      /** Format: uuid */
      id: string;
      /** Format: uuid */
      clusterId: string;
      cleaner: string;
      trigger: components['schemas']['CleanerTrigger'];
      actor: string;
      dryRun: boolean;
      status: components['schemas']['CleanerRunStatus'];
      /** @description The hold or pause that keeps it pending. */
      waitingFor: string | null;
      /** Format: date-time */
      createdAt: string;
      /** Format: date-time */
      startedAt: string | null;
      /** Format: date-time */
      finishedAt: string | null;
      error: {
        code: string;
        message: string;
      } | null;
      /** @description Complete, while each list ends after 1000 objects. */
      counts: {
        scanned: number;
        matches: number;
        done: number;
        failed: number;
        survivors: number;
      };
      matches: {
        apiVersion: string;
        kind: string;
        /** @description Empty for an object that has none. */
        namespace: string;
        name: string;
        /** @description The script's. */
        message: string;
        /** @description It has not yet matched `occurrenceThreshold` runs in a row. */
        belowThreshold: boolean;
      }[];
      done: {
        apiVersion: string;
        kind: string;
        /** @description Empty for an object that has none. */
        namespace: string;
        name: string;
        outcome: components['schemas']['CleanerOutcome'];
        /** @description As sent with the delete. */
        gracePeriodSeconds?: number;
      }[];
      failed: {
        apiVersion: string;
        kind: string;
        /** @description Empty for an object that has none. */
        namespace: string;
        name: string;
        error: string;
      }[];
      /** @description Deleted, but still there when read again. */
      survivors: {
        apiVersion: string;
        kind: string;
        /** @description Empty for an object that has none. */
        namespace: string;
        name: string;
        finalizers: string[];
      }[];
      /** @description The start of what the scripts printed. */
      output: string;
    };
    /**
     * @description What started the run. Later versions may add values, so treat one that you do not know as opaque.
     * @enum {string}
     */
    CleanerTrigger: 'unblock' | 'manual' | 'schedule';
    /**
     * @description How far the run is. Later versions may add values, so treat one that you do not know as opaque.
     * @enum {string}
     */
    CleanerRunStatus: 'pending' | 'running' | 'succeeded' | 'failed';
    /**
     * @description `gone`: it had gone already. Later versions may add values, so treat one that you do not know as opaque.
     * @enum {string}
     */
    CleanerOutcome: 'deleted' | 'gone' | 'updated' | 'unchanged';
    CleanerRunList: {
      items: components['schemas']['CleanerRun'][];
      /** @description Send this as `cursor` for the next page. It is null on the last. */
      next: string | null;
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
    WebhookInput: {
      /** @description If given, it must be the name in the path. */
      name?: string;
      url: string;
      /** @description Never shown again. Required at first; later, leave it out to keep it. */
      secret?: string;
      /**
       * @description Send only this tenant's transitions. Null sends all.
       * @default null
       */
      tenant?: string | null;
      /** @description Ignored, so that the answer to a GET can be sent back. */
      deliveries?: {
        [key: string]: unknown;
      };
    };
    /** @description Gets each transition as a POST of `{type, timestamp, data}`, signed as Standard Webhooks does. */
    Webhook: {
      name: string;
      url: string;
      tenant: string | null;
      deliveries: {
        pending: number;
        /** @description Given up in the last 30 days. */
        failed: number;
        /** @description Why the oldest delivery that is being retried last failed. */
        lastError: string | null;
      };
    };
    WebhookList: {
      items: components['schemas']['Webhook'][];
      /** @description Send this as `cursor` for the next page. It is null on the last. */
      next: string | null;
    };
    WebhookDeliveryList: {
      items: components['schemas']['WebhookDelivery'][];
      /** @description Send this as `cursor` for the next page. It is null on the last. */
      next: string | null;
    };
    WebhookDelivery: {
      eventId: string;
      transitionId: string;
      /** Format: uuid */
      clusterId: string;
      status: components['schemas']['WebhookDeliveryStatus'];
      attempts: number;
      /** Format: date-time */
      createdAt: string;
      /** Format: date-time */
      lastAttemptAt: string | null;
      lastError: string | null;
    };
    /**
     * @description A delivery is `failed` after a day of attempts. Later versions may add values, so treat one that you do not know as opaque.
     * @enum {string}
     */
    WebhookDeliveryStatus: 'pending' | 'delivered' | 'failed';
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
  listCleaners: {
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
          'application/json': components['schemas']['CleanerList'];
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
  getCleaner: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        name: string;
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
          'application/json': components['schemas']['Cleaner'];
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
  putCleaner: {
    parameters: {
      query?: {
        /** @description Check the request and show its result, but store nothing. */
        dryRun?: boolean;
      };
      header?: never;
      path: {
        name: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['CleanerInput'];
        'application/yaml': components['schemas']['CleanerInput'];
      };
    };
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Cleaner'];
        };
      };
      /** @description `built_in` */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDetails'];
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
  deleteCleaner: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        name: string;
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
          'application/json': components['schemas']['Cleaner'];
        };
      };
      /** @description `in_use`, `built_in` */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDetails'];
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
  listCleanerRuns: {
    parameters: {
      query?: {
        /** @description The most items to return. */
        limit?: number;
        /** @description The `next` of the page before. */
        cursor?: string;
      };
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
          'application/json': components['schemas']['CleanerRunList'];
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
  runCleaner: {
    parameters: {
      query?: never;
      header?: {
        /** @description For 24 hours, the same key and request give the first answer again. With another request it is 422. */
        'Idempotency-Key'?: string;
      };
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['CleanerRunInput'];
        'application/yaml': components['schemas']['CleanerRunInput'];
      };
    };
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['CleanerRun'];
        };
      };
      /** @description Accepted */
      202: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['CleanerRun'];
        };
      };
      /** @description `invalid_state` */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDetails'];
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
  getCleanerRun: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
        runId: string;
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
          'application/json': components['schemas']['CleanerRun'];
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
  followEvents: {
    parameters: {
      query?: {
        /** @description For clients that cannot set `Last-Event-ID`. The header wins. */
        lastEventId?: string;
      };
      header?: {
        /** @description The id of the last event that you handled, or a cluster list's `eventId`. 0 starts at the first. */
        'last-event-id'?: string;
      };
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
          'text/event-stream': string;
        };
      };
      /** @description `unknown_event_id` */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDetails'];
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
  getWebhook: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        name: string;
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
          'application/json': components['schemas']['Webhook'];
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
  putWebhook: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        name: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['WebhookInput'];
        'application/yaml': components['schemas']['WebhookInput'];
      };
    };
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Webhook'];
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
  deleteWebhook: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        name: string;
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
          'application/json': components['schemas']['Webhook'];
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
  listWebhooks: {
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
          'application/json': components['schemas']['WebhookList'];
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
  listWebhookDeliveries: {
    parameters: {
      query?: {
        /** @description The most items to return. */
        limit?: number;
        /** @description The `next` of the page before. */
        cursor?: string;
        status?: 'pending' | 'delivered' | 'failed';
        clusterId?: string;
      };
      header?: never;
      path: {
        name: string;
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
          'application/json': components['schemas']['WebhookDeliveryList'];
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
}
