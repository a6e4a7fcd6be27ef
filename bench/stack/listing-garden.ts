import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import type { ServerResponse } from 'node:http';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadCertificate } from '../../apps/devstack/src/garden/kube/certificate.js';
import { range } from '../clients/pacing.js';

export interface Contents {
  namespace: object;
  size: number;
  /** The JSON of one Shoot. */
  shoot: (index: number) => string;
  resourceVersion: string;
}

/** A stand-in for a garden that is too large to run. It lists and watches Shoots, and refuses and counts all else. */
export async function startListingGarden({ namespace, size, shoot, resourceVersion }: Contents) {
  const dir = await mkdtemp(join(tmpdir(), 'shootkeeper-bench-listing-'));
  const certificate = await loadCertificate(dir);
  const requests = { namespace: 0, list: 0, watch: 0, cloudProfile: 0, other: 0 };
  let watch: ServerResponse | undefined;

  const server = createServer(certificate, (request, response) => {
    const { pathname, searchParams: query } = new URL(request.url!, 'https://localhost');
    const isShoots = request.method === 'GET' && pathname.endsWith('/shoots');
    if (isShoots && query.has('watch')) {
      requests.watch++;
      (watch = response).flushHeaders();
      const end = () => {
        if (watch === response) watch = undefined;
        response.end();
      };
      setTimeout(end, Number(query.get('timeoutSeconds')) * 1000).unref();
    } else if (isShoots) {
      requests.list++;
      const start = Number(query.get('continue'));
      const end = Math.min(start + Number(query.get('limit')), size);
      const metadata = JSON.stringify({ resourceVersion, continue: end < size ? `${end}` : '' });
      response.end(
        `{"metadata":${metadata},"items":[${range(end - start)
          .map((i) => shoot(start + i))
          .join()}]}`,
      );
    } else if (/^\/api\/v1\/namespaces\/[^/]+$/.test(pathname)) {
      requests.namespace++;
      response.end(JSON.stringify(namespace));
    } else {
      requests[pathname.includes('/cloudprofiles/') ? 'cloudProfile' : 'other']++;
      response.writeHead(503).end();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const cluster = {
    server: `https://127.0.0.1:${(server.address() as AddressInfo).port}`,
    'certificate-authority-data': btoa(certificate.cert),
  };
  const kubeconfig = {
    'current-context': 'bench',
    contexts: [{ name: 'bench', context: { cluster: 'bench', user: 'bench' } }],
    clusters: [{ name: 'bench', cluster }],
    users: [{ name: 'bench', user: { token: 'unused' } }],
  };
  const kubeconfigPath = join(dir, 'kubeconfig');
  await writeFile(kubeconfigPath, JSON.stringify(kubeconfig));

  return {
    kubeconfigPath,
    requests,
    /** Sends a MODIFIED event as fast as the watcher reads. Gives false if nobody is watching just now. */
    async modify(json: string) {
      if (!watch) return false;
      const open = watch;
      await new Promise((resolve) => open.write(`{"type":"MODIFIED","object":${json}}\n`, resolve));
      return true;
    },
    async stop() {
      server.close().closeAllConnections();
      await rm(dir, { recursive: true });
    },
  };
}
