import type { JsonObject } from '@app/lifecycle';
import { GardenError } from '../garden-error.js';
import { objectsAt, textAt } from '../json-path.js';
import { patiently } from '../patiently.js';
import { nameOf, type ClusterConnection } from './cluster-connection.js';
import { typeOf } from './discovery.js';

export interface InventoryItem {
  type: 'node' | 'loadBalancer' | 'volume';
  /** The name of the Node, Service or PersistentVolume. */
  name: string;
  /** What to search the cloud account for. */
  id: string;
}

export interface Inventory {
  items: InventoryItem[];
  /** A sentence for each kind that could not be read to its end, so that no gap passes for "none". */
  unread: string[];
  nothingRead: boolean;
}

/** For the names and ids of one kind. It is room for more than the 5,000 nodes that Kubernetes supports. */
const MAX_CHARACTERS = 1024 * 1024;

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

const SOURCES = [
  { kind: 'Node', type: 'node', idsOf: (node: JsonObject) => [textAt(node, 'spec', 'providerID') ?? nameOf(node)] },
  { kind: 'Service', type: 'loadBalancer', idsOf: loadBalancerIds },
  { kind: 'PersistentVolume', type: 'volume', idsOf: volumeIds },
] as const;

type Reader = Pick<ClusterConnection, 'list'>;

/** The cloud resources that a cluster knows of. Kinds are read in turn, so that one TLS handshake serves all. */
export async function readInventory(connection: Reader): Promise<Inventory> {
  const inventory: Inventory = { items: [], unread: [], nothingRead: true };
  for (const source of SOURCES) {
    const found = new Map<string, InventoryItem>();
    // Silence has cost a whole deadline already, so only a busy server, or one that has answered, is asked again.
    const mayPass = ({ status }: GardenError): boolean =>
      status === undefined ? found.size > 0 || !inventory.nothingRead : status >= 429;
    let failure: GardenError | undefined;
    try {
      await patiently(() => collect(connection, source, found), mayPass);
    } catch (error) {
      if (!(error instanceof GardenError)) throw error;
      failure = error;
      inventory.unread.push(error.message);
    }
    inventory.items = [...inventory.items, ...found.values()];
    if (!failure || found.size > 0) inventory.nothingRead = false;
    // The cluster cannot be reached, and the other kinds would each wait as long.
    else if (inventory.nothingRead && failure.kind === 'unavailable' && (failure.status ?? 503) > 500) break;
  }
  return inventory;
}

async function collect(
  connection: Reader,
  { kind, type, idsOf }: (typeof SOURCES)[number],
  found: Map<string, InventoryItem>,
): Promise<void> {
  let characters = 0;
  for await (const object of connection.list(typeOf('v1', kind))) {
    const name = nameOf(object);
    for (const id of idsOf(object)) {
      characters += name.length + id.length;
      if (characters > MAX_CHARACTERS) {
        const message = `Of the kind ${kind}, only the first ${found.size} are listed: their names and ids fill 1 MiB.`;
        throw new GardenError(message, { kind: 'invalid' });
      }
      found.set(`${name} ${id}`, { type, name, id });
    }
  }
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
