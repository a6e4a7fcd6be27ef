import { X509Certificate } from 'node:crypto';
import { createSecureContext } from 'node:tls';
import { parseDocuments } from '@app/contract/documents';
import { isObject, type Json, type JsonObject } from '@app/lifecycle';
import { isLoopback } from '@app/proxy';
import { KubeConfig, loadYaml, type Cluster, type User } from '@kubernetes/client-node';
import { objectAt, objectsAt, textAt, textsAt, valueAt } from '../json-path.js';

/** Says what is wrong with a kubeconfig or its credentials, without quoting either. */
export class KubeconfigError extends Error {
  override readonly name = 'KubeconfigError';
}

/** Words for a failure to parse a kubeconfig that are safe to show. */
export function problemOf(error: unknown): string {
  return error instanceof KubeconfigError ? error.message : 'one of its fields has the wrong type';
}

/** One context of a kubeconfig, with the files that it names read in. */
export interface KubeContext {
  cluster: Cluster;
  user: User;
  namespace?: string;
  /** The two fields that KubeConfig does not read: `as-groups`, and the cluster's extension for an exec plugin. */
  impersonateGroups: string[];
  pluginConfig?: Json;
}

type ReadFile = (path: string) => Buffer;

const INLINE_FIELDS = {
  cluster: ['server', 'certificate-authority-data', 'tls-server-name', 'insecure-skip-tls-verify', 'extensions'],
  user: ['token', 'client-certificate-data', 'client-key-data', 'extensions'],
};

/**
 * For a kubeconfig that Gardener issued, which must not make us run a program or read a file. Gives the current context
 * and then the `-internal` one: hibernation removes the external DNS record, and a deletion restores only the internal.
 */
export function parseIssuedKubeconfig(text: string): { current: KubeContext; internal?: KubeContext } {
  // A program wrote it, so the library's own reader will do. It is faster than the one for people's files.
  const document = orFail('it is not valid YAML', () => loadYaml<JsonObject>(text));
  for (const [part, allowed] of Object.entries(INLINE_FIELDS)) {
    const fields = objectsAt(document, `${part}s`).flatMap((entry) => Object.keys(objectAt(entry, part) ?? {}));
    const other = fields.find((field) => !allowed.includes(field));
    if (other !== undefined) throw notInline(`the ${part} field ${JSON.stringify(other.slice(0, 40))}`);
  }
  const config = load(document);
  const internal = config.contexts.find(({ name }) => name.endsWith('-internal') && name !== config.currentContext);
  const noFiles = (): never => {
    throw notInline('a file');
  };
  return {
    current: kubeContextOf(config, config.currentContext, document, noFiles),
    internal: internal && kubeContextOf(config, internal.name, document, noFiles),
  };
}

/** Gives the current context, and refuses credentials that could not be sent. */
export function parseKubeconfig(bytes: Buffer, readFile: ReadFile): KubeContext {
  const document = readDocument(bytes);
  const config = load(document);
  const kubeContext = kubeContextOf(config, config.currentContext, document, readFile);
  const { cluster, user } = kubeContext;
  const [ca, cert, key] = [cluster.caData, user.certData, user.keyData].map(
    (data) => data && Buffer.from(data, 'base64'),
  );
  if (ca !== undefined) orFail('its certificate authority is not a PEM certificate', () => new X509Certificate(ca));
  if (user.exec && !textAt(user.exec as Json, 'command')) throw new KubeconfigError('its exec plugin has no command');
  // Plain HTTP is `kubectl proxy` or the like, which brings its own credentials.
  if (!user.exec && cluster.server.startsWith('https:')) checkCredential({ token: user.token, cert, key }, 'its user');
  return kubeContext;
}

function notInline(what: string): KubeconfigError {
  return new KubeconfigError(`it uses ${what}, but only inline credentials are accepted`);
}

function readDocument(input: Buffer): JsonObject {
  let document: Json | undefined;
  try {
    [document] = parseDocuments(input);
  } catch (error) {
    // The YAML parser's own words, in brackets, may quote a credential.
    throw new KubeconfigError((error as Error).message.replace(/(?<=not valid YAML) \((?!Tabs ).*/s, ''));
  }
  if (!isObject(document)) throw new KubeconfigError('it is empty, or not a kubeconfig');
  return document;
}

function load(document: JsonObject): KubeConfig {
  const config = new KubeConfig();
  // KubeConfig would open every user's `token-file` at once, and from the wrong folder.
  const text = JSON.stringify(document, (key, value: Json) => (key === 'token-file' ? undefined : value));
  orFail('one of its clusters, users or contexts is incomplete', () => config.loadFromString(text));
  return config;
}

function kubeContextOf(config: KubeConfig, contextName: string, document: JsonObject, readFile: ReadFile): KubeContext {
  const context = config.getContextObject(contextName);
  if (!context) throw new KubeconfigError('its current-context is not set, or names no context');
  const cluster = config.getCluster(context.cluster);
  if (!cluster) throw new KubeconfigError('the cluster of its current context is missing');
  checkServer(cluster);
  const user = config.getUser(context.user) ?? { name: context.user };

  const named = (entries: JsonObject[], name: string): Json | undefined => entries.find((one) => one.name === name);
  const userFields = objectAt(named(objectsAt(document, 'users'), user.name), 'user');
  const extensions = objectsAt(named(objectsAt(document, 'clusters'), cluster.name), 'cluster', 'extensions');
  const inline = (data?: string, file?: string): string | undefined =>
    data || (file ? readFile(file).toString('base64') : undefined);
  const tokenFile = textAt(userFields, 'tokenFile') ?? textAt(userFields, 'token-file');
  const credentials = user.exec
    ? { exec: user.exec as Json }
    : {
        token: (tokenFile ? readFile(tokenFile).toString() : user.token)?.trim(),
        certData: inline(user.certData, user.certFile),
        keyData: inline(user.keyData, user.keyFile),
      };
  return {
    cluster: { ...cluster, caData: inline(cluster.caData, cluster.caFile), caFile: undefined },
    user: { name: user.name, impersonateUser: user.impersonateUser || undefined, ...credentials },
    namespace: context.namespace,
    impersonateGroups: user.impersonateUser ? textsAt(userFields, 'as-groups') : [],
    pluginConfig: valueAt(named(extensions, 'client.authentication.k8s.io/exec'), 'extension'),
  };
}

function checkServer({ server, proxyUrl }: Cluster): void {
  const url = URL.parse(server);
  if (!url || !(url.protocol === 'https:' || (url.protocol === 'http:' && isLoopback(url)))) {
    throw new KubeconfigError('its server must be an https:// URL (http:// only on this machine)');
  }
  if (proxyUrl && !['http:', 'https:'].includes(URL.parse(proxyUrl)?.protocol ?? '')) {
    throw new KubeconfigError('its proxy-url must be an http:// or https:// URL');
  }
}

export interface Credential {
  token?: string;
  cert?: string | Buffer;
  key?: string | Buffer;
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
