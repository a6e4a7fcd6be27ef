import { FileSource } from '../file-source.js';
import { cleanerManifestSchema } from '../manifest.js';

export function aManifest(selector = {}, { aggregatedSelection, ...spec }: any = {}) {
  const resourceSelectors = [selector].flat().map((fields) => ({ group: '', version: 'v1', kind: 'Pod', ...fields }));
  return {
    apiVersion: 'apps.projectsveltos.io/v1alpha1',
    kind: 'Cleaner',
    spec: { resourcePolicySet: { resourceSelectors, aggregatedSelection }, ...spec },
  };
}

export function aSpec(selector = {}, spec = {}) {
  return cleanerManifestSchema.parse(aManifest(selector, spec)).spec;
}

export function anObject(kind: string, name: string, metadata = {}, rest = {}): any {
  return { apiVersion: 'v1', kind, metadata: { name, uid: `uid-${name}`, ...metadata }, ...rest };
}

export function aPod(name: string, metadata = {}, rest = {}) {
  return anObject('Pod', name, { namespace: 'default', ...metadata }, rest);
}

export function holding(...objects: any[]) {
  return new FileSource(objects);
}
