import { X509Certificate } from 'node:crypto';
import { isIPv4 } from 'node:net';
import { createSecureContext } from 'node:tls';
// KubeConfig's parsers without the class, which loads every generated client: 80 MB and a second in each process.
import { newClusters, newContexts } from '@kubernetes/client-node/dist/config_types.js';
import { parseDocument } from 'yaml';
import type { Json, JsonObject } from '@app/lifecycle';
import { objectAt, objectsAt, textAt, textsAt } from '../json-path.js';

/** Says what is wrong with a kubeconfig or its credentials, without quoting either. */
export class KubeconfigError extends Error {
  override readonly name = 'KubeconfigError';
}

/** Words for a failure to parse a kubeconfig that are safe to show. */
export function problemOf(error: unknown): string {
  return error instanceof KubeconfigError ? error.message : 'one of its fields has the wrong type';
}

export interface Credential {
  token?: string;
  cert?: string;
  key?: string;
}

/** The current context of a kubeconfig, with the files that it names read in. */
export interface Profile {
  server: string;
  ca?: string;
  insecure: boolean;
  serverName?: string;
  proxyUrl?: string;
  namespace?: string;
  credential: Credential;
  exec?: JsonObject;
  impersonate?: { user: string; groups: string[] };
}

const INLINE_FIELDS = {
  cluster: ['server', 'certificate-authority-data', 'tls-server-name', 'insecure-skip-tls-verify', 'extensions'],
  user: ['token', 'client-certificate-data', 'client-key-data', 'extensions'],
};

/** For a kubeconfig that came over the network, which must not make us run a program or read a file. */
export function parseInlineKubeconfig(text: string): Profile {
  const document = parseYaml(text);
  for (const [part, allowed] of Object.entries(INLINE_FIELDS)) {
    const fields = objectsAt(document, `${part}s`).flatMap((entry) => Object.keys(objectAt(entry, part) ?? {}));
    const other = fields.find((field) => !allowed.includes(field));
    if (other !== undefined) throw notInline(`the ${part} field ${JSON.stringify(other.slice(0, 40))}`);
  }
  return profileOf(document, () => {
    throw notInline('a file');
  });
}

export function parseKubeconfig(text: string, readFile: (path: string) => string): Profile {
  return profileOf(parseYaml(text), readFile);
}

export function isLoopback({ hostname }: URL): boolean {
  return hostname === 'localhost' || hostname === '[::1]' || (isIPv4(hostname) && hostname.startsWith('127.'));
}

function notInline(what: string): KubeconfigError {
  return new KubeconfigError(`it uses ${what}, but only inline credentials are accepted`);
}

function parseYaml(text: string): JsonObject {
  const parsed = parseDocument(text, { merge: true, logLevel: 'silent' });
  const fault = parsed.errors.find(({ code }) => code !== 'MULTIPLE_DOCS');
  if (fault) throw new KubeconfigError(`it is not valid YAML (line ${fault.linePos?.[0].line ?? 1})`);
  const document = orFail('its YAML aliases cannot be resolved', () => objectAt(parsed.toJS() as Json));
  if (!document) throw new KubeconfigError('it is empty, or not a kubeconfig');
  return document;
}

function profileOf(document: JsonObject, readFile: (path: string) => string): Profile {
  const { contexts, clusters } = orFail('one of its clusters or contexts is incomplete', () => ({
    contexts: newContexts(document.contexts),
    clusters: newClusters(document.clusters),
  }));
  const context = contexts.find(({ name }) => name === document['current-context']);
  if (!context) throw new KubeconfigError('its current-context is not set, or names no context');
  const cluster = clusters.find(({ name }) => name === context.cluster);
  if (!cluster) throw new KubeconfigError('the cluster of its current context is missing');
  // The library's parser for users overlooks `tokenFile`, and opens files that we could not watch for rotation.
  const user = objectAt(
    objectsAt(document, 'users').find(({ name }) => name === context.user),
    'user',
  );

  const pem = (data?: string, file?: string): string | undefined =>
    data ? Buffer.from(String(data), 'base64').toString() : file && readFile(file);
  const tokenFile = textAt(user, 'tokenFile') ?? textAt(user, 'token-file');
  const impersonated = textAt(user, 'as');
  const profile: Profile = {
    server: cluster.server,
    ca: pem(cluster.caData, cluster.caFile),
    insecure: cluster.skipTLSVerify,
    serverName: cluster.tlsServerName,
    proxyUrl: cluster.proxyUrl || undefined,
    namespace: context.namespace,
    credential: {
      token: (tokenFile ? readFile(tokenFile) : textAt(user, 'token'))?.trim(),
      cert: pem(textAt(user, 'client-certificate-data'), textAt(user, 'client-certificate')),
      key: pem(textAt(user, 'client-key-data'), textAt(user, 'client-key')),
    },
    exec: objectAt(user, 'exec'),
    impersonate: impersonated ? { user: impersonated, groups: textsAt(user, 'as-groups') } : undefined,
  };
  checkServer(profile);
  if (profile.exec && !textAt(profile.exec, 'command')) throw new KubeconfigError('its exec plugin has no command');
  // Plain HTTP is `kubectl proxy` or the like, which brings its own credentials.
  if (!profile.exec && profile.server.startsWith('https:')) checkCredential(profile.credential, 'its user');
  return profile;
}

function checkServer({ server, ca, proxyUrl }: Profile): void {
  const url = URL.parse(server);
  if (!url || !(url.protocol === 'https:' || (url.protocol === 'http:' && isLoopback(url)))) {
    throw new KubeconfigError('its server must be an https:// URL (http:// only on this machine)');
  }
  if (proxyUrl && !['http:', 'https:'].includes(URL.parse(proxyUrl)?.protocol ?? '')) {
    throw new KubeconfigError('its proxy-url must be an http:// or https:// URL');
  }
  if (ca !== undefined) orFail('its certificate authority is not a PEM certificate', () => new X509Certificate(ca));
}

export function checkCredential({ token, cert, key }: Credential, source: string): void {
  if (!token && !cert) throw new KubeconfigError(`${source} has no token, client certificate or exec plugin`);
  if (token && !/^[ -~]+$/.test(token))
    throw new KubeconfigError(`${source} has a token that is not one line of ASCII`);
  if (!cert && !key) return;
  const mismatch = `${source} has a client certificate and key that are not a pair in PEM`;
  if (!cert || !key) throw new KubeconfigError(mismatch);
  orFail(mismatch, () => {
    createSecureContext({ cert, key });
  });
}

/** Replaces a library's error, which may quote what it was given. */
function orFail<T>(problem: string, attempt: () => T): T {
  try {
    return attempt();
  } catch {
    throw new KubeconfigError(problem);
  }
}
