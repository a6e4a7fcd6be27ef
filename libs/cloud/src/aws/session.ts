import { EC2Client } from '@aws-sdk/client-ec2';
import { ElasticLoadBalancingClient } from '@aws-sdk/client-elastic-load-balancing';
import { ElasticLoadBalancingV2Client } from '@aws-sdk/client-elastic-load-balancing-v2';
import { IAMClient } from '@aws-sdk/client-iam';
import { STSClient } from '@aws-sdk/client-sts';
import { fromNodeProviderChain, fromTemporaryCredentials } from '@aws-sdk/credential-providers';
import type { CloudAccount } from '../model/provider.js';
import { ProxiedHandler } from './proxied-handler.js';

/** The clients of one check. */
export interface Session {
  ec2: EC2Client;
  elb: ElasticLoadBalancingClient;
  elbV2: ElasticLoadBalancingV2Client;
  iam: IAMClient;
  sts: STSClient;
  /** The options of every request. */
  options: { abortSignal: AbortSignal };
  close(): void;
}

/** Signs in once, so that a failure is reported once and the five clients share one set of credentials. */
export async function openSession(
  { roleArn, externalId }: CloudAccount,
  region: string,
  signal: AbortSignal,
): Promise<Session> {
  const clientConfig = { region, requestHandler: new ProxiedHandler() };
  const params = { RoleArn: roleArn ?? '', ExternalId: externalId ?? undefined, RoleSessionName: 'shootkeeper' };
  const signIn = roleArn ? fromTemporaryCredentials({ params, clientConfig }) : fromNodeProviderChain({ clientConfig });
  const config = { ...clientConfig, credentials: await signIn() };
  const clients = {
    ec2: new EC2Client(config),
    elb: new ElasticLoadBalancingClient(config),
    elbV2: new ElasticLoadBalancingV2Client(config),
    iam: new IAMClient(config),
    sts: new STSClient(config),
  };
  return {
    ...clients,
    options: { abortSignal: signal },
    close: () => Object.values(clients).forEach((client) => client.destroy()),
  };
}
