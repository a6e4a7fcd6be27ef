import type { JsonObject } from '@app/lifecycle';
import { objectsAt, textAt } from '../json-path.js';
import { nameOf, type ClusterConnection } from './cluster-connection.js';
import { typeOf } from './discovery.js';

export interface StockItem {
  kind: 'node' | 'loadBalancer' | 'volume';
  /** The name of the Node, Service or PersistentVolume. */
  name: string;
  /** What to search the cloud account for. */
  id: string;
}

/** For each kind of volume that a cloud bills for, the field that identifies it. */
const VOLUME_ID_FIELDS = {
  csi: 'volumeHandle',
  awsElasticBlockStore: 'volumeID',
  azureDisk: 'diskURI',
  azureFile: 'shareName',
  cinder: 'volumeID',
  gcePersistentDisk: 'pdName',
  photonPersistentDisk: 'pdID',
  portworxVolume: 'volumeID',
  vsphereVolume: 'volumePath',
};

/** The cloud resources that a cluster knows of. Fails if any part cannot be read, so that no gap passes for "none". */
export async function takeStock(connection: Pick<ClusterConnection, 'list'>): Promise<StockItem[]> {
  const collect = async (
    kind: StockItem['kind'],
    source: string,
    idsOf: (object: JsonObject) => string[],
  ): Promise<StockItem[]> => {
    const items: StockItem[] = [];
    for await (const object of connection.list(typeOf('v1', source))) {
      items.push(...idsOf(object).map((id) => ({ kind, name: nameOf(object), id })));
    }
    return items;
  };
  const parts = await Promise.all([
    collect('node', 'Node', (node) => [textAt(node, 'spec', 'providerID') ?? nameOf(node)]),
    collect('loadBalancer', 'Service', loadBalancerIds),
    collect('volume', 'PersistentVolume', volumeIds),
  ]);
  return parts.flat();
}

function loadBalancerIds(service: JsonObject): string[] {
  if (textAt(service, 'spec', 'type') !== 'LoadBalancer') return [];
  const addresses = objectsAt(service, 'status', 'loadBalancer', 'ingress').flatMap(
    (ingress) => textAt(ingress, 'hostname') ?? textAt(ingress, 'ip') ?? [],
  );
  // One without an address may exist all the same, and clouds name or tag it after the Service's uid.
  return addresses.length > 0 ? addresses : [textAt(service, 'metadata', 'uid') ?? nameOf(service)];
}

function volumeIds(volume: JsonObject): string[] {
  return Object.entries(VOLUME_ID_FIELDS).flatMap(([source, field]) => textAt(volume, 'spec', source, field) ?? []);
}
