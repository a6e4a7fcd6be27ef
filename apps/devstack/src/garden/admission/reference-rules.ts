import { isDeepStrictEqual } from 'node:util';
import { GROUP, type Shoot } from '../shoot.js';
import { forbidden } from './refusals.js';

export interface Permission {
  verb: string;
  group: string;
  resource: string;
  subresource?: string;
  name?: string;
}

/** Some fields take a right beyond that to write the Shoot. Here a binding stands for the Secret of the same name. */
export async function guardReferences(
  shoot: Shoot,
  old: Shoot | undefined,
  may: (permission: Permission) => Promise<boolean>,
): Promise<void> {
  for (const [field, permission] of neededRights(shoot, old)) {
    if (await may(permission)) continue;
    const { verb, resource, subresource, name } = permission;
    throw forbidden(
      shoot,
      `${field} needs the right to ${verb} ${resource}${subresource ? `/${subresource}` : ''} "${name}"`,
    );
  }
}

function* neededRights({ metadata, spec }: Shoot, old: Shoot | undefined): Generator<[field: string, Permission]> {
  if (!old && spec.seedName) {
    yield [
      'spec.seedName',
      { verb: 'update', group: GROUP, resource: 'shoots', subresource: 'binding', name: metadata.name },
    ];
  }
  const bindings = [old?.spec.credentialsBindingName, spec.credentialsBindingName];
  if (bindings.every(Boolean) && bindings[0] !== bindings[1]) {
    for (const name of bindings)
      yield ['spec.credentialsBindingName', { verb: 'get', group: '', resource: 'secrets', name }];
  }
  if (isDeepStrictEqual(spec.resources, old?.spec.resources)) return;
  for (const { resourceRef } of spec.resources ?? []) {
    const resource = resourceRef?.kind === 'ConfigMap' ? 'configmaps' : 'secrets';
    yield ['spec.resources', { verb: 'get', group: '', resource, name: resourceRef?.name }];
  }
}
