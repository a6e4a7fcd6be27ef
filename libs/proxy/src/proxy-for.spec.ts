import { proxyFor } from './proxy-for.js';

const PROXY = 'http://proxy.test:3128';

it.each([
  ['example.com', 'https://example.com', 'direct'],
  ['example.com', 'https://api.garden.example.com', 'direct'],
  ['example.com', 'https://badexample.com', 'proxied'],
  ['.example.com', 'https://api.example.com', 'direct'],
  ['.example.com', 'https://example.com', 'proxied'],
  ['*.example.com', 'https://a.b.example.com', 'direct'],
  ['other.test, EXAMPLE.com ,', 'https://example.com', 'direct'],
  ['example.com:443', 'https://example.com', 'direct'],
  ['example.com:443', 'https://example.com:6443', 'proxied'],
  ['*', 'https://example.com', 'direct'],
  [',', 'https://example.com.', 'proxied'],
  ['192.0.2.0/25', 'https://192.0.2.127', 'direct'],
  ['192.0.2.0/25', 'https://192.0.2.128', 'proxied'],
  ['192.0.2.0/33', 'https://192.0.2.0', 'proxied'],
  ['0.0.0.0/0', 'https://example.com', 'proxied'],
  ['192.0.2.1', 'https://192.0.2.1:6443', 'direct'],
  ['192.0.2.1:80', 'https://192.0.2.1', 'proxied'],
  ['2.1', 'https://192.0.2.1', 'proxied'],
  ['2001:db8::/32', 'https://[2001:db8::1]', 'direct'],
  ['2001:db8:0::1', 'https://[2001:db8::1]', 'direct'],
  ['[2001:db8::1]:6443', 'https://[2001:db8::1]:6443', 'direct'],
  ['', 'https://localhost', 'direct'],
  ['', 'https://127.8.0.1', 'direct'],
  ['', 'https://[::1]', 'direct'],
])('with NO_PROXY=%s, %s is %s', (NO_PROXY, url, way) => {
  expect(proxyFor(new URL(url), { HTTPS_PROXY: PROXY, NO_PROXY })).toBe(way === 'direct' ? undefined : PROXY);
});

it.each([
  [{ https_proxy: 'proxy.test:3128' }, 'https', PROXY],
  [{ HTTPS_PROXY: PROXY, https_proxy: 'other.test' }, 'https', PROXY],
  [{ HTTPS_PROXY: PROXY, no_proxy: 'example.com' }, 'https', undefined],
  [{ HTTPS_PROXY: PROXY }, 'http', undefined],
  [{ HTTP_PROXY: PROXY }, 'https', undefined],
  [{ HTTP_PROXY: PROXY }, 'http', PROXY],
])('with %j, %s goes through %s', (env, scheme, proxy) => {
  expect(proxyFor(new URL(`${scheme}://example.com`), env)).toBe(proxy);
});

it('refuses a proxy that it cannot use, without quoting its password', () => {
  expect(() => proxyFor(new URL('https://example.com'), { HTTPS_PROXY: 'socks5://me:word@proxy.test' })).toThrow(
    /^HTTPS_PROXY must be an http:\/\/ or https:\/\/ URL$/,
  );
});
