import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import type { OutgoingHttpHeaders } from 'node:http';
import type { RequestOptions } from 'node:https';
import { resolve } from 'node:path';
import type { JsonObject } from '@app/lifecycle';
import { KubeConfig } from '@kubernetes/client-node';
import { objectsAt, textAt } from '../json-path.js';
import { codeOf } from './failures.js';
import { checkCredential, KubeconfigError, type Credential, type KubeContext } from './kubeconfig.js';

const PLUGIN_TIMEOUT_MS = 30_000;
/** On a machine whose clock is ahead every credential looks expired. It must not start a process per request. */
const MIN_LIFETIME_MS = 10_000;

/** What KubeConfig adds to a request. */
export interface RequestAuth extends Credential {
  ca?: Buffer;
  headers: OutgoingHttpHeaders;
}

/** Asks KubeConfig for a context's credentials. It runs an exec plugin, and keeps the result until that expires. */
export class Credentials {
  private readonly config = new KubeConfig();
  private readonly command?: string;
  private latest?: Promise<RequestAuth>;
  private askAgainAt = 0;
  private plugin?: ChildProcess;

  constructor(kubeContext: KubeContext, directory: string) {
    const exec = kubeContext.user.exec as JsonObject | undefined;
    this.command = textAt(exec, 'command');
    // Requests use an agent of ours. These two values only keep KubeConfig from refusing to make its own.
    this.config.loadFromClusterAndUser(
      { ...kubeContext.cluster, skipTLSVerify: true, proxyUrl: undefined },
      { ...kubeContext.user, exec: exec && { ...exec, env: [...objectsAt(exec, 'env'), execInfo(exec, kubeContext)] } },
    );
    // KubeConfig has no setting for this. It would wait for ever for a plugin that hangs or reads its input.
    (this.config['execAuth'] as { execFn: unknown }).execFn = (
      command: string,
      args: string[],
      { env }: SpawnOptions,
    ) => {
      const program = command.includes('/') ? resolve(directory, command) : command;
      const plugin = spawn(program, args, {
        env,
        signal: AbortSignal.timeout(PLUGIN_TIMEOUT_MS),
        killSignal: 'SIGKILL',
      });
      plugin.stdin?.end();
      // A child of the plugin may outlive it, and keep its output open.
      plugin.once('error', () => plugin.stdio.forEach((stream) => stream?.destroy()));
      return (this.plugin = plugin);
    };
  }

  /** All who ask while a plugin runs share that run. */
  current(): Promise<RequestAuth> {
    if (!this.latest || performance.now() >= this.askAgainAt) {
      this.askAgainAt = Infinity;
      this.latest = this.ask().catch((error: unknown) => {
        this.latest = undefined;
        // KubeConfig keeps even an answer that is unusable. Setting the policy, to its default, clears that.
        this.config.setExecCredentialPluginPolicy(undefined);
        throw error;
      });
    }
    return this.latest;
  }

  private async ask(): Promise<RequestAuth> {
    const before = this.plugin;
    const options: RequestOptions = {};
    await this.config.applyToHTTPSOptions(options).catch((error: unknown) => {
      throw new KubeconfigError(`the exec plugin ${this.command} ${this.failureOf(error)}`);
    });
    const { ca, cert, key, headers } = options as RequestAuth;
    const token = (headers.Authorization as string | undefined)?.slice('Bearer '.length);
    const pluginRan = this.plugin !== before;
    if (pluginRan) checkCredential({ token, cert, key }, `the output of the exec plugin ${this.command}`);
    if (this.command) this.askAgainAt = pluginRan ? performance.now() + MIN_LIFETIME_MS : 0;
    return { ca, cert, key, token, headers };
  }

  /** The library's error holds what the plugin printed, which may be a credential. */
  private failureOf(error: unknown): string {
    const { killed, exitCode, signalCode, pid } = this.plugin ?? {};
    if (exitCode === 0) return 'printed no ExecCredential';
    const cause = killed ? 'timed out' : `failed (${pid ? (exitCode ?? signalCode) : codeOf(error)})`;
    return `${cause}; run it by hand to see why`;
  }
}

/** What kubectl tells a plugin, and KubeConfig does not. */
function execInfo({ apiVersion, provideClusterInfo }: JsonObject, { cluster, pluginConfig }: KubeContext): JsonObject {
  const about = {
    server: cluster.server,
    'certificate-authority-data': cluster.caData,
    'insecure-skip-tls-verify': cluster.skipTLSVerify || undefined,
    'tls-server-name': cluster.tlsServerName,
    'proxy-url': cluster.proxyUrl,
    config: pluginConfig,
  };
  const spec = { interactive: false, cluster: provideClusterInfo ? about : undefined };
  return { name: 'KUBERNETES_EXEC_INFO', value: JSON.stringify({ apiVersion, kind: 'ExecCredential', spec }) };
}
