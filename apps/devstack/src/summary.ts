import type { DataDir } from './data-dir.js';
import { workerlessSpec, type DevGarden } from './garden/index.js';
import { SAMPLE } from './samples.js';
import type { Stack } from './stack.js';

export function stackSummary(stack: Stack, data: DataDir, hasSamples: boolean): string {
  const { url, token, databaseUrl, redisUrl, workerUrls, garden } = stack;
  const source = hasSamples ? { ...SAMPLE, parameters: { nodes: 4 } } : { spec: workerlessSpec() };
  const body = JSON.stringify({ name: 'web-1', ...source });
  const samples = hasSamples ? `It comes with the tenant ${SAMPLE.tenant} and the plan ${SAMPLE.plan}. ` : '';
  return `
shootkeeper is running, with a simulated Gardener.

  Console            ${url}/#token=${encodeURIComponent(token)}
  API                ${url}
  API reference      ${url}/docs
  Queues             ${url}/admin/queues
  Worker             ${workerUrls.join(' ')}
  Admin token        ${token}
  Garden kubeconfig  ${garden.adminKubeconfigPath}
  Database           ${databaseUrl}
  Data and logs      ${data.root}

${samples}Create a cluster, then list them all:

  export SHOOTKEEPER_URL=${url} SHOOTKEEPER_TOKEN=${token}
  curl $SHOOTKEEPER_URL/v1/clusters -H "Authorization: Bearer $SHOOTKEEPER_TOKEN" \\
    -H 'Content-Type: application/json' -d '${body}'
  curl $SHOOTKEEPER_URL/v1/clusters -H "Authorization: Bearer $SHOOTKEEPER_TOKEN"

docs/try.md goes on from here, and shows how to get the command \`shootkeeper\`. Its \`doctor\` needs the api's settings:

  DATABASE_URL=${databaseUrl} REDIS_URL=${redisUrl} \\
    KUBECONFIG="${garden.kubeconfigPath}" shootkeeper doctor

Ctrl-C stops everything. The data is kept for the next start.`;
}

export function gardenSummary(garden: DevGarden, data: DataDir): string {
  return `
The simulated Gardener is running at ${garden.url}, with the namespace ${garden.namespaces[0]}.

  Kubeconfig for shootkeeper  ${garden.kubeconfigPath}
  Kubeconfig for an admin     ${garden.adminKubeconfigPath}
  Data and logs               ${data.root}

Ctrl-C stops it. The data is kept for the next start.`;
}
