import { execFile } from 'node:child_process';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import { isObject, type JsonObject } from '@app/lifecycle';
import { objectAt, objectsAt, parseObject, textAt, textsAt } from '../json-path.js';
import { codeOf } from './failures.js';
import { checkCredential, KubeconfigError, type Credential, type Profile } from './kubeconfig.js';

const TIMEOUT_MS = 30_000;
const RENEW_EARLY_MS = 30_000;
/** On a machine whose clock is ahead every credential looks expired. It must not start a process per request. */
const MIN_LIFETIME_MS = 10_000;

/** Runs a kubeconfig's credential plugin, once for all who wait, and keeps the result until it expires. */
export class ExecPlugin {
  private current?: Promise<Credential>;
  private renewAt = Infinity;

  constructor(
    private readonly exec: JsonObject,
    private readonly profile: Profile,
    private readonly directory: string,
  ) {}

  credential(): Promise<Credential> {
    if (!this.current || performance.now() >= this.renewAt) {
      this.renewAt = Infinity;
      this.current = this.run().catch((error: unknown) => {
        this.current = undefined;
        throw error;
      });
    }
    return this.current;
  }

  expire(): void {
    this.current = undefined;
  }

  private async run(): Promise<Credential> {
    const command = textAt(this.exec, 'command') ?? '';
    const program = command.includes('/') ? resolve(this.directory, command) : command;
    const running = promisify(execFile)(program, textsAt(this.exec, 'args'), {
      env: this.environment(),
      timeout: TIMEOUT_MS,
      killSignal: 'SIGKILL',
    });
    running.child.stdin?.end();
    const { stdout } = await running.catch((error: unknown) => {
      // What it printed stays out of the error: it may be a credential.
      const cause = isObject(error) && error.killed ? 'timed out' : `failed (${codeOf(error)})`;
      throw new KubeconfigError(`the exec plugin ${command} ${cause}; run it by hand to see why`);
    });
    const status = objectAt(parseObject(stdout), 'status');
    if (!status) throw new KubeconfigError(`the exec plugin ${command} printed no ExecCredential`);
    const credential = {
      token: textAt(status, 'token'),
      cert: textAt(status, 'clientCertificateData'),
      key: textAt(status, 'clientKeyData'),
    };
    checkCredential(credential, `the output of the exec plugin ${command}`);
    const lifetime = Date.parse(textAt(status, 'expirationTimestamp') ?? '') - Date.now();
    if (!Number.isNaN(lifetime))
      this.renewAt = performance.now() + Math.max(lifetime - RENEW_EARLY_MS, MIN_LIFETIME_MS);
    return credential;
  }

  private environment(): NodeJS.ProcessEnv {
    const env = { ...process.env };
    for (const entry of objectsAt(this.exec, 'env')) env[textAt(entry, 'name') ?? ''] = textAt(entry, 'value') ?? '';
    const { server, ca, insecure, serverName, proxyUrl } = this.profile;
    const cluster = {
      server,
      'certificate-authority-data': ca && Buffer.from(ca).toString('base64'),
      'insecure-skip-tls-verify': insecure,
      'tls-server-name': serverName,
      'proxy-url': proxyUrl,
    };
    env.KUBERNETES_EXEC_INFO = JSON.stringify({
      apiVersion: this.exec.apiVersion,
      kind: 'ExecCredential',
      spec: { interactive: false, cluster: this.exec.provideClusterInfo ? cluster : undefined },
    });
    return env;
  }
}
