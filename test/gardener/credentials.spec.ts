import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect as dial } from 'node:net';
import { join } from 'node:path';
import type { TLSSocket } from 'node:tls';
import { inspect } from 'node:util';
import { Garden, KubeconfigError } from '@app/gardener';
import { eventually, untilPasses } from '../support/index.js';
import { clientKeys, otherKeys, serverKeys } from './certificates.js';
import {
  answerWithShoot,
  base64,
  connect,
  errorOf,
  gardenAnswering,
  kubeconfigFor,
  listen,
  ref,
  reply,
  serve,
  TOKEN,
  type Seen,
} from './loopback.js';

const whoSent = ({ request }: Seen) =>
  request.headers.authorization ?? ((request.socket as TLSSocket).authorized ? 'certificate' : 'nobody');

const inlineKeys = { 'client-certificate-data': base64(clientKeys.cert), 'client-key-data': base64(clientKeys.key) };

/** A plugin that prints this status, given as JavaScript, and notes each run in the file that RUNS names. */
const plugin = (status: string, env: object[] = []) => ({
  exec: {
    apiVersion: 'client.authentication.k8s.io/v1',
    command: process.execPath,
    env,
    args: [
      '-e',
      `const { RUNS, KUBERNETES_EXEC_INFO } = process.env;
       if (RUNS) fs.appendFileSync(RUNS, '.');
       console.log(JSON.stringify({ ...JSON.parse(KUBERNETES_EXEC_INFO), status: ${status} }))`,
    ],
  },
});

it.concurrent.each([
  ['a token', { token: TOKEN }, {}, `Bearer ${TOKEN}`],
  ['a token file', { tokenFile: 'token' }, { token: '\uFEFFfrom-file\r\n' }, 'Bearer from-file'],
  ['a client certificate', inlineKeys, {}, 'certificate'],
  ['certificate files', { 'client-certificate': 'cert', 'client-key': 'key' }, clientKeys, 'certificate'],
  ['a plugin’s token', plugin('{ token: process.env.WHO }', [{ name: 'WHO', value: 'me' }]), {}, 'Bearer me'],
  [
    'a plugin’s certificate',
    plugin(JSON.stringify({ clientCertificateData: clientKeys.cert, clientKeyData: clientKeys.key })),
    {},
    'certificate',
  ],
])('signs in with %s', async (_name, user, files, identity) => {
  const server = await serve();
  const { garden } = await connect(kubeconfigFor(server.url, user), {}, files);
  await garden.getShoot(ref);
  expect(server.seen.map(whoSent)).toEqual([identity]);
});

