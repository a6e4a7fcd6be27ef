import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { Empty } from '../ui/loaded.js';
import { Page, type PageProps } from '../ui/page.js';
import { useFleetObstacle } from './roles.js';

/** A page for those who may read across tenants. It tells the others why they may not. */
export function FleetPage({ instead, ...page }: PageProps & { instead?: ReactNode }): ReactNode {
  const obstacle = useFleetObstacle();
  if (!obstacle) return <Page {...page} />;
  return (
    <Page {...page}>
      <Empty icon={Lock} title="This page covers every tenant">
        {obstacle} {instead}
      </Empty>
    </Page>
  );
}
