/** The cluster in each path belongs to the tenant "own". Those who may change it come last. */
export const CALLERS = {
  nobody: null,
  otherViewer: { role: 'viewer', tenant: 'other' },
  otherProvisioner: { role: 'provisioner', tenant: 'other' },
  viewer: { role: 'viewer', tenant: 'own' },
  fleetViewer: { role: 'viewer' },
  operator: { role: 'operator' },
  provisioner: { role: 'provisioner', tenant: 'own' },
  admin: { role: 'admin' },
};

/** `ok` is any answer of the route's own, a 409 or 422 included. */
export const ok = 'ok';
/** What each caller gets, in the order above. */
export type Outcomes = (number | typeof ok)[];

export interface Rule {
  outcomes: Outcomes;
  body?: unknown;
  headers?: Record<string, string>;
  /**
   * Values for the path's parameters. Otherwise a cluster's or operation's `{id}` is one of the tenant "own",
   * `{name}` is "absent", and the rest are unknown ids. The plan "small" exists.
   */
  params?: Record<string, string>;
}

/** The default export of each file in `rules/`. A key is a method and a path, as the OpenAPI document has them. */
export type Rules = Record<string, Outcomes | Rule>;

export const OPEN: Outcomes = [ok, ok, ok, ok, ok, ok, ok, ok];
export const ANY_TOKEN: Outcomes = [401, ok, ok, ok, ok, ok, ok, ok];
export const READS_A_CLUSTER: Outcomes = [401, 404, 404, ok, ok, ok, ok, ok];
export const CREATES: Outcomes = [401, 403, 403, 403, 403, 403, ok, ok];
export const CHANGES_A_CLUSTER: Outcomes = [401, 403, 404, 403, 403, 403, ok, ok];
export const READS_THE_FLEET: Outcomes = [401, 403, 403, 403, ok, ok, 403, ok];
export const OPERATOR: Outcomes = [401, 403, 403, 403, 403, ok, 403, ok];
export const ADMIN: Outcomes = [401, 403, 403, 403, 403, 403, 403, ok];

/** For the id or name of something that does not exist. */
export const notFound = (outcomes: Outcomes): Outcomes => outcomes.map((outcome) => (outcome === ok ? 404 : outcome));

/** The four routes of configuration that is stored under a name. */
export const named = (kind: string): Rules => ({
  [`GET /v1/admin/${kind}`]: OPERATOR,
  [`PUT /v1/admin/${kind}/{name}`]: { outcomes: ADMIN, body: { unknown: true } },
  [`GET /v1/admin/${kind}/{name}`]: notFound(OPERATOR),
  [`DELETE /v1/admin/${kind}/{name}`]: notFound(ADMIN),
});
