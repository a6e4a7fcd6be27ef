import type { CloudProvider } from '../model/provider.js';
import { quote } from '../model/shell.js';

export const gcp: CloudProvider = {
  listingCommands({ technicalId: id, region }) {
    // The filters are anchored patterns, because gcloud's `:` and `=` can also match a part of a name.
    const list = (kind: string, filter: string): string => `gcloud ${kind} list --filter=${quote(filter)}`;
    const label = `labels.k8s-cluster-name~^${id}$`;
    return [
      list('compute instances', label),
      list('compute disks', label),
      list('filestore instances', label),
      list('compute networks', `name~^${id}$`),
      list('compute networks subnets', `name~"^${id}-(nodes|internal|services)$"`),
      list('compute routers', `name~^${id}-cloud-router$`),
      `gcloud compute routers nats list --router=${id}-cloud-router --region=${quote(region)}`,
      list('compute firewall-rules', `name~"^${id}-allow-(internal-access|external-access|health-checks)(-ipv6)?$"`),
      list('iam service-accounts', `email~^${id}@`),
      `gcloud compute forwarding-rules list --regions=${quote(region)}  # A load balancer has no label: look for the addresses in this report.`,
    ];
  },
};
