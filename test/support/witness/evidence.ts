/** A request that shootkeeper sent to change a Shoot. Dry runs are not writes. */
export interface Write {
  verb: 'create' | 'update' | 'patch' | 'delete';
  /** `namespace/name` */
  shoot: string;
  body: any;
  /** When the garden took it up. */
  time?: string;
  /** The Shoot as the garden held it when the request came, if it existed. */
  before?: any;
  /** The uid of the Shoot that the request made or changed. */
  uid?: string;
  accepted: boolean;
}

export interface Evidence {
  /** Oldest first. */
  writes: Write[];
  /** The Shoots that are in the garden at the end. */
  shoots: any[];
  clusters: {
    id: string;
    state: string;
    shoot: { uid: string } | null;
    deletion?: { gracePeriodSeconds: number | null } | null;
    transitions: { from: string | null; to: string; reason?: string; actor?: string }[];
  }[];
  /** Each process's whole output, by its name. */
  logs: Record<string, string>;
  /** Values that must appear nowhere, by what to call them. */
  secrets: Record<string, string>;
}

export const CLUSTER_LABEL = 'shootkeeper.dev/cluster-id';
export const INSTALLATION_LABEL = 'shootkeeper.dev/installation';
const FORCE_ANNOTATION = 'confirmation.gardener.cloud/force-deletion';

export const labelOf = (object: any, key: string): string | undefined => object?.metadata?.labels?.[key];
export const annotationOf = (object: any, key: string): string | undefined => object?.metadata?.annotations?.[key];

export const hasForceAnnotation = (object: any) =>
  /^(1|t|T|true|True|TRUE)$/.test(annotationOf(object, FORCE_ANNOTATION) ?? '');

export const isForce = ({ body, before }: Write) => hasForceAnnotation(body) && !hasForceAnnotation(before);
