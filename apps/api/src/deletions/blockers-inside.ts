import type { Blocker } from '@app/contract';
import type { ClusterInspection } from '@app/gardener';

/** Puts what was found inside a cluster into words. */
export function blockersInside(inspection: ClusterInspection): Blocker[] {
  const { terminating, terminatingCounts, webhooks, apiServices, truncated, unread } = inspection;
  const unlisted = Object.entries(terminatingCounts)
    .map(([kind, count]) => ({ kind, more: count - terminating.filter((object) => object.kind === kind).length }))
    .filter(({ more }) => more > 0);
  const unreadParts = unread.map(({ what }) => what).join(', ');
  return [
    ...terminating.map(({ kind, namespace, name, since, finalizers }) => ({
      type: 'terminating',
      message:
        `${kind} ${[namespace, name].filter(Boolean).join('/')} has been Terminating since ${since}, ` +
        (finalizers.length > 0 ? `held by ${finalizers.join(', ')}.` : 'with no finalizer; its node may be dead.'),
      since,
      finalizers,
      object: { kind, namespace: namespace ?? undefined, name },
    })),
    ...unlisted.map(({ kind, more }) => ({
      type: 'terminating',
      message: `${more} more of kind ${kind} are Terminating.`,
    })),
    ...webhooks.map(({ kind, configuration, name, service, failurePolicy, problem }) => ({
      type: 'webhook',
      message:
        `The webhook ${name} (failure policy ${failurePolicy}) is down: its service ${service} ` +
        (problem === 'service_missing' ? 'does not exist.' : 'has no ready endpoints.'),
      object: { kind, name: configuration },
    })),
    ...apiServices.map(({ name, reason, message }) => ({
      type: 'api_service',
      message: `The APIService ${name} is not available (${reason}): ${message}`,
      object: { kind: 'APIService', name },
    })),
    ...(truncated ? [{ type: 'truncated', message: 'More was found inside the cluster than is listed here.' }] : []),
    ...unread.slice(0, 1).map(({ cause }) => ({
      type: 'cluster_unreachable',
      message: `Inside the cluster, these could not be read: ${unreadParts}. ${cause}`,
    })),
  ];
}
