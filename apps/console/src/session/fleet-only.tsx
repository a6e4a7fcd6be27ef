import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { fleetObstacle } from './roles.js';
import { useMe } from './session.js';
import { Empty } from '../ui/loaded.js';

/** Shows its children to those who may read across tenants, and tells the others why not. */
export function FleetOnly({ instead, children }: { instead?: ReactNode; children: ReactNode }): ReactNode {
  const obstacle = fleetObstacle(useMe());
  if (!obstacle) return children;
  return (
    <Empty icon={Lock} title="This page covers every tenant">
      {obstacle} {instead}
    </Empty>
  );
}
