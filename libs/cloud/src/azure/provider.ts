import type { CloudProvider } from '../model/provider.js';

export const azure: CloudProvider = {
  listingCommands: ({ technicalId: id }) => [
    `az group exists --name ${id}`,
    `az resource list --resource-group ${id} --output table`,
    `az resource list --tag kubernetes.io-cluster-${id} --output table`,
    // Subnets can be in the customer's own virtual network, outside the resource group.
    `az network vnet list --output tsv --query "[].subnets[] | [?name=='${id}-nodes' || starts_with(name, '${id}-nodes-z')].id"`,
  ],
};
