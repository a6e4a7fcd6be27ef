// Written by `npm run openapi`. Do not edit.

export interface paths {
  '/v1/clusters': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List clusters */
    get: operations['listClusters'];
    put?: never;
    /**
     * Create a cluster
     * @description With `dryRun`, the garden is asked, nothing is stored, and the answer is 200.
     */
    post: operations['createCluster'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/clusters/{id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Show a cluster */
    get: operations['getCluster'];
    put?: never;
    post?: never;
    /**
     * Delete a cluster
     * @description The request is safe to repeat, even after the cluster is deleted. A repeat can only shorten the grace period. Send a long reason in the body, since it may not fit in a URL.
     */
    delete: operations['deleteCluster'];
    options?: never;
    head?: never;
    /**
     * Change a cluster
     * @description Only what changed is written to the Shoot. During a deletion only `policy` can change. With `dryRun`, the garden is asked, nothing is stored, and the answer is 200 with `changes`.
     */
    patch: operations['updateCluster'];
    trace?: never;
  };
  '/v1/clusters/{id}/transitions': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List a cluster's history */
    get: operations['listTransitions'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/clusters/{id}/operations': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List a cluster's operations */
    get: operations['listOperations'];
    put?: never;
    /**
     * Run one of Gardener's one-shot operations
     * @description It runs each time that it is asked for. The cluster's `operation`, of the type `update`, follows it.
     */
    post: operations['runOperation'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/clusters/{id}/hibernate': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Hibernate a cluster */
    post: operations['hibernateCluster'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/clusters/{id}/wake': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Wake a hibernated cluster */
    post: operations['wakeCluster'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/clusters/{id}/retry': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Retry the operation that failed */
    post: operations['retryCluster'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/clusters/{id}/restore': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Restore a cluster whose DELETE has not gone to the garden
     * @description A hold outlasts a provisioner's restore, and stops the next deletion.
     */
    post: operations['restoreCluster'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/clusters/{id}/kubeconfig': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Get a short-lived kubeconfig */
    post: operations['issueKubeconfig'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/clusters/{id}/move': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Give a cluster to another tenant or plan
     * @description It keeps its id, namespace, history, protection and expiry, and the old tenant can reach nothing of it afterwards. If the Shoot has to change, the cluster's `operation` follows that.
     */
    post: operations['moveCluster'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/operations/{id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Show an operation, or wait for its end */
    get: operations['getOperation'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/overview': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Count clusters, attention, deletions, leaks and jobs */
    get: operations['getOverview'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/deletions': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List the clusters that are being deleted */
    get: operations['listDeletions'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/clusters/{id}/diagnosis': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Diagnose what blocks a cluster, and say what to do */
    get: operations['getDiagnosis'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/clusters/{id}/escalations': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Escalate a deletion */
    post: operations['escalate'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/escalations': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Escalate many deletions */
    post: operations['escalateMany'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/leaks': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List what deletions may have left in the cloud */
    get: operations['listLeaks'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/leaks/{id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Show a leak report */
    get: operations['getLeak'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/leaks/{id}/check': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Look into the cloud account now
     * @description The check has ended when `cloud.checkedAt` changes.
     */
    post: operations['checkLeak'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/leaks/{id}/teardown': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Get a shell script that removes what is left
     * @description A person reviews and runs it. shootkeeper itself never deletes anything in a cloud.
     */
    get: operations['getTeardownScript'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/leaks/{id}/clearance': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Ask whether a teardown script may go on
     * @description The script asks before each step. This needs no token, so that a saved script holds none: the report's id cannot be guessed.
     */
    post: operations['clearTeardown'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/leaks/{id}/resolve': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Mark a leak as cleaned up */
    post: operations['resolveLeak'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/cloud-accounts': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List cloud accounts */
    get: operations['listCloudAccounts'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/cloud-accounts/{name}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Show a cloud account */
    get: operations['getCloudAccount'];
    /**
     * Store a cloud account
     * @description The open leak reports of its bindings are checked at once.
     */
    put: operations['putCloudAccount'];
    post?: never;
    /**
     * Remove a cloud account
     * @description Its leak reports stay open, and are no longer checked.
     */
    delete: operations['deleteCloudAccount'];
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/rollouts': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List rollouts, newest first */
    get: operations['listRollouts'];
    put?: never;
    /**
     * Change many clusters, a few at a time
     * @description The selection is fixed when it starts. A dry run answers 200, in pages by `limit` and `cursor`.
     */
    post: operations['startRollout'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/rollouts/{id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Read a rollout */
    get: operations['getRollout'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/rollouts/{id}/clusters': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List a rollout's clusters, with where each stands */
    get: operations['listRolloutClusters'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/rollouts/{id}/pause': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Change no more clusters until the rollout is resumed */
    post: operations['pauseRollout'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/rollouts/{id}/resume': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Go on with a paused or halted rollout
     * @description After a halt, failures are counted from 0 again. Clusters that have failed are not tried again.
     */
    post: operations['resumeRollout'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/rollouts/{id}/cancel': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Skip the clusters that are still waiting
     * @description Nothing is undone, and changes under way run to their end.
     */
    post: operations['cancelRollout'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/pauses': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List the active pauses */
    get: operations['listPauses'];
    put?: never;
    /** Start a pause, which stops the unsent steps of many clusters */
    post: operations['startPause'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/pauses/{id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    post?: never;
    /**
     * Lift a pause
     * @description Lifting a budget's pause resets its count.
     */
    delete: operations['liftPause'];
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/plans': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List the plans that you may use */
    get: operations['listUsablePlans'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/plans/{name}/schema': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * Show what you may set when you create a cluster from a plan
     * @description Choices are those that the cloud profile offers today and that can work with what the plan fixes. Versions are repeated in `oneOf`, with `deprecated`. A locked field is `readOnly`.
     */
    get: operations['getPlanSchema'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/plans': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List plans */
    get: operations['listPlans'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/plans/{name}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Show a plan */
    get: operations['getPlan'];
    /**
     * Store a plan
     * @description A path or a value that cannot work is refused. A change raises its `revision`, and existing clusters keep the spec that they have.
     */
    put: operations['putPlan'];
    post?: never;
    /** Remove a plan */
    delete: operations['deletePlan'];
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/policies': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List policies */
    get: operations['listPolicies'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/policies/{name}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Show a policy */
    get: operations['getPolicy'];
    /**
     * Store a policy
     * @description A change reaches deletions under way, except for their grace period and `purgeAt`.
     */
    put: operations['putPolicy'];
    post?: never;
    /** Remove a policy */
    delete: operations['deletePolicy'];
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/me': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Show the caller's name, role and tenant, and the tenant's usage */
    get: operations['getMe'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/tenants': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List tenants, with their usage */
    get: operations['listTenants'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/tenants/{name}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Show a tenant, with its usage */
    get: operations['getTenant'];
    /**
     * Store a tenant
     * @description A lower limit, or a plan or namespace that is taken away, harms no cluster that runs.
     */
    put: operations['putTenant'];
    post?: never;
    /** Remove a tenant that has no live cluster */
    delete: operations['deleteTenant'];
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/tenants/{name}/erase': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Remove a tenant's closed clusters with their history, for good */
    post: operations['eraseTenant'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/unmanaged': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List the Shoots that no cluster owns */
    get: operations['listUnmanaged'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/adoptions': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Adopt existing Shoots */
    post: operations['adopt'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/clusters/{id}/release': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Stop managing a cluster, and leave its Shoot
     * @description A worker then removes the finalizer and labels of shootkeeper from the Shoot, and undoes what retention had changed.
     */
    post: operations['releaseCluster'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/admin/audit': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /**
     * List who changed what, oldest first
     * @description With `Accept: text/csv`, the answer is one CSV file that holds every page.
     */
    get: operations['listAudit'];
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
  '/v1/sign-in': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Say how people can sign in */
    get: operations['getSignInMethods'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/sign-in/start': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Get the address of the identity provider's sign-in page */
    post: operations['startSignIn'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/sign-in/finish': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Trade the identity provider's answer for a token */
    post: operations['finishSignIn'];
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v1/sign-in/renew': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /** Trade a refresh token for a fresh token */
    post: operations['renewSignIn'];
    delete?: never;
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
    /** Revoke a token at once; it stays on record */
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
     * @description The answer is 200 when the run has ended, even if it failed. The answer is 202 if the run takes over 25 seconds, if a hold or pause makes it wait, or if the request has an Idempotency-Key; `Location` then says where to follow it.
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
    /** Show a webhook and the state of its deliveries */
    get: operations['getWebhook'];
    /**
     * Create or replace a webhook
     * @description A new webhook gets the transitions from now on. Replacing one enables it, and retries its pending deliveries at once.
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
  '/v1/admin/webhooks/{name}/test': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    put?: never;
    /**
     * Send a sample to a webhook, and say whether it arrived
     * @description The api sends it once, with the reason `webhook_test`, whatever the filters say. Nothing is stored.
     */
    post: operations['testWebhook'];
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
     * @description A delivery is kept for 7 days if it arrived, and for 30 days if it failed.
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
  '/v2/catalog': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** List the caller's plans */
    get: operations['getBrokerCatalog'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v2/service_instances/{instance_id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Show a cluster's plan and parameters */
    get: operations['fetchInstance'];
    /** Create a cluster */
    put: operations['provisionInstance'];
    post?: never;
    /** Delete a cluster */
    delete: operations['deprovisionInstance'];
    options?: never;
    head?: never;
    /** Change a cluster's parameters */
    patch: operations['updateInstance'];
    trace?: never;
  };
  '/v2/service_instances/{instance_id}/last_operation': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    /** Show how far a request has got */
    get: operations['getLastOperation'];
    put?: never;
    post?: never;
    delete?: never;
    options?: never;
    head?: never;
    patch?: never;
    trace?: never;
  };
  '/v2/service_instances/{instance_id}/service_bindings/{binding_id}': {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    get?: never;
    /** Issue a kubeconfig */
    put: operations['bindInstance'];
    post?: never;
    /**
     * Forget a binding
     * @description Its kubeconfig works until it expires.
     */
    delete: operations['unbindInstance'];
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
      /** @description With `quota_exceeded`: `clusters` or `nodes`. */
      quota?: string;
      /** @description With `quota_exceeded`: how many the tenant may have. */
      limit?: number;
      /** @description With `quota_exceeded`: how many it has. */
      used?: number;
      /** @description With `quota_exceeded`: how many more the request asks for. */
      requested?: number;
      /** @description With `locked`: the locks that the request would break. */
      fields?: string[];
    } & {
      [key: string]: unknown;
    };
    FieldError: {
      /** @description The field, such as `spec.provider.workers[0].name`. Empty for the whole body. */
      path: string;
      message: string;
    };
    CreateCluster: {
      /** @description The Shoot's name: a DNS label without `--`. With the project's name it may have 21 characters at most. */
      name: string;
      /** @description A project namespace. The default is the tenant's first, or else the first that shootkeeper manages. */
      namespace?: string;
      /** @description The tenant: a team or customer whose clusters are kept apart from the others. */
      tenant?: string;
      /** @description The platform's own key, unique among a tenant's live clusters. */
      externalId?: string | null;
      /** @description The plan to create the cluster from. `spec` is merged over the spec of that plan. Only an admin may leave the plan out. */
      plan?: string | null;
      /** @description Gardener's own Shoot spec. Fields that shootkeeper does not know pass through untouched. */
      spec?: {
        [key: string]: unknown;
      };
      /** @description Values for the plan's parameters, by name. A null returns one to the plan's value. */
      parameters?: {
        [key: string]: (string | number | boolean) | null;
      };
      /** @description Kubernetes labels. They go on the Shoot too. */
      labels?: {
        [key: string]: string;
      };
      /** @description Kubernetes annotations. They go on the Shoot too. Keys under `gardener.cloud` are for admins. */
      annotations?: {
        [key: string]: string;
      };
      policy?: string;
      /** @description A protected cluster refuses DELETE and does not expire. Protection cannot stop Gardener's own deletion at `shoot.expiresAt`. */
      deletionProtection?: boolean;
      /**
       * Format: date-time
       * @description When to delete the cluster, as if DELETE had been sent then.
       */
      expiresAt?: string | null;
      /** @description The fields that only an admin may change, such as `expiresAt`, `labels.tier` or `spec.region`. */
      locked?: string[];
    };
    /** @description A whole Shoot, as kubectl takes it. For admins. */
    ShootManifest: {
      /** @enum {string} */
      apiVersion: 'core.gardener.cloud/v1beta1';
      /** @enum {string} */
      kind: 'Shoot';
      metadata: {
        /** @description The Shoot's name: a DNS label without `--`. With the project's name it may have 21 characters at most. */
        name: string;
        /** @description A project namespace. The default is the tenant's first, or else the first that shootkeeper manages. */
        namespace?: string;
        /** @description Kubernetes labels. They go on the Shoot too. */
        labels?: {
          [key: string]: string;
        } | null;
        /** @description Kubernetes annotations. They go on the Shoot too. Keys under `gardener.cloud` are for admins. */
        annotations?: {
          [key: string]: string;
        } | null;
        /** @description Ignored, so that an exported manifest can be sent. */
        uid?: unknown;
        /** @description Ignored, so that an exported manifest can be sent. */
        resourceVersion?: unknown;
        /** @description Ignored, so that an exported manifest can be sent. */
        generation?: unknown;
        /** @description Ignored, so that an exported manifest can be sent. */
        creationTimestamp?: unknown;
        /** @description Ignored, so that an exported manifest can be sent. */
        managedFields?: unknown;
        /** @description Only Gardener's and shootkeeper's own, which are ignored. */
        finalizers?: string[] | null;
      };
      /** @description Gardener's own Shoot spec. Fields that shootkeeper does not know pass through untouched. */
      spec: {
        [key: string]: unknown;
      };
      /** @description Ignored, so that an exported manifest can be sent. */
      status?: unknown;
    };
    Cluster: {
      /** Format: uuid */
      id: string;
      name: string;
      namespace: string;
      tenant: string;
      /** @enum {string} */
      origin: 'created' | 'adopted';
      state: components['schemas']['ClusterState'];
      plan: string | null;
      /** @description The revision of the plan that the cluster was created from, or was last updated to. */
      planRevision: number | null;
      /** @description True if the plan has a later revision than the cluster. */
      outdated: boolean;
      /** @description The plan's parameters that a caller has set. The others follow the plan. */
      parameters: {
        [key: string]: string | number | boolean;
      };
      /** @description What an admin has locked on this cluster, beside its plan's locks. */
      locked: string[];
      policy: string;
      externalId: string | null;
      /** @description The spec that was requested. The live Shoot may differ from it. */
      spec: {
        [key: string]: unknown;
      };
      labels: {
        [key: string]: string;
      };
      annotations: {
        [key: string]: string;
      };
      deletionProtection: boolean;
      /** Format: date-time */
      expiresAt: string | null;
      /** Format: date-time */
      createdAt: string;
      /** Format: date-time */
      updatedAt: string;
      /**
       * Format: date-time
       * @description When it was deleted or released.
       */
      closedAt: string | null;
      /** @description Null before the Shoot exists. */
      shoot: components['schemas']['ShootSummary'] | null;
      /** @description The latest operation. */
      operation: components['schemas']['Operation'] | null;
      /** @description Null until a deletion is asked for. */
      deletion: components['schemas']['Deletion'] | null;
      /** @description True if the cluster is on hold. A hold stops the current deletion. After a restore, it stops the next one. */
      hold: boolean;
      attention: components['schemas']['Attention'] | null;
      /** @description Parts of a request that were accepted, but may not do what you meant. Gardener's own warnings are among them. */
      warnings: components['schemas']['FieldError'][];
      /** @description What this caller may ask of the cluster as it is now. */
      allowedActions: components['schemas']['AllowedAction'][];
    };
    /**
     * @description Where a cluster is in its life. Later versions may add values, so treat one that you do not know as opaque.
     * @enum {string}
     */
    ClusterState:
      | 'pending'
      | 'provisioning'
      | 'ready'
      | 'updating'
      | 'failed'
      | 'hibernating'
      | 'hibernated'
      | 'waking'
      | 'retiring'
      | 'retained'
      | 'deleting'
      | 'force_deleting'
      | 'deleted'
      | 'released';
    /** @description The Shoot as it was last seen. */
    ShootSummary: {
      uid: string;
      /** @description Cloud resources are named or tagged with it. */
      technicalId: string | null;
      apiServerUrl: string | null;
      kubernetesVersion: string | null;
      /**
       * Format: date-time
       * @description When the first of its Kubernetes versions or machine images expires. Gardener then forces an upgrade.
       */
      versionExpiresAt: string | null;
      /**
       * Format: date-time
       * @description When a Quota's cluster lifetime ends. Gardener then deletes the Shoot, whatever protection the cluster has.
       */
      expiresAt: string | null;
      workers: components['schemas']['WorkerPool'][];
      /** @description The rotations so far, under Gardener's names, such as `certificateAuthorities`. */
      credentials: {
        [key: string]: components['schemas']['Rotation'];
      };
      /** @description Null until Gardener has reported on its health. */
      healthy: boolean | null;
      lastOperation: components['schemas']['LastOperation'] | null;
      lastErrors: components['schemas']['LastError'][];
    };
    /** @description A pool as the Shoot has it, with Gardener's defaults and upgrades. */
    WorkerPool: {
      name: string;
      minimum: number | null;
      maximum: number | null;
      machineType: string | null;
      image: {
        name: string;
        version: string | null;
      } | null;
      kubernetesVersion: string | null;
    };
    Rotation: {
      /** @description Such as `Prepared` or `Completed`. Null if the rotation has only one step. */
      phase: string | null;
      /** Format: date-time */
      lastInitiationTime: string | null;
      /** Format: date-time */
      lastCompletionTime: string | null;
    };
    /** @description The Shoot's `status.lastOperation`. */
    LastOperation: {
      type?: string;
      state: string;
      progress?: number;
      description?: string;
      /** Format: date-time */
      lastUpdateTime?: string;
    };
    /** @description An entry of the Shoot's `status.lastErrors`. */
    LastError: {
      description: string;
      taskID?: string;
      codes?: string[];
      /** Format: date-time */
      lastUpdateTime?: string;
    };
    /** @description One request to change a cluster, followed to its end. */
    Operation: {
      /** Format: uuid */
      id: string;
      /** Format: uuid */
      clusterId: string;
      type: components['schemas']['OperationType'];
      status: components['schemas']['OperationStatus'];
      progress: number;
      error: components['schemas']['OperationError'] | null;
      requestedBy: string;
      /** Format: date-time */
      createdAt: string;
      /** Format: date-time */
      finishedAt: string | null;
    };
    /**
     * @description What was asked for. Later versions may add values, so treat one that you do not know as opaque.
     * @enum {string}
     */
    OperationType: 'provision' | 'update' | 'hibernate' | 'wake' | 'deprovision' | 'restore';
    /**
     * @description An operation has ended once it is neither `pending` nor `running`. A deprovision never fails. If it is stuck, the cluster gets attention. Later versions may add values, so treat one that you do not know as opaque.
     * @enum {string}
     */
    OperationStatus: 'pending' | 'running' | 'succeeded' | 'failed' | 'superseded';
    /** @description Why the operation failed. While the operation runs, this is the error that is being retried. */
    OperationError: {
      /** @description A stable code, such as `name_taken`. Later versions may add values, so treat one that you do not know as opaque. */
      code: string;
      message: string;
      /** @description Gardener's error codes. */
      codes: string[];
    };
    Deletion: {
      /** Format: date-time */
      requestedAt: string;
      requestedBy: string;
      /**
       * Format: date-time
       * @description When retention ends. Null without retention.
       */
      purgeAt: string | null;
      /**
       * Format: date-time
       * @description When the garden accepted the deletion.
       */
      startedAt: string | null;
      /** @description The effective grace period. It is null if the policy sets no deadline. */
      gracePeriodSeconds: number | null;
      /** Format: date-time */
      graceEndsAt: string | null;
      retries: number;
      /** Format: date-time */
      forcedAt: string | null;
      hold: boolean;
      nextStep: components['schemas']['NextStep'] | null;
      /** @description The hold and every pause that apply to this deletion, at this step or a later one. */
      brakes: components['schemas']['Wait'][];
      /** @description Why Cleaners have been run: `cleanup_failed`, `grace_over` or `admin`. */
      unblocked: string[];
      /** @description Who has asked for a force. */
      approvals: components['schemas']['Approval'][];
      /** @description The policy's `force.approvals`. */
      approvalsNeeded: number;
    };
    /** @description What shootkeeper will do next if nothing changes, and when. */
    NextStep: {
      /** @description Such as `delete`, `retry` or `force`. Later versions may add values, so treat one that you do not know as opaque. */
      action: string;
      /**
       * Format: date-time
       * @description Null if it is due now, or if it waits for something other than time.
       */
      at: string | null;
      /**
       * Format: date-time
       * @description The earliest time, once nothing else stops it.
       */
      notBefore: string | null;
      waitsFor: components['schemas']['Wait'][];
    };
    /** @description Something other than time that a step waits for. */
    Wait: {
      /** @description `hold`, `pause`, `gardener`, `cleaners`, or `garden` for a request that failed. Later versions may add values, so treat one that you do not know as opaque. */
      type: string;
      message: string;
      pauseId?: string;
      /** @description The pause's scope. */
      scope?: string;
    };
    /** @description One person's request to force. It also lapses when the listed error goes. */
    Approval: {
      by: string;
      reason: string;
      /** Format: date-time */
      at: string;
      /** Format: date-time */
      expiresAt: string;
    };
    /** @description A person is needed. It clears by itself when the cause goes. */
    Attention: {
      reason: components['schemas']['AttentionReason'];
      /** Format: date-time */
      since: string;
      /** @description The summary, the actions and the report as one text. */
      advice: string;
      /** @description What is wrong. It names no tool and recommends nothing. */
      summary: string;
      /** @description What the garden said about it, in its own words. */
      report: string | null;
      /** @description What may help, the mildest first. Each is among the allowed actions. */
      actions: components['schemas']['SuggestedAction'][];
    };
    /**
     * @description Why a cluster needs a person. Later versions may add values, so treat one that you do not know as opaque.
     * @enum {string}
     */
    AttentionReason:
      | 'foreign_finalizer'
      | 'force_failed'
      | 'garden_refused'
      | 'on_hold'
      | 'paused'
      | 'no_progress'
      | 'hibernation_failed'
      | 'no_listed_error'
      | 'force_disabled'
      | 'approval_needed'
      | 'deletion_failing'
      | 'operation_failed'
      | 'overdue'
      | 'expiry_blocked'
      | 'drift';
    SuggestedAction: {
      /** @description An escalation, or something to do elsewhere. Later versions may add values, so treat one that you do not know as opaque. */
      action: string;
      detail: string;
      /** @description For `remove_finalizer`. */
      finalizer?: string;
      /** @description For `lift_pause`. */
      pauseId?: string;
    };
    AllowedAction: {
      /** @description The name of a route or of an escalation, such as `wake` or `force`. Later versions may add values, so treat one that you do not know as opaque. */
      action: string;
      allowed: boolean;
      /** @description Why it would be refused, or would do nothing. */
      reason?: string;
      /** @description What to know before asking, such as the pauses that a force overrides. */
      note?: string;
      /** @description Only if the action starts a deletion, as `unprotect` does after the expiry: how long the cluster can then be restored. */
      retentionSeconds?: number;
      /** @description True if this caller asks for it by an escalation, with a reason. */
      escalation?: boolean;
    };
    ClusterList: {
      items: components['schemas']['Cluster'][];
      /** @description Send this as `cursor` for the next page. It is null on the last. */
      next: string | null;
      /** @description Send this as `Last-Event-ID` to follow every change since this list. */
      eventId: string;
    };
    /** @description A JSON merge patch (RFC 7386): null removes, and a list is replaced whole. */
    ClusterPatch: {
      /** @description Gardener's own Shoot spec. Fields that shootkeeper does not know pass through untouched. */
      spec?: {
        [key: string]: unknown;
      };
      /** @description Values for the plan's parameters, by name. A null returns one to the plan's value. */
      parameters?: {
        [key: string]: (string | number | boolean) | null;
      } | null;
      /** @description A null removes that label. */
      labels?: {
        [key: string]: string | null;
      } | null;
      /** @description A null removes that annotation. */
      annotations?: {
        [key: string]: string | null;
      } | null;
      policy?: string;
      /** @description A protected cluster refuses DELETE and does not expire. Protection cannot stop Gardener's own deletion at `shoot.expiresAt`. */
      deletionProtection?: boolean;
      /**
       * Format: date-time
       * @description When to delete the cluster, as if DELETE had been sent then.
       */
      expiresAt?: string | null;
      /** @description The fields that only an admin may change, such as `expiresAt`, `labels.tier` or `spec.region`. */
      locked?: string[] | null;
      /** @description The reason for the request. It is kept in the history. */
      reason?: string;
    };
    /** @description The cluster as it would be after a PATCH. */
    ClusterPreview: {
      /** Format: uuid */
      id: string;
      name: string;
      namespace: string;
      tenant: string;
      /** @enum {string} */
      origin: 'created' | 'adopted';
      state: components['schemas']['ClusterState'];
      plan: string | null;
      /** @description The revision of the plan that the cluster was created from, or was last updated to. */
      planRevision: number | null;
      /** @description True if the plan has a later revision than the cluster. */
      outdated: boolean;
      /** @description The plan's parameters that a caller has set. The others follow the plan. */
      parameters: {
        [key: string]: string | number | boolean;
      };
      /** @description What an admin has locked on this cluster, beside its plan's locks. */
      locked: string[];
      policy: string;
      externalId: string | null;
      /** @description The spec that was requested. The live Shoot may differ from it. */
      spec: {
        [key: string]: unknown;
      };
      labels: {
        [key: string]: string;
      };
      annotations: {
        [key: string]: string;
      };
      deletionProtection: boolean;
      /** Format: date-time */
      expiresAt: string | null;
      /** Format: date-time */
      createdAt: string;
      /** Format: date-time */
      updatedAt: string;
      /**
       * Format: date-time
       * @description When it was deleted or released.
       */
      closedAt: string | null;
      /** @description Null before the Shoot exists. */
      shoot: components['schemas']['ShootSummary'] | null;
      /** @description The latest operation. */
      operation: components['schemas']['Operation'] | null;
      /** @description Null until a deletion is asked for. */
      deletion: components['schemas']['Deletion'] | null;
      /** @description True if the cluster is on hold. A hold stops the current deletion. After a restore, it stops the next one. */
      hold: boolean;
      attention: components['schemas']['Attention'] | null;
      /** @description Parts of a request that were accepted, but may not do what you meant. Gardener's own warnings are among them. */
      warnings: components['schemas']['FieldError'][];
      /** @description What this caller may ask of the cluster as it is now. */
      allowedActions: components['schemas']['AllowedAction'][];
      /** @description What would change on the live Shoot, and in the cluster's settings. */
      changes: components['schemas']['FieldChange'][];
    };
    FieldChange: {
      /** @description Such as `spec.provider.workers[pool].maximum`. */
      path: string;
      /** @description Null if the field is absent. */
      from: unknown;
      /** @description Null if the field is removed. */
      to: unknown;
    };
    OptionalReason: {
      /** @description The reason for the request. It is kept in the history. */
      reason?: string;
    };
    TransitionList: {
      items: components['schemas']['Transition'][];
      /** @description Send this as `cursor` for the next page. It is null on the last. */
      next: string | null;
    };
    /** @description A change of state, or a step within one. It is never changed, and is removed only with its cluster. */
    Transition: {
      id: string;
      /** Format: uuid */
      clusterId: string;
      /** Format: uuid */
      operationId: string | null;
      /** Format: date-time */
      at: string;
      /** @description Null in a cluster's first transition. */
      from: components['schemas']['ClusterState'] | null;
      to: components['schemas']['ClusterState'];
      /** @description A stable code, such as `listed_error_persisted`. Later versions may add values, so treat one that you do not know as opaque. */
      reason: string;
      message: string;
      /** @description A token's name, `shootkeeper`, or `garden` for what was done outside. */
      actor: string;
      /** @description The credential of the request that made it, as in `/v1/me`. Null if there was no request. */
      credentialId: string | null;
      /** @description What was seen at that moment. */
      evidence: {
        [key: string]: unknown;
      };
    };
    OperationList: {
      items: components['schemas']['Operation'][];
      /** @description Send this as `cursor` for the next page. It is null on the last. */
      next: string | null;
    };
    /** @description One of Gardener's one-shot operations. */
    OperationRequest: {
      /** @description One of reconcile, maintain, rotate-credentials-start, rotate-credentials-start-without-workers-rollout, rotate-credentials-complete, rotate-ca-start, rotate-ca-start-without-workers-rollout, rotate-ca-complete, rotate-serviceaccount-key-start, rotate-serviceaccount-key-start-without-workers-rollout, rotate-serviceaccount-key-complete, rotate-etcd-encryption-key, rotate-etcd-encryption-key-start, rotate-etcd-encryption-key-complete, rotate-observability-credentials, rotate-ssh-keypair, rotate-rollout-workers=POOL,POOL or rollout-workers=POOL,POOL. */
      type: string;
    };
    KubeconfigRequest: {
      /**
       * @default admin
       * @enum {string}
       */
      access?: 'admin' | 'viewer';
      /**
       * @description How long the kubeconfig should work. Gardener may give a shorter time.
       * @default 3600
       */
      expirationSeconds?: number;
    };
    Kubeconfig: {
      /** @description The kubeconfig as YAML. It is never stored. */
      kubeconfig: string;
      /**
       * Format: date-time
       * @description The expiry that Gardener really gave.
       */
      expiresAt: string;
    };
    /** @description What is left out stays as it is. */
    MoveRequest: {
      /** @description The tenant: a team or customer whose clusters are kept apart from the others. */
      tenant?: string;
      /** @description The cluster is brought to this plan's current revision. Its own choices stay. */
      plan?: string;
      /** @description Null removes the external id. */
      externalId?: string | null;
      /**
       * @description Asks the garden, and stores nothing.
       * @default false
       */
      dryRun?: boolean;
    };
    /** @description The cluster after a move, with what that changes. */
    MovedCluster: {
      /** Format: uuid */
      id: string;
      name: string;
      namespace: string;
      tenant: string;
      /** @enum {string} */
      origin: 'created' | 'adopted';
      state: components['schemas']['ClusterState'];
      plan: string | null;
      /** @description The revision of the plan that the cluster was created from, or was last updated to. */
      planRevision: number | null;
      /** @description True if the plan has a later revision than the cluster. */
      outdated: boolean;
      /** @description The plan's parameters that a caller has set. The others follow the plan. */
      parameters: {
        [key: string]: string | number | boolean;
      };
      /** @description What an admin has locked on this cluster, beside its plan's locks. */
      locked: string[];
      policy: string;
      externalId: string | null;
      /** @description The spec that was requested. The live Shoot may differ from it. */
      spec: {
        [key: string]: unknown;
      };
      labels: {
        [key: string]: string;
      };
      annotations: {
        [key: string]: string;
      };
      deletionProtection: boolean;
      /** Format: date-time */
      expiresAt: string | null;
      /** Format: date-time */
      createdAt: string;
      /** Format: date-time */
      updatedAt: string;
      /**
       * Format: date-time
       * @description When it was deleted or released.
       */
      closedAt: string | null;
      /** @description Null before the Shoot exists. */
      shoot: components['schemas']['ShootSummary'] | null;
      /** @description The latest operation. */
      operation: components['schemas']['Operation'] | null;
      /** @description Null until a deletion is asked for. */
      deletion: components['schemas']['Deletion'] | null;
      /** @description True if the cluster is on hold. A hold stops the current deletion. After a restore, it stops the next one. */
      hold: boolean;
      attention: components['schemas']['Attention'] | null;
      /** @description Parts of a request that were accepted, but may not do what you meant. Gardener's own warnings are among them. */
      warnings: components['schemas']['FieldError'][];
      /** @description What this caller may ask of the cluster as it is now. */
      allowedActions: components['schemas']['AllowedAction'][];
      changes: components['schemas']['FieldChange'][];
    };
    Overview: {
      /** @description Clusters by state. */
      states: {
        [key: string]: number;
      };
      /** @description Clusters that need a person, by reason. */
      attention: {
        [key: string]: number;
      };
      /** @description Deletions that ended on each of the last 30 days (UTC), oldest first. */
      deletions: {
        /** Format: date */
        day: string;
        graceful: number;
        forced: number;
      }[];
      openLeaks: number;
      /** @description Null while Redis is down. */
      queues: components['schemas']['QueueDepth'][] | null;
    };
    QueueDepth: {
      name: string;
      waiting: number;
      active: number;
      /** @description How long the oldest waiting job has waited. */
      lagSeconds: number;
    };
    /** @description Clusters that are being deleted, longest first. */
    DeletionList: {
      items: components['schemas']['Cluster'][];
      /** @description Send this as `cursor` for the next page. It is null on the last. */
      next: string | null;
      /** @description These counts cover all matching deletions, not only this page. */
      counts: {
        attention: {
          [key: string]: number;
        };
        errorCode: {
          [key: string]: number;
        };
        credentialsBinding: {
          [key: string]: number;
        };
      };
    };
    Diagnosis: {
      summary: string;
      /** @description The summary without advice and without Gardener's own words. */
      stage: string;
      blockers: components['schemas']['Blocker'][];
      force: {
        /** @description Whether an operator or an admin could force now. */
        allowed: boolean;
        checks: components['schemas']['ForceCheck'][];
      };
      /** @description What is worth doing, the mildest first. */
      actions: components['schemas']['SuggestedAction'][];
    };
    Blocker: {
      /** @description Such as `stage`, `error` or `finalizer`. Later versions may add values, so treat one that you do not know as opaque. */
      type: string;
      message: string;
      /** Format: date-time */
      since?: string;
      /** @description For an error: Gardener's codes. */
      codes?: string[];
      /** @description For an error: false if it is left from earlier work, and absent if that is unclear. */
      ofThisDeletion?: boolean;
      finalizers?: string[];
      /** @description The object inside the cluster that this is about. */
      object?: {
        kind: string;
        namespace?: string;
        name: string;
      };
      /** @description For `cloud_resource`: what is in the way. */
      resource?: {
        type: string;
        id: string;
      };
    };
    ForceCheck: {
      name: string;
      passed: boolean;
      detail: string;
      /** @description False if a force by an operator or an admin skips this check. */
      bindsAdmin: boolean;
    };
    Escalation: {
      action: components['schemas']['EscalationAction'];
      /** @description The reason for the request. It is kept in the history. */
      reason: string;
      /** @description For `remove_finalizer`: the one to remove. */
      finalizer?: string;
    };
    /**
     * @description What an operator or an admin does about a deletion. `force` and `purge` cannot be undone. Later versions may add values, so treat one that you do not know as opaque.
     * @enum {string}
     */
    EscalationAction: 'retry' | 'force' | 'unblock' | 'hold' | 'resume' | 'restore' | 'purge' | 'remove_finalizer';
    BulkEscalation: {
      action: components['schemas']['EscalationAction'];
      /** @description The reason for the request. It is kept in the history. */
      reason: string;
      /** @description For `remove_finalizer`: the one to remove. */
      finalizer?: string;
      /** @description An id that is refused gets an error, and the other clusters are still escalated. */
      clusterIds?: string[];
      selector?: components['schemas']['DeletionSelector'];
      /** @description How many you expect `selector` to match. A dry run needs none. */
      expectedCount?: number;
      /** @default false */
      dryRun?: boolean;
    };
    /** @description Picks the deletions that match all of its fields. */
    DeletionSelector: {
      /** @description Whether the deletion is stuck, which means that it has attention. */
      stuck?: boolean;
      attention?: components['schemas']['AttentionReason'];
      /** @description One of Gardener's codes among the Shoot's errors. */
      errorCode?: string;
      credentialsBinding?: string;
      tenant?: string;
      requestedBy?: string;
      /** Format: date-time */
      requestedAfter?: string;
    };
    BulkEscalationResult: {
      items: {
        clusterId: string;
        name?: string;
        error?: components['schemas']['ItemError'];
        /** @description In a dry run: the `note` of the cluster's allowed action. */
        note?: string;
      }[];
    };
    /** @description Why one item of a batch was refused. */
    ItemError: {
      /** @description A stable code, such as `name_taken`. Later versions may add values, so treat one that you do not know as opaque. */
      code: string;
      detail: string;
    };
    LeakList: {
      items: components['schemas']['Leak'][];
      /** @description Send this as `cursor` for the next page. It is null on the last. */
      next: string | null;
    };
    /** @description What a deleted cluster may have left in the cloud account. */
    Leak: {
      /** Format: uuid */
      id: string;
      /** Format: uuid */
      clusterId: string;
      clusterName: string;
      tenant: string;
      namespace: string;
      /**
       * @description `left_behind` follows a graceful deletion.
       * @enum {string}
       */
      cause: 'forced' | 'released' | 'left_behind';
      /** @description Search the cloud account for this. */
      technicalId: string | null;
      provider: string | null;
      region: string | null;
      credentialsBinding: string | null;
      resources: components['schemas']['LeakedResource'][];
      /**
       * Format: date-time
       * @description When the inventory was taken. It is null if none could be taken, and an empty list then proves nothing.
       */
      stockTakenAt: string | null;
      /** @description Null if no cloud account has the Shoot's binding. */
      cloud: components['schemas']['CloudCheck'] | null;
      /** @description Commands with which a person lists what is left. shootkeeper has not run them. */
      listing: {
        note: string;
        commands: string[];
      };
      /**
       * Format: uuid
       * @description A live cluster with the same technical id. While it lives, delete nothing by tag or name.
       */
      successor: string | null;
      /** @description Why there is a report, and how complete it is. */
      note: string;
      /** Format: date-time */
      createdAt: string;
      /** Format: date-time */
      resolvedAt: string | null;
      resolvedBy: string | null;
    };
    LeakedResource: {
      /** @description Such as a node, a load balancer or a volume. Later versions may add values, so treat one that you do not know as opaque. */
      type: string;
      /** @description What the cloud knows it by: a provider id, an address or a volume handle. */
      id: string;
      /** @description Its name inside the cluster. */
      name: string;
    };
    /** @description What shootkeeper found in the cloud account. */
    CloudCheck: {
      /** @description The name of the cloud account. */
      account: string;
      /**
       * Format: date-time
       * @description Null until the first check has ended.
       */
      checkedAt: string | null;
      /** @description Why the last check was not complete. More may be left than is listed. */
      error: string | null;
      /** Format: date-time */
      nextCheckAt: string | null;
      resources: components['schemas']['CloudResource'][];
    };
    CloudResource: {
      /** @description Such as `instance`, `volume` or `vpc`. Later versions may add values, so treat one that you do not know as opaque. */
      type: string;
      id: string;
      /** @description What someone called it in the cloud. It can be any text. */
      name: string | null;
      /**
       * @description Only `owned` is a leak. `shared` is the customer's own. `foreign` is someone else's, in the cluster's network.
       * @enum {string}
       */
      ownership: 'owned' | 'shared' | 'foreign';
      /**
       * Format: date-time
       * @description Null where the cloud does not tell.
       */
      createdAt: string | null;
      /** Format: date-time */
      firstSeenAt: string;
      /**
       * Format: date-time
       * @description When a complete check first missed it.
       */
      goneAt: string | null;
    };
    ResolvedLeak: {
      /** Format: uuid */
      id: string;
      /** Format: uuid */
      clusterId: string;
      clusterName: string;
      tenant: string;
      namespace: string;
      /**
       * @description `left_behind` follows a graceful deletion.
       * @enum {string}
       */
      cause: 'forced' | 'released' | 'left_behind';
      /** @description Search the cloud account for this. */
      technicalId: string | null;
      provider: string | null;
      region: string | null;
      credentialsBinding: string | null;
      resources: components['schemas']['LeakedResource'][];
      /**
       * Format: date-time
       * @description When the inventory was taken. It is null if none could be taken, and an empty list then proves nothing.
       */
      stockTakenAt: string | null;
      /** @description Null if no cloud account has the Shoot's binding. */
      cloud: components['schemas']['CloudCheck'] | null;
      /** @description Commands with which a person lists what is left. shootkeeper has not run them. */
      listing: {
        note: string;
        commands: string[];
      };
      /**
       * Format: uuid
       * @description A live cluster with the same technical id. While it lives, delete nothing by tag or name.
       */
      successor: string | null;
      /** @description Why there is a report, and how complete it is. */
      note: string;
      /** Format: date-time */
      createdAt: string;
      /** Format: date-time */
      resolvedAt: string | null;
      resolvedBy: string | null;
      /** @description True if `resolvedBy` had resolved it before this request. */
      alreadyResolved: boolean;
    };
    CloudAccountList: {
      items: components['schemas']['CloudAccount'][];
      /** @description Send this as `cursor` for the next page. It is null on the last. */
      next: string | null;
    };
    CloudAccount: {
      name: string;
      provider: string;
      bindings: {
        namespace: string;
        name: string;
      }[];
      roleArn: string | null;
      externalId: string | null;
    };
    /** @description A read-only way into a cloud account. It holds no secret. */
    CloudAccountInput: {
      /** @description If given, it must be the name in the path. */
      name?: string;
      /** @enum {string} */
      provider: 'aws';
      /** @description The CredentialsBindings or SecretBindings whose Shoots have their resources in this account. */
      bindings: {
        namespace: string;
        name: string;
      }[];
      /** @description The role to assume. Without it, shootkeeper uses the AWS SDK's own credentials. */
      roleArn?: string | null;
      /** @description The external id that the role's trust policy asks for. */
      externalId?: string | null;
    };
    RolloutRequest: {
      /** @description The filters of `GET /v1/clusters`. `{}` selects every live cluster. */
      selector: {
        /** @description Only clusters in one of these states. Without this filter, `deleted` and `released` clusters are left out. */
        state?: components['schemas']['ClusterState'][];
        name?: string;
        /** @description A part of the name, or a whole id or `externalId`. */
        search?: string;
        namespace?: string;
        tenant?: string;
        externalId?: string;
        plan?: string;
        /** @description Whether the plan of the cluster has a later revision. */
        outdated?: boolean;
        /** @description What the control plane runs. `1.33` matches every patch version, and `1.33.2` only itself. */
        kubernetesVersion?: string;
        /**
         * Format: date-time
         * @description Only clusters whose `shoot.versionExpiresAt` is before this time.
         */
        versionExpiresBefore?: string;
        /** @description `key=value`. A cluster must have all that are given. */
        label?: string[];
        /**
         * @description Only clusters with this attention reason. Use `true` for any reason, and `false` for no attention.
         * @enum {string}
         */
        attention?:
          | 'foreign_finalizer'
          | 'force_failed'
          | 'garden_refused'
          | 'on_hold'
          | 'paused'
          | 'no_progress'
          | 'hibernation_failed'
          | 'no_listed_error'
          | 'force_disabled'
          | 'approval_needed'
          | 'deletion_failing'
          | 'operation_failed'
          | 'overdue'
          | 'expiry_blocked'
          | 'drift'
          | 'true'
          | 'false';
      };
      patch?: components['schemas']['ClusterPatch'];
      /**
       * @description Brings each cluster to its plan's current revision.
       * @default false
       */
      toPlanRevision?: boolean;
      /**
       * @description Lets the patch change what a plan fixes.
       * @default false
       */
      override?: boolean;
      /**
       * @description The most clusters to change at once.
       * @default 5
       */
      maxParallel?: number;
      /**
       * @description It halts once this many clusters have failed. 0 halts at the first failure, as 1 does.
       * @default 1
       */
      maxFailures?: number;
      /**
       * @description Shows the selection with each cluster's changes, and stores nothing.
       * @default false
       */
      dryRun?: boolean;
    };
    /** @description One page of what a rollout would do. */
    RolloutPreview: {
      items: components['schemas']['PreviewedCluster'][];
      /** @description Send this as `cursor` for the next page. It is null on the last. */
      next: string | null;
      /** @description How many clusters the selector matches, on all pages. */
      selected: number;
    };
    /** @description It is `waiting` if it would be changed, else `skipped` or `failed`. */
    PreviewedCluster: {
      /** Format: uuid */
      clusterId: string;
      name: string;
      namespace: string;
      tenant: string;
      status: components['schemas']['RolloutClusterStatus'];
      /** @description Why it waits, failed or was skipped, such as `busy`. Later versions may add values, so treat one that you do not know as opaque. */
      reason: string | null;
      /** @description The reason as a sentence. */
      message: string | null;
      changes: components['schemas']['FieldChange'][];
      /** @description How many changes did not fit. A dry run of the cluster's PATCH shows all. */
      omittedChanges: number;
    };
    /**
     * @description Where one cluster of a rollout stands. Later versions may add values, so treat one that you do not know as opaque.
     * @enum {string}
     */
    RolloutClusterStatus: 'waiting' | 'running' | 'succeeded' | 'failed' | 'skipped';
    /** @description One change, made to a fixed selection of clusters, a few at a time. */
    Rollout: {
      /** Format: uuid */
      id: string;
      status: components['schemas']['RolloutStatus'];
      counts: {
        waiting: number;
        running: number;
        succeeded: number;
        failed: number;
        skipped: number;
      };
      selector: {
        [key: string]: unknown;
      };
      patch: {
        [key: string]: unknown;
      } | null;
      toPlanRevision: boolean;
      override: boolean;
      maxParallel: number;
      maxFailures: number;
      createdBy: string;
      /** Format: date-time */
      createdAt: string;
      /**
       * Format: date-time
       * @description When it was done or cancelled.
       */
      finishedAt: string | null;
      /** @description Whether this caller can `pause`, `resume` or `cancel` it now. */
      allowedActions: components['schemas']['AllowedAction'][];
    };
    /**
     * @description Only a `running` rollout changes more clusters. It is `halted` once `maxFailures` clusters have failed. Later versions may add values, so treat one that you do not know as opaque.
     * @enum {string}
     */
    RolloutStatus: 'running' | 'paused' | 'halted' | 'done' | 'cancelled';
    RolloutList: {
      items: components['schemas']['Rollout'][];
      /** @description Send this as `cursor` for the next page. It is null on the last. */
      next: string | null;
    };
    RolloutClusterList: {
      items: components['schemas']['RolloutCluster'][];
      /** @description Send this as `cursor` for the next page. It is null on the last. */
      next: string | null;
    };
    RolloutCluster: {
      /** Format: uuid */
      clusterId: string;
      name: string;
      namespace: string;
      tenant: string;
      status: components['schemas']['RolloutClusterStatus'];
      /** @description Why it waits, failed or was skipped, such as `busy`. Later versions may add values, so treat one that you do not know as opaque. */
      reason: string | null;
      /** @description The reason as a sentence. */
      message: string | null;
      /**
       * Format: uuid
       * @description The operation that the change started, if the Shoot had to change.
       */
      operationId: string | null;
      /**
       * Format: date-time
       * @description When the change was accepted. Null if the cluster has not had it.
       */
      startedAt: string | null;
      /** Format: date-time */
      finishedAt: string | null;
    };
    PauseInput: {
      scope: components['schemas']['PauseScope'];
      /** @description The reason for the request. It is kept in the history. */
      reason: string;
      /** @description Only the clusters with this policy. */
      policy?: string | null;
      /** @description Only this tenant's clusters. */
      tenant?: string | null;
    };
    /**
     * @description What waits: `force` alone, every step of `deletions`, or `all` writes to the garden. Later versions may add values, so treat one that you do not know as opaque.
     * @enum {string}
     */
    PauseScope: 'force' | 'deletions' | 'all';
    StartedPause: {
      /** Format: uuid */
      id: string;
      scope: components['schemas']['PauseScope'];
      reason: string;
      policy: string | null;
      tenant: string | null;
      /** @description Who set it: `shootkeeper` when an hourly budget ran out. */
      actor: string;
      /** Format: date-time */
      since: string;
      /** @description How many live clusters it covers now. If 0, check the tenant and the policy. */
      clusters: number;
    };
    PauseList: {
      items: components['schemas']['Pause'][];
      /** @description Send this as `cursor` for the next page. It is null on the last. */
      next: string | null;
    };
    /** @description Requests are still accepted during a pause, and wait. */
    Pause: {
      /** Format: uuid */
      id: string;
      scope: components['schemas']['PauseScope'];
      reason: string;
      policy: string | null;
      tenant: string | null;
      /** @description Who set it: `shootkeeper` when an hourly budget ran out. */
      actor: string;
      /** Format: date-time */
      since: string;
    };
    PlanList: {
      items: components['schemas']['Plan'][];
      /** @description Send this as `cursor` for the next page. It is null on the last. */
      next: string | null;
    };
    Plan: {
      name: string;
      /** @description It rises with each change of the plan. */
      revision: number;
      spec: {
        [key: string]: unknown;
      };
      overridable: string[];
      policy: string;
      description?: string;
      /** @description The fields that a caller sets by name, within bounds. */
      parameters?: {
        [key: string]: {
          /** @description The field of the spec that it sets. The plan's value there is its default. */
          path: string;
          description?: string;
          /**
           * @description The default is the field's type.
           * @enum {string}
           */
          type?: 'string' | 'integer' | 'number' | 'boolean';
          minimum?: number;
          maximum?: number;
          enum?: (string | number | boolean)[];
        };
      };
      /** @description The labels that its clusters start with. */
      labels?: {
        [key: string]: string;
      };
      /** @description It bounds `expiresAt`, counted from a cluster's creation. */
      lifetime?: {
        /** @description For a create with no `expiresAt`. The default is `maxSeconds`. */
        defaultSeconds?: number;
        maxSeconds?: number;
      };
      /** @description The default for its clusters. */
      deletionProtection?: boolean;
      kubeconfig?: {
        /** @description The longest life of a kubeconfig. A request for a longer life gets this one. */
        maxSeconds?: number;
        /** @description Any other access is refused. */
        access?: ('admin' | 'viewer')[];
      };
      /** @description The fields that only an admin may change, such as `expiresAt`, `labels.tier` or `spec.region`. */
      locked?: string[];
      /** @description Parts that were accepted, but may not do what you meant. Left out if there is nothing. */
      warnings?: string[];
    };
    /** @description A JSON Schema (2020-12) of what this caller may set in a create, with defaults and choices. */
    PlanSchema: {
      [key: string]: unknown;
    };
    /** @description A Shoot spec from which tenants create clusters. */
    PlanInput: {
      /** @description If given, it must be the name in the path. */
      name?: string;
      /** @description Gardener's own Shoot spec. Fields that shootkeeper does not know pass through untouched. */
      spec: {
        [key: string]: unknown;
      };
      /**
       * @description The paths that a caller's spec may touch.
       * @default []
       */
      overridable?: string[];
      /**
       * @description The policy of its clusters. Only an admin may give one another.
       * @default default
       */
      policy?: string;
      description?: string;
      /** @description The fields that a caller sets by name, within bounds. */
      parameters?: {
        [key: string]: {
          /** @description The field of the spec that it sets. The plan's value there is its default. */
          path: string;
          description?: string;
          /**
           * @description The default is the field's type.
           * @enum {string}
           */
          type?: 'string' | 'integer' | 'number' | 'boolean';
          minimum?: number;
          maximum?: number;
          enum?: (string | number | boolean)[];
        };
      };
      /** @description The labels that its clusters start with. */
      labels?: {
        [key: string]: string;
      };
      /** @description It bounds `expiresAt`, counted from a cluster's creation. */
      lifetime?: {
        /** @description For a create with no `expiresAt`. The default is `maxSeconds`. */
        defaultSeconds?: number;
        maxSeconds?: number;
      };
      /** @description The default for its clusters. */
      deletionProtection?: boolean;
      kubeconfig?: {
        /** @description The longest life of a kubeconfig. A request for a longer life gets this one. */
        maxSeconds?: number;
        /** @description Any other access is refused. */
        access?: ('admin' | 'viewer')[];
      };
      /** @description The fields that only an admin may change, such as `expiresAt`, `labels.tier` or `spec.region`. */
      locked?: string[];
      /** @description Ignored. It lets the answer to a GET be sent back. */
      revision?: number;
      /** @description Ignored. It lets the answer to a GET be sent back. */
      warnings?: string[];
    };
    PolicyList: {
      items: components['schemas']['Policy'][];
      /** @description Send this as `cursor` for the next page. It is null on the last. */
      next: string | null;
    };
    /** @description A stored policy, with every default filled in. */
    Policy: {
      name: string;
      retentionSeconds: number;
      maxDeletionsPerHour: number;
      overdueSeconds: number;
      warnSeconds?: number;
      grace: {
        defaultSeconds: number;
        /** @description A provisioner who asks for a shorter grace period gets this one. It does not bind an admin. */
        minSeconds?: number;
        expression: string;
      };
      retry: {
        limit: number;
        afterSeconds: number;
      };
      force: {
        /** @enum {string} */
        mode: 'auto' | 'manual' | 'never';
        /** @enum {string} */
        adopted: 'auto' | 'manual' | 'never';
        settleSeconds: number;
        maxPerHour: number;
        codes: (
          | 'ERR_CLEANUP_CLUSTER_RESOURCES'
          | 'ERR_CONFIGURATION_PROBLEM'
          | 'ERR_INFRA_DEPENDENCIES'
          | 'ERR_INFRA_UNAUTHENTICATED'
          | 'ERR_INFRA_UNAUTHORIZED'
        )[];
        approvals: number;
      };
      unblock: string[];
      housekeeping: string[];
      holdNameWhileLeaking?: boolean;
    };
    /** @description How clusters are deleted. A field that is left out takes its default. */
    PolicyInput: {
      /** @description If given, it must be the name in the path. */
      name?: string;
      /**
       * @description How long a deleted cluster is kept, hibernated, and can be restored.
       * @default 0
       */
      retentionSeconds?: number;
      /**
       * @description The budget for one hour. Going over it starts a pause, which stays until an operator or an admin lifts it.
       * @default 100
       */
      maxDeletionsPerHour?: number;
      /**
       * @description An operation that makes no progress for this long raises the attention `overdue`.
       * @default 7200
       */
      overdueSeconds?: number;
      /**
       * @description How long before an expiry, a purge or a forced version upgrade to warn of it. 0 sends no warnings.
       * @default 86400
       */
      warnSeconds?: number;
      /** @default {} */
      grace?: {
        /**
         * @description The grace period of a DELETE that names none.
         * @default 7200
         */
        defaultSeconds?: number;
        /** @description A provisioner who asks for a shorter grace period gets this one. It does not bind an admin. */
        minSeconds?: number;
        /**
         * @description A CEL expression over `requested` and `cluster`. Its result is the grace period in seconds, or null for no deadline.
         * @default requested
         */
        expression?: string;
      };
      /** @default {} */
      retry?: {
        /**
         * @description How often Gardener is asked to retry after it has given up.
         * @default 2
         */
        limit?: number;
        /** @default 300 */
        afterSeconds?: number;
      };
      /** @default {} */
      force?: {
        /**
         * @description With `manual`, only an operator or an admin can force. With `never`, nobody can.
         * @default auto
         * @enum {string}
         */
        mode?: 'auto' | 'manual' | 'never';
        /**
         * @description The mode for adopted clusters.
         * @default manual
         * @enum {string}
         */
        adopted?: 'auto' | 'manual' | 'never';
        /**
         * @description How long a listed error must last before shootkeeper forces.
         * @default 600
         */
        settleSeconds?: number;
        /**
         * @description The budget for one hour. Going over it starts a pause, which stays until an operator or an admin lifts it.
         * @default 10
         */
        maxPerHour?: number;
        /**
         * @description The error codes that allow force.
         * @default [
         *       "ERR_CLEANUP_CLUSTER_RESOURCES",
         *       "ERR_CONFIGURATION_PROBLEM",
         *       "ERR_INFRA_DEPENDENCIES",
         *       "ERR_INFRA_UNAUTHENTICATED",
         *       "ERR_INFRA_UNAUTHORIZED"
         *     ]
         */
        codes?: (
          | 'ERR_CLEANUP_CLUSTER_RESOURCES'
          | 'ERR_CONFIGURATION_PROBLEM'
          | 'ERR_INFRA_DEPENDENCIES'
          | 'ERR_INFRA_UNAUTHENTICATED'
          | 'ERR_INFRA_UNAUTHORIZED'
        )[];
        /**
         * @description How many different people must ask for a force before it is sent. Automatic force needs no approval.
         * @default 1
         */
        approvals?: number;
      };
      /**
       * @description The Cleaners that run when a deletion stalls.
       * @default [
       *       "terminating-pods"
       *     ]
       */
      unblock?: string[];
      /**
       * @description Cleaners that run on their own schedule in ready clusters.
       * @default []
       */
      housekeeping?: string[];
      /**
       * @description True refuses a create under the name of an open leak report.
       * @default false
       */
      holdNameWhileLeaking?: boolean;
    };
    /** @description Who is calling, and how much of its limits their tenant uses. */
    Principal: {
      /** @description The actor that the history shows. */
      name: string;
      role: components['schemas']['Role'];
      /** @description Null sees every tenant. A provisioner always has a tenant. An operator or an admin never has one. */
      tenant: string | null;
      /** @description A stored token's id, `admin` for the first admin's token, or `oidc:` and an OIDC user's subject. */
      credentialId: string;
      /** @description Tells people apart, whichever token they use: a token's name, or `oidc:` and an OIDC user's subject. */
      person: string;
      /** @description Present if the caller has several. The header `Shootkeeper-Tenant` picks one. */
      grants?: components['schemas']['Grant'][];
      /** @description Left out for a caller without a tenant. */
      usage?: components['schemas']['Usage'];
      /** @description Left out unless the tenant has been stored. */
      limits?: {
        /** @description A cluster counts until its Shoot is gone. */
        clusters?: number;
        /** @description The sum of every worker pool's `maximum`. */
        nodes?: number;
        /** @description Deleting more clusters than this in an hour pauses this tenant's deletions until the pause is lifted. */
        deletionsPerHour?: number;
      };
    };
    /**
     * @description A `viewer` reads clusters, and a `provisioner` also changes those of its tenant. An `operator` reads everything, and may escalate, pause and resolve leaks. An `admin` may do everything.
     * @enum {string}
     */
    Role: 'viewer' | 'provisioner' | 'operator' | 'admin';
    /** @description A role in one tenant, or across all tenants. */
    Grant: {
      role: components['schemas']['Role'];
      /** @description Null sees every tenant. A provisioner always has a tenant. An operator or an admin never has one. */
      tenant: string | null;
    };
    /** @description What counts against a tenant's limits now. */
    Usage: {
      clusters: number;
      nodes: number;
    };
    TenantList: {
      items: components['schemas']['Tenant'][];
      /** @description Send this as `cursor` for the next page. It is null on the last. */
      next: string | null;
    };
    Tenant: {
      name: string;
      namespaces?: string[];
      plans?: string[];
      limits: {
        /** @description A cluster counts until its Shoot is gone. */
        clusters?: number;
        /** @description The sum of every worker pool's `maximum`. */
        nodes?: number;
        /** @description Deleting more clusters than this in an hour pauses this tenant's deletions until the pause is lifted. */
        deletionsPerHour?: number;
      };
      labels: {
        [key: string]: string;
      };
      groups: {
        provisioner: string[];
        viewer: string[];
      };
      usage: components['schemas']['Usage'];
    };
    /** @description What one tenant may use. A field that is left out restricts nothing. */
    TenantInput: {
      /** @description If given, it must be the name in the path. */
      name?: string;
      /** @description Where its clusters may be. The first is its default. Leave it out to allow all. */
      namespaces?: string[];
      /** @description The only plans that it sees or uses. Leave it out to allow all. */
      plans?: string[];
      /** @default {} */
      limits?: {
        /** @description A cluster counts until its Shoot is gone. */
        clusters?: number;
        /** @description The sum of every worker pool's `maximum`. */
        nodes?: number;
        /** @description Deleting more clusters than this in an hour pauses this tenant's deletions until the pause is lifted. */
        deletionsPerHour?: number;
      };
      /**
       * @description They are put on each of its Shoots, and locked.
       * @default {}
       */
      labels?: {
        [key: string]: string;
      };
      /**
       * @description The OIDC groups whose members have each role in this tenant.
       * @default {}
       */
      groups?: {
        /** @default [] */
        provisioner?: string[];
        /** @default [] */
        viewer?: string[];
      };
      /** @description Ignored. It lets the answer to a GET be sent back. */
      usage?: unknown;
    };
    EraseRequest: {
      /** @description The reason for the request. It is kept in the history. */
      reason: string;
      /** @default false */
      dryRun?: boolean;
    };
    Erasure: {
      tenant: string;
      dryRun: boolean;
      /** @description How many were erased, or would be. */
      clusters: number;
    };
    UnmanagedList: {
      items: components['schemas']['UnmanagedShoot'][];
      /** @description Send this as `cursor` for the next page. It is null on the last. */
      next: string | null;
    };
    /** @description A Shoot that no cluster owns. */
    UnmanagedShoot: {
      name: string;
      namespace: string;
      uid: string;
      labels: {
        [key: string]: string;
      };
      /** Format: date-time */
      createdAt: string | null;
      deleting: boolean;
    };
    /** @description An adoption takes over Shoots in any state, and changes no spec. */
    Adoption: {
      shoots: {
        name: string;
        /** @description A project namespace. The default is the tenant's first, or else the first that shootkeeper manages. */
        namespace?: string;
        /** @description Adopt it only if it is still this Shoot. */
        uid?: string;
        /** @description The platform's own key, unique among a tenant's live clusters. */
        externalId?: string;
      }[];
      /** @description The tenant: a team or customer whose clusters are kept apart from the others. */
      tenant?: string;
      plan?: string;
      policy?: string;
      deletionProtection?: boolean;
      /** @default false */
      dryRun?: boolean;
    };
    /** @description One item for each Shoot, in the order of the request. */
    AdoptionResult: {
      items: {
        name: string;
        cluster?: components['schemas']['Cluster'];
        error?: components['schemas']['ItemError'];
      }[];
    };
    AuditList: {
      items: components['schemas']['AuditEntry'][];
      /** @description Send this as `cursor` for the next page. It is null on the last. */
      next: string | null;
    };
    /** @description One change of configuration, or one request on a cluster. */
    AuditEntry: {
      id: string;
      /** Format: date-time */
      at: string;
      actor: string;
      /** @description As in `/v1/me`. Null for what shootkeeper did by itself. */
      credentialId: string | null;
      kind: components['schemas']['AuditKind'];
      name: string;
      /** @description Such as `create`, `update`, `delete` or `force`. Later versions may add values, so treat one that you do not know as opaque. */
      action: string;
      tenant: string | null;
      /** Format: uuid */
      clusterId: string | null;
      /** @description Null if the thing did not exist, or if the cluster has been erased. */
      before: {
        [key: string]: unknown;
      } | null;
      /** @description Null if the thing was removed, or if the cluster has been erased. */
      after: {
        [key: string]: unknown;
      } | null;
    };
    /**
     * @description The kind of thing that was changed. Later versions may add values, so treat one that you do not know as opaque.
     * @enum {string}
     */
    AuditKind:
      'policy' | 'plan' | 'tenant' | 'token' | 'pause' | 'cleaner' | 'webhook' | 'cloudAccount' | 'rollout' | 'cluster';
    SignInMethods: {
      /** @description Whether people can sign in through an identity provider. */
      oidc: boolean;
    };
    SignInStart: {
      /** @description It must be registered with the identity provider. */
      redirectUri: string;
    };
    StartedSignIn: {
      /** @description Open this in a browser. */
      url: string;
      checks: components['schemas']['SignInChecks'];
    };
    /** @description Keep these to yourself, and send them back to finish the sign-in. */
    SignInChecks: {
      codeVerifier: string;
      state: string;
      nonce: string;
    };
    SignInFinish: {
      /** @description The whole address that the identity provider sent the browser back to. */
      callbackUrl: string;
      checks: components['schemas']['SignInChecks'];
    };
    SignIn: {
      /** @description The ID token. Send it as the bearer token. */
      token: string;
      expiresInSeconds: number;
      /** @description Null if the identity provider gives none. */
      refreshToken: string | null;
    };
    SignInRenewal: {
      refreshToken: string;
    };
    TokenInput: {
      /** @description The actor that the history shows. */
      name: string;
      role: components['schemas']['Role'];
      /** @description Without one, a viewer reads every tenant, and a provisioner gets `default`. */
      tenant?: string | null;
      /**
       * Format: date-time
       * @description Without it, the token works until it is revoked.
       */
      expiresAt?: string | null;
    };
    IssuedToken: {
      /** Format: uuid */
      id: string;
      /** @description The actor that the history shows. */
      name: string;
      role: components['schemas']['Role'];
      /** @description Null sees every tenant. A provisioner always has a tenant. An operator or an admin never has one. */
      tenant: string | null;
      /** Format: date-time */
      createdAt: string;
      createdBy: string;
      /** Format: date-time */
      expiresAt: string | null;
      /**
       * Format: date-time
       * @description It may be up to a minute behind. Null if no use is on record.
       */
      lastUsedAt: string | null;
      /** Format: date-time */
      revokedAt: string | null;
      revokedBy: string | null;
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
      /** @description Null sees every tenant. A provisioner always has a tenant. An operator or an admin never has one. */
      tenant: string | null;
      /** Format: date-time */
      createdAt: string;
      createdBy: string;
      /** Format: date-time */
      expiresAt: string | null;
      /**
       * Format: date-time
       * @description It may be up to a minute behind. Null if no use is on record.
       */
      lastUsedAt: string | null;
      /** Format: date-time */
      revokedAt: string | null;
      revokedBy: string | null;
    };
    CleanerList: {
      items: components['schemas']['Cleaner'][];
      /** @description Send this as `cursor` for the next page. It is null on the last. */
      next: string | null;
    };
    /** @description A stored k8s-cleaner manifest, with its defaults filled in. */
    Cleaner: {
      name: string;
      /** @description A built-in Cleaner cannot be changed or deleted. */
      builtIn: boolean;
      /** @description Parts that were accepted, but may not do what you meant. */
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
      /** @description These counts are complete, although each list ends after 1000 objects. */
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
        /** @description The grace period that was sent with the delete. */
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
      /** @description The objects that were deleted, but were still there when read again. */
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
     * @description What happened to the object. `gone` means that it was already gone. Later versions may add values, so treat one that you do not know as opaque.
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
      /** @description Never shown again. The standard format requires it at first; later, leave it out to keep it. */
      secret?: string;
      /**
       * @description Send only this tenant's transitions. Null sends all.
       * @default null
       */
      tenant?: string | null;
      /**
       * @description Send only the transitions that have one of these reasons. Null sends all.
       * @default null
       */
      reasons?: string[] | null;
      /**
       * @description `slack` sends a message for Slack's incoming webhooks.
       * @default standard
       * @enum {string}
       */
      format?: 'standard' | 'slack';
      /** @description Ignored, so that the answer to a GET can be sent back. */
      disabledAt?: unknown;
      /** @description Ignored, so that the answer to a GET can be sent back. */
      previousSecretUntil?: unknown;
      /** @description Ignored, so that the answer to a GET can be sent back. */
      encryption?: unknown;
      /** @description Ignored, so that the answer to a GET can be sent back. */
      deliveries?: unknown;
    };
    /** @description Gets each transition as a POST of `{type, timestamp, data, cluster}`, signed as Standard Webhooks does. */
    Webhook: {
      name: string;
      /** @description Only an admin sees more than its origin, since the rest often holds a key. */
      url: string;
      tenant: string | null;
      reasons: string[] | null;
      format: components['schemas']['WebhookFormat'];
      /**
       * Format: date-time
       * @description When the receiver answered 410. Nothing is sent until the next PUT.
       */
      disabledAt: string | null;
      /**
       * Format: date-time
       * @description Until then, deliveries are also signed with the secret before this one.
       */
      previousSecretUntil: string | null;
      encryption: components['schemas']['WebhookEncryption'];
      deliveries: {
        pending: number;
        /** @description How many deliveries were given up in the last 30 days. */
        failed: number;
        /** @description Why the oldest delivery that is being retried last failed. */
        lastError: string | null;
      };
    };
    /**
     * @description What the body of a delivery looks like. Later versions may add values, so treat one that you do not know as opaque.
     * @enum {string}
     */
    WebhookFormat: 'standard' | 'slack';
    /**
     * @description Which of `SHOOTKEEPER_ENCRYPTION_KEYS` its secrets are stored under. Later versions may add values, so treat one that you do not know as opaque.
     * @enum {string}
     */
    WebhookEncryption: 'none' | 'first_key' | 'other_key' | 'unknown_key';
    WebhookList: {
      items: components['schemas']['Webhook'][];
      /** @description Send this as `cursor` for the next page. It is null on the last. */
      next: string | null;
    };
    WebhookTest: {
      delivered: boolean;
      /** @description Why the sample was not delivered. */
      error: string | null;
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
     * @description A delivery is `failed` after a day of attempts, or a 410. Later versions may add values, so treat one that you do not know as opaque.
     * @enum {string}
     */
    WebhookDeliveryStatus: 'pending' | 'delivered' | 'failed';
    BrokerCatalog: {
      services: {
        id: string;
        name: string;
        description: string;
        bindable: boolean;
        instances_retrievable: boolean;
        bindings_retrievable: boolean;
        plan_updateable: boolean;
        plans: {
          id: string;
          name: string;
          description: string;
          bindable: boolean;
          schemas?: {
            [key: string]: unknown;
          };
        }[];
      }[];
    };
    BrokerProvisionRequest: {
      service_id: string;
      plan_id: string;
      parameters?: {
        [key: string]: unknown;
      } | null;
      /** @description Refused, since the catalog has none. */
      maintenance_info?: {
        version: string;
      } | null;
    };
    /** @description With an `operation`, the work is still going on. */
    BrokerAnswer: {
      operation?: string;
      dashboard_url?: string;
    };
    BrokerUpdateRequest: {
      service_id: string;
      plan_id?: string;
      parameters?: {
        [key: string]: unknown;
      } | null;
      /** @description Refused, since the catalog has none. */
      maintenance_info?: {
        version: string;
      } | null;
    };
    BrokerInstance: {
      service_id: string;
      plan_id?: string;
      dashboard_url?: string;
      parameters: {
        [key: string]: unknown;
      };
    };
    BrokerOperation: {
      /** @enum {string} */
      state: 'in progress' | 'succeeded' | 'failed';
      description: string;
      instance_usable?: boolean;
    };
    BrokerBindRequest: {
      service_id: string;
      plan_id: string;
      parameters?: {
        [key: string]: unknown;
      } | null;
    };
    BrokerBinding: {
      credentials: {
        kubeconfig: string;
      };
      metadata: {
        expires_at: string;
        renew_before: string;
      };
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
  listClusters: {
    parameters: {
      query?: {
        /** @description The most items to return. A page of large items has fewer, so only `next` tells whether more follow. */
        limit?: number;
        /** @description The value of `next` on the previous page. */
        cursor?: string;
        /** @description Only clusters in one of these states. Without this filter, `deleted` and `released` clusters are left out. */
        state?: components['schemas']['ClusterState'][];
        name?: string;
        /** @description A part of the name, or a whole id or `externalId`. */
        search?: string;
        namespace?: string;
        tenant?: string;
        externalId?: string;
        plan?: string;
        /** @description Whether the plan of the cluster has a later revision. */
        outdated?: boolean;
        /** @description What the control plane runs. `1.33` matches every patch version, and `1.33.2` only itself. */
        kubernetesVersion?: string;
        /** @description Only clusters whose `shoot.versionExpiresAt` is before this time. */
        versionExpiresBefore?: string;
        /** @description `key=value`. A cluster must have all that are given. */
        label?: string[];
        /** @description Only clusters with this attention reason. Use `true` for any reason, and `false` for no attention. */
        attention?:
          | 'foreign_finalizer'
          | 'force_failed'
          | 'garden_refused'
          | 'on_hold'
          | 'paused'
          | 'no_progress'
          | 'hibernation_failed'
          | 'no_listed_error'
          | 'force_disabled'
          | 'approval_needed'
          | 'deletion_failing'
          | 'operation_failed'
          | 'overdue'
          | 'expiry_blocked'
          | 'drift'
          | 'true'
          | 'false';
        /** @description A minus puts the latest first. Without `state`, `-closedAt` lists the deleted and released clusters. */
        sort?: 'createdAt' | '-createdAt' | '-closedAt';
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
          'application/json': components['schemas']['ClusterList'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  createCluster: {
    parameters: {
      query?: {
        /** @description Check the request and show its result, but store nothing. */
        dryRun?: boolean;
      };
      header?: {
        /** @description For 24 hours, the same key and request give the first answer again. The same key with another request gets 422. */
        'Idempotency-Key'?: string;
      };
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['CreateCluster'] | components['schemas']['ShootManifest'];
        'application/yaml': components['schemas']['CreateCluster'] | components['schemas']['ShootManifest'];
      };
    };
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Cluster'];
        };
      };
      /** @description Accepted */
      202: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Cluster'];
        };
      };
      /** @description `name_taken`, `name_leaking`, `external_id_taken` */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDetails'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  getCluster: {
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
          'application/json': components['schemas']['Cluster'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  deleteCluster: {
    parameters: {
      query?: {
        /** @description How long Gardener may work before force is considered. A negative number counts as 1. A repeated request can only shorten the grace period. */
        gracePeriodSeconds?: number;
        /** @description The reason for the request. It is kept in the history. */
        reason?: string;
      };
      header?: {
        /** @description The cluster's ETag, which covers only what a PATCH can change. */
        'if-match'?: string;
      };
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: {
      content: {
        'application/json': components['schemas']['OptionalReason'];
        'application/yaml': components['schemas']['OptionalReason'];
      };
    };
    responses: {
      /** @description Accepted */
      202: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Cluster'];
        };
      };
      /** @description `deletion_protected`, or `invalid_state` for a released cluster */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDetails'];
        };
      };
      /** @description `stale` */
      412: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDetails'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  updateCluster: {
    parameters: {
      query?: {
        /** @description Check the request and show its result, but store nothing. */
        dryRun?: boolean;
        /** @description Lets an admin change what the plan fixes. */
        override?: boolean;
      };
      header?: {
        /** @description The cluster's ETag, which covers only what a PATCH can change. */
        'if-match'?: string;
      };
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['ClusterPatch'];
        'application/yaml': components['schemas']['ClusterPatch'];
        'application/merge-patch+json': components['schemas']['ClusterPatch'];
      };
    };
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ClusterPreview'];
        };
      };
      /** @description Accepted */
      202: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Cluster'];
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
      /** @description `stale` */
      412: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDetails'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  listTransitions: {
    parameters: {
      query?: {
        /** @description The most items to return. A page of large items has fewer, so only `next` tells whether more follow. */
        limit?: number;
        /** @description The value of `next` on the previous page. */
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
          'application/json': components['schemas']['TransitionList'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  listOperations: {
    parameters: {
      query?: {
        /** @description The most items to return. A page of large items has fewer, so only `next` tells whether more follow. */
        limit?: number;
        /** @description The value of `next` on the previous page. */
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
          'application/json': components['schemas']['OperationList'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  runOperation: {
    parameters: {
      query?: never;
      header?: {
        /** @description For 24 hours, the same key and request give the first answer again. The same key with another request gets 422. */
        'Idempotency-Key'?: string;
      };
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['OperationRequest'];
        'application/yaml': components['schemas']['OperationRequest'];
      };
    };
    responses: {
      /** @description Accepted */
      202: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Cluster'];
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
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  hibernateCluster: {
    parameters: {
      query?: never;
      header?: {
        /** @description For 24 hours, the same key and request give the first answer again. The same key with another request gets 422. */
        'Idempotency-Key'?: string;
      };
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Accepted */
      202: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Cluster'];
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
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  wakeCluster: {
    parameters: {
      query?: never;
      header?: {
        /** @description For 24 hours, the same key and request give the first answer again. The same key with another request gets 422. */
        'Idempotency-Key'?: string;
      };
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Accepted */
      202: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Cluster'];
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
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  retryCluster: {
    parameters: {
      query?: never;
      header?: {
        /** @description For 24 hours, the same key and request give the first answer again. The same key with another request gets 422. */
        'Idempotency-Key'?: string;
      };
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Accepted */
      202: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Cluster'];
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
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  restoreCluster: {
    parameters: {
      query?: never;
      header?: {
        /** @description For 24 hours, the same key and request give the first answer again. The same key with another request gets 422. */
        'Idempotency-Key'?: string;
      };
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Accepted */
      202: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Cluster'];
        };
      };
      /** @description `invalid_state`, `not_restorable` */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDetails'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  issueKubeconfig: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: {
      content: {
        'application/json': components['schemas']['KubeconfigRequest'];
        'application/yaml': components['schemas']['KubeconfigRequest'];
      };
    };
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Kubeconfig'];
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
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  moveCluster: {
    parameters: {
      query?: never;
      header?: {
        /** @description For 24 hours, the same key and request give the first answer again. The same key with another request gets 422. */
        'Idempotency-Key'?: string;
      };
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['MoveRequest'];
        'application/yaml': components['schemas']['MoveRequest'];
      };
    };
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['MovedCluster'];
        };
      };
      /** @description `not_entitled` */
      403: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDetails'];
        };
      };
      /** @description `quota_exceeded`, `external_id_taken`, `invalid_state` */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDetails'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  getOperation: {
    parameters: {
      query?: {
        /** @description Answer when the operation ends, or after this long. */
        waitSeconds?: number;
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
          'application/json': components['schemas']['Operation'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  getOverview: {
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
          'application/json': components['schemas']['Overview'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  listDeletions: {
    parameters: {
      query?: {
        /** @description The most items to return. A page of large items has fewer, so only `next` tells whether more follow. */
        limit?: number;
        /** @description The value of `next` on the previous page. */
        cursor?: string;
        /** @description Whether the deletion is stuck, which means that it has attention. */
        stuck?: boolean;
        attention?: components['schemas']['AttentionReason'];
        /** @description One of Gardener's codes among the Shoot's errors. */
        errorCode?: string;
        credentialsBinding?: string;
        tenant?: string;
        requestedBy?: string;
        requestedAfter?: string;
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
          'application/json': components['schemas']['DeletionList'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  getDiagnosis: {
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
          'application/json': components['schemas']['Diagnosis'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  escalate: {
    parameters: {
      query?: never;
      header?: {
        /** @description For 24 hours, the same key and request give the first answer again. The same key with another request gets 422. */
        'Idempotency-Key'?: string;
      };
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['Escalation'];
        'application/yaml': components['schemas']['Escalation'];
      };
    };
    responses: {
      /** @description Accepted */
      202: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Cluster'];
        };
      };
      /** @description `force_not_allowed` (with the failed `check`), `invalid_state`, `not_restorable`, `too_late` */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDetails'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  escalateMany: {
    parameters: {
      query?: never;
      header?: {
        /** @description For 24 hours, the same key and request give the first answer again. The same key with another request gets 422. */
        'Idempotency-Key'?: string;
      };
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['BulkEscalation'];
        'application/yaml': components['schemas']['BulkEscalation'];
      };
    };
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['BulkEscalationResult'];
        };
      };
      /** @description `count_mismatch` */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDetails'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  listLeaks: {
    parameters: {
      query?: {
        /** @description The most items to return. A page of large items has fewer, so only `next` tells whether more follow. */
        limit?: number;
        /** @description The value of `next` on the previous page. */
        cursor?: string;
        /** @description Without this filter, the list has both open and resolved reports. */
        resolved?: boolean;
        tenant?: string;
        /** @description A cluster has at most one report. */
        clusterId?: string;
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
          'application/json': components['schemas']['LeakList'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  getLeak: {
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
          'application/json': components['schemas']['Leak'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  checkLeak: {
    parameters: {
      query?: never;
      header?: {
        /** @description For 24 hours, the same key and request give the first answer again. The same key with another request gets 422. */
        'Idempotency-Key'?: string;
      };
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Accepted */
      202: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Leak'];
        };
      };
      /** @description `no_cloud_account` */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDetails'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  getTeardownScript: {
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
          'text/plain': string;
        };
      };
      /** @description `has_successor`, `no_cloud_account` or `not_checked` */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDetails'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  clearTeardown: {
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
      /** @description No Content */
      204: {
        headers: {
          [name: string]: unknown;
        };
        content?: never;
      };
      /** @description `has_successor` */
      409: {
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
  resolveLeak: {
    parameters: {
      query?: never;
      header?: {
        /** @description For 24 hours, the same key and request give the first answer again. The same key with another request gets 422. */
        'Idempotency-Key'?: string;
      };
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: {
      content: {
        'application/json': components['schemas']['OptionalReason'];
        'application/yaml': components['schemas']['OptionalReason'];
      };
    };
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['ResolvedLeak'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  listCloudAccounts: {
    parameters: {
      query?: {
        /** @description The most items to return. A page of large items has fewer, so only `next` tells whether more follow. */
        limit?: number;
        /** @description The value of `next` on the previous page. */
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
          'application/json': components['schemas']['CloudAccountList'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  getCloudAccount: {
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
          'application/json': components['schemas']['CloudAccount'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  putCloudAccount: {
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
        'application/json': components['schemas']['CloudAccountInput'];
        'application/yaml': components['schemas']['CloudAccountInput'];
      };
    };
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['CloudAccount'];
        };
      };
      /** @description `binding_taken` */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDetails'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  deleteCloudAccount: {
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
          'application/json': components['schemas']['CloudAccount'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  listRollouts: {
    parameters: {
      query?: {
        /** @description The most items to return. A page of large items has fewer, so only `next` tells whether more follow. */
        limit?: number;
        /** @description The value of `next` on the previous page. */
        cursor?: string;
        /** @description Any of these. */
        status?: ('running' | 'paused' | 'halted' | 'done' | 'cancelled')[];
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
          'application/json': components['schemas']['RolloutList'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  startRollout: {
    parameters: {
      query?: {
        /** @description The most items to return. A page of large items has fewer, so only `next` tells whether more follow. */
        limit?: number;
        /** @description The value of `next` on the previous page. */
        cursor?: string;
      };
      header?: {
        /** @description For 24 hours, the same key and request give the first answer again. The same key with another request gets 422. */
        'Idempotency-Key'?: string;
      };
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['RolloutRequest'];
        'application/yaml': components['schemas']['RolloutRequest'];
      };
    };
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['RolloutPreview'];
        };
      };
      /** @description Created */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Rollout'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  getRollout: {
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
          'application/json': components['schemas']['Rollout'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  listRolloutClusters: {
    parameters: {
      query?: {
        /** @description The most items to return. A page of large items has fewer, so only `next` tells whether more follow. */
        limit?: number;
        /** @description The value of `next` on the previous page. */
        cursor?: string;
        /** @description Any of these. */
        status?: ('waiting' | 'running' | 'succeeded' | 'failed' | 'skipped')[];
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
          'application/json': components['schemas']['RolloutClusterList'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  pauseRollout: {
    parameters: {
      query?: never;
      header?: {
        /** @description For 24 hours, the same key and request give the first answer again. The same key with another request gets 422. */
        'Idempotency-Key'?: string;
      };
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
          'application/json': components['schemas']['Rollout'];
        };
      };
      /** @description `invalid_state`: it has ended */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDetails'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  resumeRollout: {
    parameters: {
      query?: never;
      header?: {
        /** @description For 24 hours, the same key and request give the first answer again. The same key with another request gets 422. */
        'Idempotency-Key'?: string;
      };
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
          'application/json': components['schemas']['Rollout'];
        };
      };
      /** @description `invalid_state`: it has ended */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDetails'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  cancelRollout: {
    parameters: {
      query?: never;
      header?: {
        /** @description For 24 hours, the same key and request give the first answer again. The same key with another request gets 422. */
        'Idempotency-Key'?: string;
      };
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
          'application/json': components['schemas']['Rollout'];
        };
      };
      /** @description `invalid_state`: it has ended */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDetails'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  listPauses: {
    parameters: {
      query?: {
        /** @description The most items to return. A page of large items has fewer, so only `next` tells whether more follow. */
        limit?: number;
        /** @description The value of `next` on the previous page. */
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
          'application/json': components['schemas']['PauseList'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  startPause: {
    parameters: {
      query?: never;
      header?: {
        /** @description For 24 hours, the same key and request give the first answer again. The same key with another request gets 422. */
        'Idempotency-Key'?: string;
      };
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['PauseInput'];
        'application/yaml': components['schemas']['PauseInput'];
      };
    };
    responses: {
      /** @description Created */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['StartedPause'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  liftPause: {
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
          'application/json': components['schemas']['Pause'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  listUsablePlans: {
    parameters: {
      query?: {
        /** @description The most items to return. A page of large items has fewer, so only `next` tells whether more follow. */
        limit?: number;
        /** @description The value of `next` on the previous page. */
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
          'application/json': components['schemas']['PlanList'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  getPlanSchema: {
    parameters: {
      query?: {
        /** @description Where the cluster would be. The default is the tenant's first namespace. */
        namespace?: string;
        /** @description Whose cluster it would be. The default is the caller's tenant. */
        tenant?: string;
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
          'application/json': components['schemas']['PlanSchema'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  listPlans: {
    parameters: {
      query?: {
        /** @description The most items to return. A page of large items has fewer, so only `next` tells whether more follow. */
        limit?: number;
        /** @description The value of `next` on the previous page. */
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
          'application/json': components['schemas']['PlanList'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  getPlan: {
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
          'application/json': components['schemas']['Plan'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  putPlan: {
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
        'application/json': components['schemas']['PlanInput'];
        'application/yaml': components['schemas']['PlanInput'];
      };
    };
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Plan'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  deletePlan: {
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
          'application/json': components['schemas']['Plan'];
        };
      };
      /** @description `in_use` */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDetails'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  listPolicies: {
    parameters: {
      query?: {
        /** @description The most items to return. A page of large items has fewer, so only `next` tells whether more follow. */
        limit?: number;
        /** @description The value of `next` on the previous page. */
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
          'application/json': components['schemas']['PolicyList'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  getPolicy: {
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
          'application/json': components['schemas']['Policy'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  putPolicy: {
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
        'application/json': components['schemas']['PolicyInput'];
        'application/yaml': components['schemas']['PolicyInput'];
      };
    };
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Policy'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  deletePolicy: {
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
          'application/json': components['schemas']['Policy'];
        };
      };
      /** @description `in_use` */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDetails'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  listTenants: {
    parameters: {
      query?: {
        /** @description The most items to return. A page of large items has fewer, so only `next` tells whether more follow. */
        limit?: number;
        /** @description The value of `next` on the previous page. */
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
          'application/json': components['schemas']['TenantList'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  getTenant: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        /** @description The tenant: a team or customer whose clusters are kept apart from the others. */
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
          'application/json': components['schemas']['Tenant'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  putTenant: {
    parameters: {
      query?: {
        /** @description Check the request and show its result, but store nothing. */
        dryRun?: boolean;
      };
      header?: never;
      path: {
        /** @description The tenant: a team or customer whose clusters are kept apart from the others. */
        name: string;
      };
      cookie?: never;
    };
    requestBody?: {
      content: {
        'application/json': components['schemas']['TenantInput'];
        'application/yaml': components['schemas']['TenantInput'];
      };
    };
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Tenant'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  deleteTenant: {
    parameters: {
      query?: never;
      header?: never;
      path: {
        /** @description The tenant: a team or customer whose clusters are kept apart from the others. */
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
          'application/json': components['schemas']['Tenant'];
        };
      };
      /** @description `in_use` */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDetails'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  eraseTenant: {
    parameters: {
      query?: never;
      header?: {
        /** @description For 24 hours, the same key and request give the first answer again. The same key with another request gets 422. */
        'Idempotency-Key'?: string;
      };
      path: {
        /** @description The tenant: a team or customer whose clusters are kept apart from the others. */
        name: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['EraseRequest'];
        'application/yaml': components['schemas']['EraseRequest'];
      };
    };
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Erasure'];
        };
      };
      /** @description `in_use`: one of its clusters is live, or has an open leak */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDetails'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  listUnmanaged: {
    parameters: {
      query?: {
        /** @description The most items to return. A page of large items has fewer, so only `next` tells whether more follow. */
        limit?: number;
        /** @description The value of `next` on the previous page. */
        cursor?: string;
        namespace?: string;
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
          'application/json': components['schemas']['UnmanagedList'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  adopt: {
    parameters: {
      query?: never;
      header?: {
        /** @description For 24 hours, the same key and request give the first answer again. The same key with another request gets 422. */
        'Idempotency-Key'?: string;
      };
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['Adoption'];
        'application/yaml': components['schemas']['Adoption'];
      };
    };
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['AdoptionResult'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  releaseCluster: {
    parameters: {
      query?: never;
      header?: {
        /** @description For 24 hours, the same key and request give the first answer again. The same key with another request gets 422. */
        'Idempotency-Key'?: string;
      };
      path: {
        id: string;
      };
      cookie?: never;
    };
    requestBody?: {
      content: {
        'application/json': components['schemas']['OptionalReason'];
        'application/yaml': components['schemas']['OptionalReason'];
      };
    };
    responses: {
      /** @description Accepted */
      202: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['Cluster'];
        };
      };
      /** @description `invalid_state`, `too_late` */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDetails'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  listAudit: {
    parameters: {
      query?: {
        /** @description The most items to return. A page of large items has fewer, so only `next` tells whether more follow. */
        limit?: number;
        /** @description The value of `next` on the previous page. */
        cursor?: string;
        /** @description Entries from this time on. */
        since?: string;
        /** @description Entries before this time. */
        until?: string;
        actor?: string;
        kind?:
          | 'policy'
          | 'plan'
          | 'tenant'
          | 'token'
          | 'pause'
          | 'cleaner'
          | 'webhook'
          | 'cloudAccount'
          | 'rollout'
          | 'cluster';
        name?: string;
        /** @description The tenant: a team or customer whose clusters are kept apart from the others. */
        tenant?: string;
        clusterId?: string;
        /** @description `-at` puts the newest first. */
        sort?: 'at' | '-at';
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
          'application/json': components['schemas']['AuditList'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  getSignInMethods: {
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
          'application/json': components['schemas']['SignInMethods'];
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
  startSignIn: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['SignInStart'];
        'application/yaml': components['schemas']['SignInStart'];
      };
    };
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['StartedSignIn'];
        };
      };
      /** @description `sign_in_failed` */
      401: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDetails'];
        };
      };
      /** @description `sign_in_not_configured` */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDetails'];
        };
      };
      /** @description `issuer_unavailable` */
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
  finishSignIn: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['SignInFinish'];
        'application/yaml': components['schemas']['SignInFinish'];
      };
    };
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['SignIn'];
        };
      };
      /** @description `sign_in_failed` */
      401: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDetails'];
        };
      };
      /** @description `sign_in_not_configured` */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDetails'];
        };
      };
      /** @description `issuer_unavailable` */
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
  renewSignIn: {
    parameters: {
      query?: never;
      header?: never;
      path?: never;
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['SignInRenewal'];
        'application/yaml': components['schemas']['SignInRenewal'];
      };
    };
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['SignIn'];
        };
      };
      /** @description `sign_in_failed` */
      401: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDetails'];
        };
      };
      /** @description `sign_in_not_configured` */
      409: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/problem+json': components['schemas']['ProblemDetails'];
        };
      };
      /** @description `issuer_unavailable` */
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
  listTokens: {
    parameters: {
      query?: {
        /** @description The most items to return. A page of large items has fewer, so only `next` tells whether more follow. */
        limit?: number;
        /** @description The value of `next` on the previous page. */
        cursor?: string;
        /** @description Also show revoked tokens, which stay on record. */
        includeRevoked?: boolean;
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
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
      query?: {
        /** @description Also show revoked tokens, which stay on record. */
        includeRevoked?: boolean;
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
          'application/json': components['schemas']['Token'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
        /** @description The most items to return. A page of large items has fewer, so only `next` tells whether more follow. */
        limit?: number;
        /** @description The value of `next` on the previous page. */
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
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
        /** @description The most items to return. A page of large items has fewer, so only `next` tells whether more follow. */
        limit?: number;
        /** @description The value of `next` on the previous page. */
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
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
        /** @description For 24 hours, the same key and request give the first answer again. The same key with another request gets 422. */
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
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
        /** @description The most items to return. A page of large items has fewer, so only `next` tells whether more follow. */
        limit?: number;
        /** @description The value of `next` on the previous page. */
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
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  testWebhook: {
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
          'application/json': components['schemas']['WebhookTest'];
        };
      };
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
        /** @description The most items to return. A page of large items has fewer, so only `next` tells whether more follow. */
        limit?: number;
        /** @description The value of `next` on the previous page. */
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
      /** @description The request was refused or has failed. It is unreadable (400), has no valid token (401), needs another role (403), names nothing that exists (404), is over 1 MiB (413), is invalid (422), is past a limit (429), or should be sent again later (503). */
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
  getBrokerCatalog: {
    parameters: {
      query?: {
        service_id?: string;
        plan_id?: string;
      };
      header: {
        'X-Broker-API-Version': string;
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
          'application/json': components['schemas']['BrokerCatalog'];
        };
      };
      /** @description A refusal, as the Open Service Broker API defines it. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            error?: string;
            description?: string;
          };
        };
      };
    };
  };
  fetchInstance: {
    parameters: {
      query?: {
        service_id?: string;
        plan_id?: string;
      };
      header: {
        'X-Broker-API-Version': string;
      };
      path: {
        instance_id: string;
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
          'application/json': components['schemas']['BrokerInstance'];
        };
      };
      /** @description A refusal, as the Open Service Broker API defines it. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            error?: string;
            description?: string;
          };
        };
      };
    };
  };
  provisionInstance: {
    parameters: {
      query?: {
        /** @description It must be true. */
        accepts_incomplete?: string;
      };
      header: {
        'X-Broker-API-Version': string;
      };
      path: {
        instance_id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['BrokerProvisionRequest'];
      };
    };
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['BrokerAnswer'];
        };
      };
      /** @description Accepted */
      202: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['BrokerAnswer'];
        };
      };
      /** @description A refusal, as the Open Service Broker API defines it. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            error?: string;
            description?: string;
          };
        };
      };
    };
  };
  deprovisionInstance: {
    parameters: {
      query: {
        service_id: string;
        plan_id: string;
        /** @description It must be true. */
        accepts_incomplete?: string;
      };
      header: {
        'X-Broker-API-Version': string;
      };
      path: {
        instance_id: string;
      };
      cookie?: never;
    };
    requestBody?: never;
    responses: {
      /** @description Accepted */
      202: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['BrokerAnswer'];
        };
      };
      /** @description A refusal, as the Open Service Broker API defines it. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            error?: string;
            description?: string;
          };
        };
      };
    };
  };
  updateInstance: {
    parameters: {
      query?: {
        /** @description It must be true. */
        accepts_incomplete?: string;
      };
      header: {
        'X-Broker-API-Version': string;
      };
      path: {
        instance_id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['BrokerUpdateRequest'];
      };
    };
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['BrokerAnswer'];
        };
      };
      /** @description Accepted */
      202: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['BrokerAnswer'];
        };
      };
      /** @description A refusal, as the Open Service Broker API defines it. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            error?: string;
            description?: string;
          };
        };
      };
    };
  };
  getLastOperation: {
    parameters: {
      query?: {
        service_id?: string;
        plan_id?: string;
        operation?: string;
      };
      header: {
        'X-Broker-API-Version': string;
      };
      path: {
        instance_id: string;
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
          'application/json': components['schemas']['BrokerOperation'];
        };
      };
      /** @description A refusal, as the Open Service Broker API defines it. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            error?: string;
            description?: string;
          };
        };
      };
    };
  };
  bindInstance: {
    parameters: {
      query?: {
        service_id?: string;
        plan_id?: string;
      };
      header: {
        'X-Broker-API-Version': string;
      };
      path: {
        instance_id: string;
        binding_id: string;
      };
      cookie?: never;
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['BrokerBindRequest'];
      };
    };
    responses: {
      /** @description OK */
      200: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['BrokerBinding'];
        };
      };
      /** @description Created */
      201: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': components['schemas']['BrokerBinding'];
        };
      };
      /** @description A refusal, as the Open Service Broker API defines it. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            error?: string;
            description?: string;
          };
        };
      };
    };
  };
  unbindInstance: {
    parameters: {
      query: {
        service_id: string;
        plan_id: string;
      };
      header: {
        'X-Broker-API-Version': string;
      };
      path: {
        instance_id: string;
        binding_id: string;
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
          'application/json': components['schemas']['BrokerAnswer'];
        };
      };
      /** @description A refusal, as the Open Service Broker API defines it. */
      default: {
        headers: {
          [name: string]: unknown;
        };
        content: {
          'application/json': {
            error?: string;
            description?: string;
          };
        };
      };
    };
  };
}
