import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { ProxiedHandler } from './proxied-handler.js';

const before = { ...process.env };
const tunnels: string[] = [];
/** It answers every request itself and refuses every tunnel, so nothing leaves this machine. */
const proxy = createServer((request, response) => response.end(request.url)).on('connect', (request, socket) => {
  tunnels.push(`${request.url} ${request.headers['proxy-authorization']}`);
  socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
});
let port: number;

beforeAll(async () => {
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  ({ port } = proxy.address() as AddressInfo);
  const url = `http://me:word@127.0.0.1:${port}`;
  Object.assign(process.env, { HTTPS_PROXY: url, HTTP_PROXY: url, NO_PROXY: 'other.test' });
});
afterAll(() => {
  process.env = before;
  proxy.close().closeAllConnections();
});

async function get(target: { protocol: string; hostname: string; port?: number }) {
  const { response } = await new ProxiedHandler().handle({ ...target, method: 'GET', path: '/a', headers: {} } as any);
  return text(response.body);
}

it("asks the proxy for a tunnel to an HTTPS endpoint, with the proxy's password", async () => {
  await expect(get({ protocol: 'https:', hostname: 'ec2.aws.test' })).rejects.toThrow('403');
  expect(tunnels).toEqual([`ec2.aws.test:443 Basic ${btoa('me:word')}`]);
});

it('has the proxy forward a request for an HTTP endpoint', async () => {
  expect(await get({ protocol: 'http:', hostname: 'ec2.aws.test', port: 8080 })).toBe('http://ec2.aws.test:8080/a');
});

it('reaches a loopback endpoint directly', async () => {
  expect(await get({ protocol: 'http:', hostname: '127.0.0.1', port })).toBe('/a');
});