it.concurrent('reads a file with a BOM, CRLF, comments, a CA file, a path prefix and impersonation', async () => {
  const server = await serve();
  const cluster = { 'certificate-authority-data': undefined, 'certificate-authority': 'ca' };
  const plain = kubeconfigFor(`${server.url}/gardens/1/`, { token: TOKEN, as: 'other', 'as-groups': ['g'] }, cluster);
  const saved = `\uFEFF# garden\n---\n${plain}---\n`.replaceAll('\n', '\r\n');
  const { garden } = await connect(saved, {}, { ca: serverKeys.cert });
  await garden.getShoot(ref);
  expect(garden.defaultNamespace).toBe('garden-dev');
  expect(server.seen[0]!.url.pathname).toMatch(/^\/gardens\/1\/apis\//);
  expect(server.seen[0]!.request.headers).toMatchObject({ 'impersonate-user': 'other', 'impersonate-group': 'g' });
});

it.concurrent('reads a file that PowerShell saved as UTF-16', async () => {
  const server = await serve();
  const { garden } = await connect(
    '',
    {},
    { kubeconfig: Buffer.from(`\uFEFF${kubeconfigFor(server.url)}`, 'utf16le') },
  );
  await garden.getShoot(ref);
  expect(server.seen.map(whoSent)).toEqual([`Bearer ${TOKEN}`]);
});

it.concurrent.each([
  ['another authority', { 'certificate-authority-data': base64(otherKeys.cert) }],
  ['another name', { 'tls-server-name': 'other.localhost' }],
])('sends nothing to a server whose certificate should have %s', async (_name, cluster) => {
  const server = await serve();
  const { garden } = await connect(kubeconfigFor(server.url, undefined, cluster));
  expect(await errorOf(garden.patchShoot(ref, {}))).toMatchObject({ kind: 'unavailable', mayHaveLanded: false });
  expect(server.seen).toEqual([]);
});

describe('an unusable kubeconfig', () => {
  it.concurrent.each<[string, (url: string) => string, string]>([
    ['nothing in it', () => '', 'empty'],
    ['broken YAML', () => `users:\n  token: "${TOKEN}\n  x: [`, 'not valid YAML'],
    ['a no-break space', (url) => kubeconfigFor(url).replace('kind: ', 'kind:\u00a0'), 'line 2: it has a no-break'],
    ['no current context', (url) => kubeconfigFor(url).replace('current-context: c', ''), 'current-context'],
    ['no such cluster', (url) => kubeconfigFor(url).replace('cluster: k', 'cluster: x'), 'cluster of its current'],
    ['no server', () => kubeconfigFor(''), 'incomplete'],
    ['plain HTTP to a name', () => kubeconfigFor('http://garden.localhost'), 'https://'],
    ['no credentials', (url) => kubeconfigFor(url, { password: TOKEN }), 'no token, client certificate or exec'],
    ['a missing token file', (url) => kubeconfigFor(url, { tokenFile: 'none' }), 'none cannot be read (ENOENT)'],
    ['a token of two lines', (url) => kubeconfigFor(url, { token: `${TOKEN}\nmore` }), 'one line'],
    [
      'the wrong key',
      (url) => kubeconfigFor(url, { ...inlineKeys, 'client-key-data': base64(serverKeys.key) }),
      'pair',
    ],
    ['a bad CA', (url) => kubeconfigFor(url, undefined, { 'certificate-authority-data': TOKEN }), 'not a PEM'],
    ['a bad proxy', (url) => kubeconfigFor(url, undefined, { 'proxy-url': `me:${TOKEN}@` }), 'proxy-url'],
  ])('with %s is refused without being quoted', async (_name, kubeconfig, problem) => {
    const error = await connect(kubeconfig((await serve()).url)).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(KubeconfigError);
    expect(error.message).toContain(problem);
    expect(inspect(error)).not.toContain(TOKEN);
  });

  it.concurrent('that does not exist is refused by its path', async () => {
    const kubeconfigPath = join(import.meta.dirname, 'missing');
    expect(() => Garden.connect({ kubeconfigPath, qps: 0 })).toThrow(`${kubeconfigPath} cannot be read (ENOENT)`);
  });
});

describe('an exec plugin', () => {
  it.concurrent.each([true, false])(
    'is told of the cluster if provideClusterInfo is %s',
    async (provideClusterInfo) => {
      const server = await serve();
      const { exec } = plugin('{ token: KUBERNETES_EXEC_INFO }');
      const config = { shootRef: { namespace: 'garden-dev', name: 'a' }, gardenClusterIdentity: 'landscape-dev' };
      const extensions = [
        { name: 'other', extension: {} },
        { name: 'client.authentication.k8s.io/exec', extension: config },
      ];
      const { garden } = await connect(
        kubeconfigFor(server.url, { exec: { ...exec, provideClusterInfo } }, { extensions }),
      );
      await garden.getShoot(ref);
      const cluster = { server: server.url, 'certificate-authority-data': base64(serverKeys.cert), config };
      expect(JSON.parse(whoSent(server.seen[0]!).slice('Bearer '.length))).toEqual({
        apiVersion: exec.apiVersion,
        kind: 'ExecCredential',
        spec: { interactive: false, ...(provideClusterInfo && { cluster }) },
      });
    },
  );

  it.concurrent('that reads its input finds the end of it, and does not hang', async () => {
    const server = await serve();
    const { garden } = await connect(kubeconfigFor(server.url, plugin(`{ token: 'read' + fs.readFileSync(0) }`)));
    await garden.getShoot(ref);
    expect(server.seen.map(whoSent)).toEqual(['Bearer read']);
  });

  it.concurrent('runs once for many requests, and again after a 401', async () => {
    let accepted = 'Bearer 1';
    const server = await serve((to, seen) =>
      whoSent(seen) === accepted ? answerWithShoot(to, seen) : reply(to, 401, ''),
    );
    const runs = join((await connect(kubeconfigFor(server.url))).dir, 'runs');
    // Already expired, as any credential is for a machine whose clock is ahead.
    const status = `{ token: String(fs.statSync(RUNS).size), expirationTimestamp: '2000-01-01T00:00:00Z' }`;
    const { garden } = await connect(kubeconfigFor(server.url, plugin(status, [{ name: 'RUNS', value: runs }])));
    const readSome = () => Promise.all([1, 2, 3, 4].map(() => garden.getShoot(ref)));
    await readSome();
    accepted = 'Bearer 2';
    await readSome();
    expect(readFileSync(runs, 'utf8')).toBe('..');
  });

  it.concurrent.each([
    ['fails', plugin(`(console.error('${TOKEN}'), process.exit(3))`), 'failed (3)'],
    ['prints no credential', plugin(`'${TOKEN}'`), 'has no token, client certificate'],
    ['prints something else', plugin(`console.log('${TOKEN}')`), 'printed no ExecCredential'],
    ['is not installed', { exec: { command: './missing' } }, 'failed (ENOENT)'],
  ])('that %s fails the request, unsent', async (_name, user, problem) => {
    const { garden } = await connect(kubeconfigFor((await serve()).url, user));
    const error = await errorOf(garden.patchShoot(ref, {}));
    expect(error).toMatchObject({ kind: 'unavailable', mayHaveLanded: false });
    expect(error.message).toContain(problem);
  });
});

describe('rotation', () => {
  it.concurrent.each([
    ['the kubeconfig', 'kubeconfig', (url: string) => kubeconfigFor(url, inlineKeys), 'certificate'],
    ['a token file', 'token', () => 'new', 'Bearer new'],
  ])('of %s is followed while the old credentials still work', async (_name, file, content, identity) => {
    const server = await serve();
    const { garden, write } = await connect(kubeconfigFor(server.url, { tokenFile: 'token' }), {}, { token: 'old' });
    await garden.getShoot(ref);
    write(file, content(server.url));
    await untilPasses(async () => {
      await garden.getShoot(ref);
      expect(whoSent(server.seen.at(-1)!)).toBe(identity);
    });
    await eventually(() => server.sockets[0]!.destroyed);
  });

  it.concurrent('is looked for at once on a 401', async () => {
    const { garden, server, write } = await gardenAnswering((response, seen) => {
      if (whoSent(seen) === 'Bearer new') return answerWithShoot(response, seen);
      write('kubeconfig', kubeconfigFor(server.url, { token: 'new' }));
      reply(response, 401, '');
    });
    await garden.getShoot(ref);
    expect(server.seen.map(whoSent)).toEqual([`Bearer ${TOKEN}`, 'Bearer new']);
  });

  it.concurrent('keeps the last good kubeconfig wherever a new one is cut off before its token', async () => {
    const { garden, server, write } = await gardenAnswering((response) => reply(response, 401, ''));
    const next = kubeconfigFor(server.url, { token: 'new' });
    for (let length = 0; length <= next.lastIndexOf('new'); length += length > next.length - 60 ? 1 : 23) {
      write('kubeconfig', next.slice(0, length));
      expect((await errorOf(garden.getShoot(ref))).status).toBe(401);
    }
    expect(new Set(server.seen.map(whoSent))).toEqual(new Set([`Bearer ${TOKEN}`]));
  });
});

describe('a proxy', () => {
  /** Tunnels to the one port, whatever it is asked for. */
  async function proxyTo(port: number | 'refuse' | 'hang') {
    const tunnels: string[] = [];
    const proxy = createServer().on('connect', (request, client) => {
      tunnels.push(`${request.url} ${request.headers['proxy-authorization']}`);
      client.on('error', () => {});
      if (port === 'hang') return;
      if (port === 'refuse') return client.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
      client.write('HTTP/1.1 200 OK\r\n\r\n');
      client.pipe(dial(port, '127.0.0.1').on('error', () => {})).pipe(client);
    });
    return { url: `http://me:secret-word@127.0.0.1:${(await listen(proxy)).port}`, tunnels };
  }

  it.concurrent('named by proxy-url carries all requests in one tunnel', async () => {
    const server = await serve();
    const proxy = await proxyTo(server.port);
    const { garden } = await connect(kubeconfigFor(server.url, inlineKeys, { 'proxy-url': proxy.url }));
    for (let i = 0; i < 3; i++) await garden.getShoot(ref);
    expect(proxy.tunnels).toEqual([`127.0.0.1:${server.port} Basic ${base64('me:secret-word')}`]);
    expect(server.seen.map(whoSent)).toEqual(['certificate', 'certificate', 'certificate']);
  });

  it.concurrent.each(['refuse', 'hang'] as const)('that will %s fails a write, unsent', async (behaviour) => {
    const proxy = await proxyTo(behaviour);
    const kubeconfig = kubeconfigFor((await serve()).url, undefined, { 'proxy-url': proxy.url });
    const { garden } = await connect(kubeconfig, { timeoutMs: 1000 });
    expect(await errorOf(garden.patchShoot(ref, {}))).toMatchObject({ kind: 'unavailable', mayHaveLanded: false });
  });

  it('named by HTTPS_PROXY is used, except for this machine', async () => {
    const server = await serve();
    const proxy = await proxyTo(server.port);
    const before = process.env;
    process.env = {
      HTTPS_PROXY: proxy.url,
      ...Object.fromEntries(Object.entries(before).filter(([name]) => !/proxy/i.test(name))),
    };
    try {
      for (const host of ['garden.localhost', '127.0.0.1']) {
        await (await connect(kubeconfigFor(`https://${host}:${server.port}`))).garden.getShoot(ref);
      }
    } finally {
      process.env = before;
    }
    expect(proxy.tunnels).toEqual([expect.stringContaining(`garden.localhost:${server.port}`)]);
  });
});

describe('a kubeconfig that Gardener issues', () => {
  const issuing = (kubeconfig: string) =>
    gardenAnswering((response) =>
      reply(response, 201, { status: { kubeconfig: base64(kubeconfig), expirationTimestamp: '2030-01-01T00:00:00Z' } }),
    );

  it.concurrent.each([
    ['exec', plugin('{}'), {}],
    ['auth-provider', { 'auth-provider': { name: 'oidc' } }, {}],
    ['tokenFile', { tokenFile: 'token' }, {}],
    ['token-file', { 'token-file': 'token' }, {}],
    ['client-key', { token: TOKEN, 'client-key': 'key' }, {}],
    ['certificate-authority', { token: TOKEN }, { 'certificate-authority': 'ca' }],
  ])('may not use %s', async (field, user, cluster) => {
    const { garden } = await issuing(kubeconfigFor((await serve()).url, user, cluster));
    const error = await errorOf(garden.enterCluster(ref, { access: 'viewer' }));
    expect(error.message).toContain(`"${field}", but only inline credentials are accepted`);
  });

  it.concurrent('is all that the cluster sees of us, until the signal closes the connection', async () => {
    const cluster = await serve(() => {});
    const { garden } = await issuing(kubeconfigFor(cluster.url, inlineKeys));
    const abort = new AbortController();
    const connection = await garden.enterCluster(ref, { access: 'admin', signal: abort.signal });
    const read = errorOf(connection.get({ apiVersion: 'v1', kind: 'Node', metadata: { name: 'n' } }));
    await untilPasses(() => expect(cluster.seen.map(whoSent)).toEqual(['certificate']));
    abort.abort();
    expect((await read).message).toContain('the connection was closed');
  });
});
