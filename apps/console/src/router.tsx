import { createRootRoute, createRoute, createRouter, useParams } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { ApprovalsPage } from './approvals/approvals-page.js';
import { AuditPage } from './audit/audit-page.js';
import { ChangePage } from './change/change-page.js';
import { ClusterPage } from './cluster/cluster-page.js';
import { ClustersPage } from './clusters/clusters-page.js';
import { CreatePage } from './create/create-page.js';
import { LeaksPage } from './leaks/leaks-page.js';
import { OverviewPage } from './overview/overview-page.js';
import { RetainedPage } from './retained/retained-page.js';
import { RolloutPage } from './rollouts/rollout-page.js';
import { RolloutsPage } from './rollouts/rollouts-page.js';
import { StartRolloutPage } from './rollouts/start-page.js';
import { Layout } from './shell/layout.js';
import { StuckPage } from './stuck/stuck-page.js';
import { TenantsPage } from './tenants/tenants-page.js';
import { Failure } from './ui/loaded.js';
import { type Filters, formatFilters, parseFilters } from './ui/query-string.js';

/** The key drops an open dialog when another cluster or rollout is shown, so that it can never act on the wrong one. */
function byId(Shown: (props: { id: string }) => ReactNode): () => ReactNode {
  return function RouteById(): ReactNode {
    const params: unknown = useParams({ strict: false });
    const { id } = params as { id: string };
    return <Shown key={id} id={id} />;
  };
}

const root = createRootRoute({ component: Layout, validateSearch: (search): Filters => search as Filters });
const getParentRoute = (): typeof root => root;

/** The api serves the page at these paths alone: a new one also goes into its `serve-console.ts`. */
const routeTree = root.addChildren([
  createRoute({ getParentRoute, path: '/', component: OverviewPage }),
  createRoute({ getParentRoute, path: '/clusters', component: ClustersPage }),
  createRoute({ getParentRoute, path: '/clusters/new', component: CreatePage }),
  createRoute({ getParentRoute, path: '/clusters/$id', component: byId(ClusterPage) }),
  createRoute({ getParentRoute, path: '/clusters/$id/change', component: byId(ChangePage) }),
  createRoute({ getParentRoute, path: '/stuck', component: StuckPage }),
  createRoute({ getParentRoute, path: '/retained', component: RetainedPage }),
  createRoute({ getParentRoute, path: '/leaks', component: LeaksPage }),
  createRoute({ getParentRoute, path: '/approvals', component: ApprovalsPage }),
  createRoute({ getParentRoute, path: '/rollouts', component: RolloutsPage }),
  createRoute({ getParentRoute, path: '/rollouts/new', component: StartRolloutPage }),
  createRoute({ getParentRoute, path: '/rollouts/$id', component: byId(RolloutPage) }),
  createRoute({ getParentRoute, path: '/tenants', component: TenantsPage }),
  createRoute({ getParentRoute, path: '/audit', component: AuditPage }),
]);

export const router = createRouter({
  routeTree,
  parseSearch: parseFilters,
  stringifySearch: formatFilters,
  defaultErrorComponent: ({ error, reset }) => <Failure error={error} onRetry={reset} />,
});

declare module '@tanstack/react-router' {
  interface Register {
    router: typeof router;
  }
}
