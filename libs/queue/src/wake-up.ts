/** Each queue, and what its jobs call the id of their row. 0.1.0 reads `clusterId` in the first four. */
const ID_FIELDS = {
  provisioning: 'clusterId',
  deprovisioning: 'clusterId',
  maintenance: 'clusterId',
  webhooks: 'clusterId',
  cloud: 'clusterId',
  rollouts: 'rolloutId',
} as const;

export type QueueName = keyof typeof ID_FIELDS;
export const queueNames = Object.keys(ID_FIELDS) as QueueName[];

/** What a job is about. A cluster is one. */
export interface Subject {
  id: string;
  name: string;
  /** Tenants take turns. Null is for work on the whole installation, which counts as one more tenant. */
  tenant: string | null;
  /** A cluster has a job of its own for each webhook. */
  webhook?: string;
}

/** A worker relies on these alone. The rest of a job is for people, and a job from 0.1.0 lacks it. */
export type WakeUp = Pick<Subject, 'id' | 'webhook'>;

export type JobData = Partial<Record<(typeof ID_FIELDS)[QueueName] | 'tenant' | 'reason' | 'webhook', string>>;

/** Names each field, so that nothing else of a subject reaches Redis. */
export function jobOf(queue: QueueName, subject: Subject, reason: string): { name: string; data: JobData } {
  const { id, name, tenant, webhook } = subject;
  return {
    name: tenant === null ? name : `${name} (${tenant})`,
    data: { [ID_FIELDS[queue]]: id, tenant: tenant ?? undefined, webhook, reason },
  };
}

export function wakeUpOf(queue: QueueName, data: JobData): WakeUp {
  return { id: data[ID_FIELDS[queue]]!, webhook: data.webhook };
}

/** Wake-ups with the same key merge into one job. */
export function keyOf({ id, webhook }: WakeUp): string {
  return webhook === undefined ? id : `${id}/${webhook}`;
}
