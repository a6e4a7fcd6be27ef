import { BlockList, isIP } from 'node:net';

/**
 * The proxy that kubectl would use for a URL: HTTPS_PROXY or HTTP_PROXY by its scheme, unless the host is this machine
 * or NO_PROXY lists it. Names are not resolved, so a CIDR matches only a URL that holds an address.
 */
export function proxyFor(url: URL, env: NodeJS.ProcessEnv = process.env): string | undefined {
  const setting = (name: string): string => env[name] || env[name.toLowerCase()] || '';
  const name = url.protocol === 'https:' ? 'HTTPS_PROXY' : 'HTTP_PROXY';
  const given = setting(name).trim();
  const exceptions = setting('NO_PROXY')
    .toLowerCase()
    .split(/[,\s]+/);
  if (!given || isLoopback(url) || exceptions.some((entry) => matches(entry, url))) return undefined;
  const proxy = given.includes('://') ? given : `http://${given}`;
  if (['http:', 'https:'].includes(URL.parse(proxy)?.protocol ?? '')) return proxy;
  // The value is not quoted, because it may hold a password.
  const message = `${name} must be an http:// or https:// URL`;
  throw Object.assign(new Error(message), { code: message });
}

export function isLoopback(url: URL): boolean {
  const host = hostOf(url);
  return host === 'localhost' || inRange(host, '127.0.0.0', 8) || inRange(host, '::1');
}

function matches(entry: string, url: URL): boolean {
  if (entry === '*') return true;
  const host = hostOf(url);
  const [, network, bits] = /^(.+)\/(\d+)$/.exec(entry) ?? [];
  if (network) return inRange(host, network, Number(bits));
  const [, bracketed, plain, port] = /^(?:\[(.+)\]|([^:]+))(?::(\d+))?$/.exec(entry) ?? [];
  if (port && port !== (url.port || (url.protocol === 'https:' ? '443' : '80'))) return false;
  const name = bracketed ?? plain ?? entry;
  if (isIP(name) || isIP(host)) return inRange(host, name);
  // `.example.com` and `*.example.com` mean only the hosts below it. `example.com` means itself too.
  return /^\*?\./.test(name) ? host.endsWith(name.replace('*', '')) : name !== '' && `.${host}`.endsWith(`.${name}`);
}

function inRange(host: string, network: string, bits?: number): boolean {
  const familyOf = (address: string): 'ipv4' | 'ipv6' => (isIP(address) === 4 ? 'ipv4' : 'ipv6');
  const length = isIP(network) === 4 ? 32 : 128;
  if (!isIP(host) || !isIP(network) || (bits ?? 0) > length) return false;
  const range = new BlockList();
  range.addSubnet(network, bits ?? length, familyOf(network));
  return range.check(host, familyOf(host));
}

function hostOf({ hostname }: URL): string {
  return hostname.replace(/^\[|\]$/g, '');
}
