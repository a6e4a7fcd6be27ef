import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { pausesQuery } from '../api/queries.js';
import { useFleetObstacle } from '../session/roles.js';
import { Notice } from '../ui/notice.js';
import { describePause } from './scopes.js';

const SHOWN = 2;

export function PauseBanner(): ReactNode {
  const { data: pauses = [] } = useQuery({ ...pausesQuery, enabled: !useFleetObstacle() });
  const sentences = [...new Set(pauses.map(describePause))];
  if (sentences.length === 0) return null;
  return (
    <Notice tone="warn">
      {sentences.slice(0, SHOWN).join('. ')}
      {sentences.length > SHOWN && `, and ${sentences.length - SHOWN} more`}. <Link to="/">See the pauses</Link>
    </Notice>
  );
}
