import type { Schemas } from '@app/client';
import { NativeSelect } from '@mantine/core';
import type { ReactNode } from 'react';
import { chooseTenant } from '../api/token.js';

interface Props {
  grants: Schemas['Grant'][];
  /** Undefined until a choice has been made. Null is the whole fleet. */
  current?: string | null;
}

/** For someone whose groups give several roles. */
export function TenantChoice({ grants, current }: Props): ReactNode {
  const options = grants.map(({ role, tenant }, index) => ({
    value: String(index),
    label: `${tenant ?? 'All tenants'} (${role})`,
  }));
  const chosen = grants.findIndex(({ tenant }) => tenant === current);
  return (
    <NativeSelect
      label="Work in"
      value={String(chosen)}
      data={chosen < 0 ? [{ value: '-1', label: 'Choose a tenant', disabled: true }, ...options] : options}
      onChange={(event) => chooseTenant(grants[Number(event.target.value)]?.tenant ?? null)}
    />
  );
}
