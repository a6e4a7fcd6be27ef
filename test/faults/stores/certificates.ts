import { chmod, chown } from 'node:fs/promises';
import { join } from 'node:path';
import { runProgram } from '../../../apps/devstack/src/programs/index.js';
import { scratchDir } from '../../support/index.js';

/** PostgreSQL and PgBouncer refuse to run as root. */
export const serverUser = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined;

export type Certificate = Record<'ca' | 'cert' | 'key', string>;

/** The files of a private CA, and of a certificate from it that has only this name. */
export async function issueCertificate(altName = 'DNS:localhost'): Promise<Certificate> {
  const dir = await scratchDir();
  const issue = (name: string, ...args: string[]) =>
    runProgram({
      command: 'openssl',
      args: ['req', '-x509', '-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes', '-days', '2']
        .concat(['-subj', `/CN=${name}`, '-keyout', `${name}.key`, '-out', `${name}.pem`])
        .concat(args),
      cwd: dir,
    });
  await issue('ca');
  await issue('server', '-CA', 'ca.pem', '-CAkey', 'ca.key', '-addext', `subjectAltName=${altName}`);
  const files = { ca: join(dir, 'ca.pem'), cert: join(dir, 'server.pem'), key: join(dir, 'server.key') };
  await chmod(files.cert, 0o644);
  await chmod(files.key, 0o600);
  if (serverUser) await chown(files.key, serverUser.uid, serverUser.gid);
  return files;
}
