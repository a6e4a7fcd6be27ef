import { createHash, createPublicKey } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { answersOk, freePort, LOOPBACK, Program } from '../programs/index.js';
import { certificateFiles, loadCertificate } from './kube/certificate.js';
import { KubeClient, type Endpoint } from './kube/client.js';
import { installGardener } from './setup/install.js';

/** The user of the handle's token. Admission lets its writes through unseen. */
export const ROOT_USER = 'gardenlet';

export interface KubeApiServerOptions {
  /** Holds etcd's data, the certificate and both logs. */
  dataDir: string;
  /** False, the default, turns etcd's fsync off: still safe against anything but a crash of the machine. */
  durable?: boolean;
  onCrash?: (error: Error) => void;
}

/** Plain JSON, so that it can be passed to another process. */
export interface KubeApiServerHandle extends Endpoint {
  /** The private key of `ca`, which the dev garden's own servers use too. */
  key: string;
  /** For restoring objects as a backup would, with their uids. */
  etcdUrl: string;
}

export interface KubeApiServer extends KubeApiServerHandle {
  stop(): Promise<void>;
}

/** Starts etcd and kube-apiserver with Gardener's types and the CloudProfile `local`. */
export async function startKubeApiServer(options: KubeApiServerOptions): Promise<KubeApiServer> {
  const { dataDir, onCrash } = options;
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  const { cert, key } = await loadCertificate(dataDir);
  const token = createHash('sha256').update(key).digest('hex');
  const files = { ...certificateFiles(dataDir), tokens: join(dataDir, 'tokens.csv'), pub: join(dataDir, 'server.pub') };
  await writeFile(files.tokens, `${token},${ROOT_USER},${ROOT_USER},system:masters\n`, { mode: 0o600 });
  await writeFile(files.pub, createPublicKey(key).export({ type: 'spki', format: 'pem' }));

  const etcdUrl = `http://${LOOPBACK}:${await freePort()}`;
  const etcd = await etcdProgram(etcdUrl, options);
  const port = await freePort();
  const handle = { url: `https://${LOOPBACK}:${port}`, ca: cert, key, token, etcdUrl };
  const client = new KubeClient(handle);
  const apiServer = new Program({
    command: 'kube-apiserver',
    args: flags({
      'etcd-servers': etcdUrl,
      'bind-address': LOOPBACK,
      'advertise-address': LOOPBACK,
      'secure-port': port,
      'tls-cert-file': files.cert,
      'tls-private-key-file': files.key,
      'token-auth-file': files.tokens,
      'anonymous-auth': false,
      'authorization-mode': 'RBAC',
      'service-account-issuer': 'https://dev-garden.local',
      'service-account-key-file': files.pub,
      'service-account-signing-key-file': files.key,
      'service-cluster-ip-range': '10.96.0.0/16',
      'endpoint-reconciler-type': 'none',
      // These two rely on controllers that do not run here.
      'disable-admission-plugins': 'ServiceAccount,StorageObjectInUseProtection',
      'enable-priority-and-fairness': false,
      'max-requests-inflight': 0,
      'max-mutating-requests-inflight': 0,
      profiling: false,
    }),
    logFile: join(dataDir, 'kube-apiserver.log'),
    onCrash,
    ready: async () => (await client.request('GET', '/readyz')).status === 200,
    // It keeps no state, and a graceful end waits for every open watch.
    stopSignal: 'SIGKILL',
  });

  const stop = async (): Promise<void> => {
    await apiServer.stop();
    await etcd.stop();
  };
  try {
    await etcd.start();
    await apiServer.start();
    await installGardener(client);
  } catch (error) {
    await stop();
    throw error;
  } finally {
    client.close();
  }
  return { ...handle, stop };
}

async function etcdProgram(url: string, { dataDir, durable = false, onCrash }: KubeApiServerOptions): Promise<Program> {
  const peerUrl = `http://${LOOPBACK}:${await freePort()}`;
  return new Program({
    command: 'etcd',
    args: flags({
      'data-dir': join(dataDir, 'etcd'),
      'listen-client-urls': url,
      'advertise-client-urls': url,
      'listen-peer-urls': peerUrl,
      'initial-advertise-peer-urls': peerUrl,
      'initial-cluster': `default=${peerUrl}`,
      'quota-backend-bytes': 8 * 1024 ** 3,
      // It holds this many writes in memory; the default is 100,000.
      'snapshot-count': 5_000,
      'unsafe-no-fsync': !durable,
      logger: 'zap',
      'log-level': 'error',
    }),
    logFile: join(dataDir, 'etcd.log'),
    onCrash,
    ready: () => answersOk(`${url}/health`),
  });
}

function flags(settings: Record<string, string | number | boolean>): string[] {
  return Object.entries(settings).map(([name, value]) => `--${name}=${value}`);
}
