import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import { createServer as createHttpServer } from 'node:http';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { parse, stringify } from 'yaml';
import { certificateFiles, loadCertificate } from '../../apps/devstack/src/garden/kube/certificate.js';
import { freePort } from '../../apps/devstack/src/programs/index.js';
import { Program } from '../../apps/devstack/src/programs/program.js';
import { ApiClient, bodyOf } from '../support/api-client.js';
import { eventually, scratchDir, startSystem, type System } from '../support/index.js';

/** No proxy is used for a loopback address. This one is not loopback by that rule, yet it reaches only this machine. */
const HOST = '0.0.0.0';

let system: System;
let proxy: Program;
let settings: NodeJS.ProcessEnv;
let proxyLog: string;
let ports: { garden: number; issuer: number; secure: number; plain: number };
let token: string;
const delivered: string[] = [];
const cleanups: (() => unknown)[] = [];

async function listen(server: ReturnType<typeof createHttpServer | typeof createServer>) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  cleanups.push(() => server.close().closeAllConnections());
  return (server.address() as AddressInfo).port;
}

const receiver =
  (name: string): RequestListener =>
  async (request, response) => {
    delivered.push(`${name} ${JSON.parse(await text(request)).data.clusterId}`);
    response.end();
  };

async function startIssuer(certificate: object) {
  const { privateKey, publicKey } = await generateKeyPair('ES256');
  const keys = [await exportJWK(publicKey)];
  const port = await listen(
    createServer(certificate, (request, response) =>
      response
        .writeHead(200, { 'content-type': 'application/json' })
        .end(JSON.stringify(request.url === '/keys' ? { keys } : { issuer, jwks_uri: `${issuer}/keys` })),
    ),
  );
  const issuer: string = `https://${HOST}:${port}`;
  const claims = new SignJWT({ iss: issuer, aud: 'shootkeeper', sub: 'someone', role: 'admin' }).setExpirationTime(
    '1h',
  );
  return { port, issuer, token: await claims.setProtectedHeader({ alg: 'ES256' }).sign(privateKey) };
}

beforeAll(async () => {
  const dir = await scratchDir();
  const certificate = await loadCertificate(dir, HOST);
  const proxyPort = await freePort();
  proxyLog = join(dir, 'proxy.log');
  const lines = [`Port ${proxyPort}`, 'Listen 127.0.0.1', 'Timeout 600', 'LogLevel Info', 'BasicAuth me secret-word'];
  writeFileSync(join(dir, 'proxy.conf'), [...lines, `LogFile "${proxyLog}"`, ''].join('\n'));
  writeFileSync(proxyLog, '');
  proxy = new Program({
    ...{ name: 'tinyproxy', command: 'tinyproxy', args: ['-d', '-c', join(dir, 'proxy.conf')] },
    ready: async () => readFileSync(proxyLog, 'utf8').includes('Accepting connections'),
  });
  await proxy.start();

  system = await startSystem({ apis: 0, workers: 0, progressWrites: 0 });
  system.secrets["the proxy's password"] = 'secret-word';
  const kubeconfig = parse(readFileSync(system.gardenUser.kubeconfigPath, 'utf8'));
  const { cluster } = kubeconfig.clusters[0];
  const garden = Number(new URL(cluster.server).port);
  Object.assign(cluster, { server: cluster.server.replace('127.0.0.1', HOST), 'tls-server-name': 'localhost' });
  writeFileSync(join(dir, 'kubeconfig'), stringify(kubeconfig));

  const issuer = await startIssuer(certificate);
  token = issuer.token;
  const secure = await listen(createServer(certificate, receiver('secure')));
  ports = { garden, issuer: issuer.port, secure, plain: await listen(createHttpServer(receiver('plain'))) };
  const url = `http://me:secret-word@127.0.0.1:${proxyPort}`;
  settings = {
    ...{ HTTPS_PROXY: url, HTTP_PROXY: url, KUBECONFIG: join(dir, 'kubeconfig') },
    ...{ SHOOTKEEPER_OIDC_ISSUER: issuer.issuer, SHOOTKEEPER_OIDC_AUDIENCE: 'shootkeeper' },
    NODE_EXTRA_CA_CERTS: certificateFiles(dir).cert,
  };
});

afterAll(async () => {
  try {
    await system?.stop();
  } finally {
    await proxy?.kill();
    for (const cleanup of cleanups) cleanup();
  }
});

/** Signs in by OIDC, creates a cluster and awaits its webhooks. Gives the names of the servers that the proxy was asked for. */
async function proxiedWith(NO_PROXY: string) {
  await Promise.all(system.services.map((service) => service.stop()));
  const start = readFileSync(proxyLog, 'utf8').length;
  const [api] = await Promise.all([
    system.addApi({ ...settings, NO_PROXY }),
    system.addWorker({ ...settings, NO_PROXY }),
  ]);
  const person = new ApiClient(api.url, token);
  for (const [name, scheme] of [
    ['secure', 'https'],
    ['plain', 'http'],
  ] as const) {
    const webhook = { url: `${scheme}://${HOST}:${ports[name]}/`, secret: `whsec_${btoa('s'.repeat(32))}` };
    bodyOf(await person.put(`/v1/admin/webhooks/${name}`, webhook), 200);
  }
  const { id } = await system.createReadyCluster();
  await eventually(() => delivered.includes(`secure ${id}`) && delivered.includes(`plain ${id}`));
  bodyOf(await person.get(`/v1/clusters/${id}`), 200);
  const log = readFileSync(proxyLog, 'utf8').slice(start);
  return Object.entries(ports).flatMap(([name, port]) => (log.includes(`${HOST}:${port}`) ? name : []));
}

it('reaches the garden, the OIDC issuer and webhook receivers through a proxy that wants a password', async () => {
  expect(await proxiedWith('example.com, 192.0.2.0/24')).toEqual(['garden', 'issuer', 'secure', 'plain']);
});

it('reaches all of them directly when NO_PROXY holds their network', async () => {
  expect(await proxiedWith(`example.com, ${HOST}/8`)).toEqual([]);
});
