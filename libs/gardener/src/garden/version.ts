import type { ApiClient } from '../connection/api-client.js';
import { groupPath } from '../connection/call.js';
import { GardenError } from '../garden-error.js';
import { textAt } from '../json-path.js';
import { GARDENER_API } from '../shoots.js';

/** Gardener's API server writes its version into its OpenAPI document, which every signed-in user may read. */
export async function readVersion(client: ApiClient): Promise<string | null> {
  const target = `/openapi/v3${groupPath(GARDENER_API)}`;
  try {
    const document = await client.send({ verb: 'get', target, action: "read Gardener's version" });
    // If Shoots are custom resources, the document is the kube-apiserver's, with another title and its own version.
    if (textAt(document, 'info', 'title') !== 'Gardener') return null;
    return textAt(document, 'info', 'version')?.slice(0, 100) ?? null;
  } catch (error) {
    if (error instanceof GardenError && [403, 404].includes(error.status ?? 0)) return null;
    throw error;
  }
}
