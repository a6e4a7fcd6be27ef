import { devNull } from 'node:os';
import { isLoopback } from '@app/proxy';

/** Nothing can listen on port 0. */
const NOWHERE = 'http://127.0.0.1:0';

/**
 * Replaces every AWS setting, so that neither the SDK nor the CLI can reach a real account or a metadata address.
 * `AWS_ENDPOINT_URL` is kept if it is on this machine, which is how to try cloud checks against moto.
 */
export function withLoopbackAws(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const endpoint = URL.parse(env.AWS_ENDPOINT_URL ?? '');
  return {
    ...Object.fromEntries(Object.entries(env).filter(([name]) => !name.startsWith('AWS_'))),
    AWS_ENDPOINT_URL: endpoint && isLoopback(endpoint) ? endpoint.origin : NOWHERE,
    AWS_ACCESS_KEY_ID: 'dummy',
    AWS_SECRET_ACCESS_KEY: 'dummy',
    AWS_EC2_METADATA_DISABLED: 'true',
    AWS_CONFIG_FILE: devNull,
    AWS_SHARED_CREDENTIALS_FILE: devNull,
  };
}
