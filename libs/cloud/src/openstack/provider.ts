import type { CloudProvider } from '../model/provider.js';

export const openstack: CloudProvider = {
  listingCommands: ({ technicalId: id }) => [
    `openstack server list --long -f value -c ID -c Name -c Properties | grep -E "kubernetes\\.io-cluster-${id}['=]"`,
    `openstack volume list --long -f value -c ID -c Name -c Properties | grep -E "cinder\\.csi\\.openstack\\.org/cluster(': |=)'${id}'"`,
    `openstack loadbalancer list -f value -c id -c name | grep -F ' kube_service_${id}_'`,
    `openstack router list --name ${id}`,
    `openstack network list --name ${id}`,
    `openstack subnet list --name ${id}`,
    `openstack security group show ${id}`,
    `openstack keypair show ${id}`,
  ],
};
