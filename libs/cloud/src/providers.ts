import { aws } from './aws/provider.js';
import { azure } from './azure/provider.js';
import { gcp } from './gcp/provider.js';
import type { CloudAccount, CloudProvider, Findings, ShootLocation, Teardown } from './model/provider.js';
import { openstack } from './openstack/provider.js';

/** By a Shoot's `spec.provider.type`. A new provider is one folder and one entry here. */
const PROVIDERS = new Map<string, CloudProvider>(Object.entries({ aws, gcp, azure, openstack }));

/** Null until Gardener has given the Shoot a technical id. The id goes into patterns and commands, so it must be plain. */
export function locate(shoot: { technicalId: string | null; region: string | null }): ShootLocation | null {
  const { technicalId, region } = shoot;
  return technicalId && region && /^[a-z0-9][a-z0-9-]*$/.test(technicalId) ? { technicalId, region } : null;
}

export function listingCommands(provider: string, shoot: ShootLocation): string[] {
  return PROVIDERS.get(provider)?.listingCommands(shoot) ?? [];
}

export async function findResources(
  account: CloudAccount,
  shoot: ShootLocation,
  signal: AbortSignal,
): Promise<Findings> {
  const findings = await PROVIDERS.get(account.provider)?.find?.(account, shoot, signal);
  return findings ?? { accountId: null, resources: [], error: `shootkeeper cannot check ${account.provider}.` };
}

export function teardownScript(provider: string, teardown: Teardown): string {
  const script = PROVIDERS.get(provider)?.teardownScript?.(teardown);
  if (!script) throw new Error(`The provider ${provider} has cloud accounts, but no teardown script.`);
  return script;
}
