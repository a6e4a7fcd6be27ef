import { KeyObject, webcrypto, X509Certificate } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { isIP } from 'node:net';
import { join } from 'node:path';
import { LOOPBACK } from '../../programs/index.js';

/** A self-signed server certificate, which is its own authority. Both parts are PEM. */
export interface Certificate {
  cert: string;
  key: string;
}

const DAY_MS = 86_400_000;
const ALGORITHM = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };

export function certificateFiles(dir: string): Certificate {
  return { cert: join(dir, 'server.crt'), key: join(dir, 'server.key') };
}

export function covers({ cert }: Certificate, host: string): boolean {
  const parsed = new X509Certificate(cert);
  return (isIP(host) ? parsed.checkIP(host) : parsed.checkHost(host)) !== undefined;
}

/** The certificate kept in `dir`, made anew if there is none for this host. */
export async function loadCertificate(dir: string, host: string = LOOPBACK): Promise<Certificate> {
  const files = certificateFiles(dir);
  if (existsSync(files.cert)) {
    const kept = { cert: await readFile(files.cert, 'utf8'), key: await readFile(files.key, 'utf8') };
    if (covers(kept, host)) return kept;
  }
  const certificate = await issue([...new Set([LOOPBACK, 'localhost', host])]);
  await writeFile(files.key, certificate.key, { mode: 0o600 });
  await writeFile(files.cert, certificate.cert);
  return certificate;
}

async function issue(hosts: string[]): Promise<Certificate> {
  // Loaded late, since few starts need it; the library requires the polyfill first.
  await import('reflect-metadata');
  const x509 = await import('@peculiar/x509');
  const keys = await webcrypto.subtle.generateKey(ALGORITHM, true, ['sign', 'verify']);
  const certificate = await x509.X509CertificateGenerator.createSelfSigned({
    name: 'CN=dev-garden',
    notBefore: new Date(Date.now() - 7 * DAY_MS),
    notAfter: new Date(Date.now() + 3650 * DAY_MS),
    signingAlgorithm: ALGORITHM,
    keys,
    extensions: [
      new x509.BasicConstraintsExtension(true, 0, true),
      new x509.SubjectAlternativeNameExtension(hosts.map((value) => ({ type: isIP(value) ? 'ip' : 'dns', value }))),
    ],
  });
  const key = KeyObject.from(keys.privateKey).export({ type: 'pkcs8', format: 'pem' }).toString();
  return { cert: `${certificate.toString('pem')}\n`, key };
}
