import { type Client, ProblemError, unwrap } from '@app/client';

export type Fields = Record<string, unknown>;

/** In the order in which they are stored: a policy names Cleaners, a plan names a policy, and a tenant names plans. */
export const KINDS = {
  cleaner: 'cleaners',
  policy: 'policies',
  plan: 'plans',
  tenant: 'tenants',
  webhook: 'webhooks',
  'cloud-account': 'cloud-accounts',
} as const;
export type Kind = keyof typeof KINDS;

/** Takes the singular or the plural, in any case, with or without a hyphen. */
export function kindCalled(word: unknown): Kind | undefined {
  const kinds = Object.keys(KINDS) as Kind[];
  const plain = (text: string): string => text.toLowerCase().replace('-', '');
  return kinds.find((kind) => typeof word === 'string' && [kind, KINDS[kind]].map(plain).includes(plain(word)));
}

/** All kinds have the same routes, so one stands for them in the client's types. The api checks the bodies. */
function routeOf(kind: Kind): '/v1/admin/policies/{name}' {
  return `/v1/admin/${KINDS[kind]}/{name}` as '/v1/admin/policies/{name}';
}

export function getResource(client: Client, kind: Kind, name: string): Promise<Fields> {
  return unwrap(client.GET(routeOf(kind), { params: { path: { name } } }));
}

export function findResource(client: Client, kind: Kind, name: string): Promise<Fields | null> {
  return getResource(client, kind, name).catch((error: unknown) => {
    if (error instanceof ProblemError && error.code === 'not_found') return null;
    throw error;
  });
}

export function putResource(
  client: Client,
  { kind, name, body }: { kind: Kind; name: string; body: Fields },
  query: { dryRun?: true } = {},
): Promise<Fields> {
  return unwrap(client.PUT(routeOf(kind), { params: { path: { name }, query }, body: body as never }));
}

export function removeResource(client: Client, kind: Kind, name: string): Promise<Fields> {
  return unwrap(client.DELETE(routeOf(kind), { params: { path: { name } } }));
}
