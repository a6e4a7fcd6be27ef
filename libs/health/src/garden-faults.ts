import { GardenError } from '@app/gardener';
import { Fault } from '@app/telemetry';

/** Names the cause of a failure to read a namespace or its Shoots. */
export function gardenFault(error: unknown, namespace: string): Fault {
  const fault = (kind: Fault['kind'], message: string, remedy: string): Fault =>
    new Fault(kind, message, remedy, error);
  if (!(error instanceof GardenError) || error.status === undefined) {
    const remedy =
      'Fix the kubeconfig, or the network path to the garden, until `kubectl get shoots` works with it from here.';
    const why = error instanceof GardenError ? `: ${error.gardenMessage.replace(/\.$/, '')}` : '';
    return fault('unreachable', `The garden cannot be reached${why}.`, remedy);
  }
  if (error.kind === 'not_found') {
    return fault('no_namespace', `The namespace ${namespace} does not exist.`, 'Check SHOOTKEEPER_NAMESPACES.');
  }
  switch (error.status) {
    case 401:
      return fault('login_refused', "The garden refuses the kubeconfig's credentials.", 'Renew them.');
    case 403:
      return fault(
        'forbidden',
        `Access to the namespace ${namespace} is forbidden.`,
        "Grant the kubeconfig's user its role there, or take the namespace out of SHOOTKEEPER_NAMESPACES.",
      );
    case 429:
      return fault(
        'throttled',
        'The garden is throttling the requests of shootkeeper.',
        'Lower SHOOTKEEPER_GARDEN_QPS if this lasts.',
      );
    default:
      // The kube-apiserver in front answers 503 for an API that is down, and 404 for one that is not installed.
      return fault(
        'gardener_down',
        `Gardener's API is down: a request for Shoots is answered with ${error.status}.`,
        "Check that KUBECONFIG is a garden's, and ask its operators about gardener-apiserver.",
      );
  }
}

export function anotherGardenFault(namespace: string): Fault {
  return new Fault(
    'another_garden',
    `The namespace ${namespace} has another uid than before, so this is another garden, and work has stopped.`,
    `Check KUBECONFIG. If the change is meant, run \`shootkeeper accept-garden ${namespace}\`.`,
  );
}

/** True if other namespaces can work meanwhile. */
export function isOfOneNamespace({ kind }: Fault): boolean {
  return kind === 'forbidden' || kind === 'no_namespace';
}
