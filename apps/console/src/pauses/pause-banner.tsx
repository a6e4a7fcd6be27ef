import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { pausesQuery } from '../api/queries.js';
import { fleetObstacle } from '../session/roles.js';
import { useMe } from '../session/session.js';
import { Notice } from '../ui/notice.js';
import { describePause } from './scopes.js';

const SHOWN = 2;

export function PauseBanner(): ReactNode {
  const { data: pauses = [] } = useQuery({ ...pausesQuery, enabled: !fleetObstacle(useMe()) });
  if (pauses.length === 0) return null;
  return (
    <Notice tone="warn">
      {pauses.slice(0, SHOWN).map(describePause).join('. ')}
      {pauses.length > SHOWN && `, and ${pauses.length - SHOWN} more`}. <Link to="/">See the pauses</Link>
    </Notice>
  );
}
