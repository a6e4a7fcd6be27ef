import { devNull } from 'node:os';
import { isLoopback } from '@app/proxy';

/**
 * Replaces every AWS setting, so that neither the SDK nor the CLI can reach a real account or a metadata address.
 * `AWS_ENDPOINT_URL` is kept if it is on this machine, which is how to try cloud checks against moto.
 * Otherwise requests go to `ownUrl`, a server that the caller runs, and so to nobody else's port.
 */
export function withLoopbackAws(env: NodeJS.ProcessEnv, ownUrl: string): NodeJS.ProcessEnv {
  const endpoint = URL.parse(env.AWS_ENDPOINT_URL ?? '');
  return {
    ...Object.fromEntries(Object.entries(env).filter(([name]) => !name.startsWith('AWS_'))),
    AWS_ENDPOINT_URL: endpoint && isLoopback(endpoint) && endpoint.port !== '0' ? endpoint.origin : ownUrl,
    AWS_ACCESS_KEY_ID: 'dummy',
    AWS_SECRET_ACCESS_KEY: 'dummy',
    AWS_EC2_METADATA_DISABLED: 'true',
    AWS_CONFIG_FILE: devNull,
    AWS_SHARED_CREDENTIALS_FILE: devNull,
  };
}
