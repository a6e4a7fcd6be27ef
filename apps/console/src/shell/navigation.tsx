import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import {
  ArchiveRestore,
  BookOpen,
  Boxes,
  Droplets,
  Hourglass,
  Layers,
  LayoutDashboard,
  ScrollText,
  Stamp,
  Users,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { deletionsQuery, overviewQuery } from '../api/queries.js';
import { useFleetObstacle } from '../session/roles.js';
import { Tag } from '../ui/tags.js';
import { formatCount, sum } from '../ui/words.js';
import classes from './layout.module.css';

export function Navigation(): ReactNode {
  const enabled = !useFleetObstacle();
  const { data: overview } = useQuery({ ...overviewQuery, enabled });
  const { data: stuck } = useQuery({ ...deletionsQuery({ stuck: true, limit: 1 }), enabled });
  const { retiring = 0, retained = 0 } = overview?.states ?? {};
  const links = [
    { to: '/', title: 'Overview', Icon: LayoutDashboard, count: 0, tone: 'plain' },
    { to: '/clusters', title: 'Clusters', Icon: Boxes, count: 0, tone: 'plain' },
    {
      to: '/stuck',
      title: 'Stuck deletions',
      Icon: Hourglass,
      count: sum(Object.values(stuck?.counts.attention ?? {})),
      tone: 'bad',
    },
    {
      to: '/approvals',
      title: 'Approvals',
      Icon: Stamp,
      count: stuck?.counts.attention.approval_needed ?? 0,
      tone: 'warn',
    },
    { to: '/retained', title: 'Retained', Icon: ArchiveRestore, count: retiring + retained, tone: 'plain' },
    { to: '/leaks', title: 'Leaks', Icon: Droplets, count: overview?.openLeaks ?? 0, tone: 'warn' },
    { to: '/rollouts', title: 'Rollouts', Icon: Layers, count: 0, tone: 'plain' },
    { to: '/tenants', title: 'Tenants', Icon: Users, count: 0, tone: 'plain' },
    { to: '/audit', title: 'Audit log', Icon: ScrollText, count: 0, tone: 'plain' },
  ] as const;
  return (
    <>
      {links.map(({ to, title, Icon, count, tone }) => (
        <Link key={to} to={to} className={classes.link} activeOptions={{ exact: to === '/', includeSearch: false }}>
          <Icon size={17} />
          <span>{title}</span>
          {count > 0 && <Tag tone={tone}>{formatCount(count)}</Tag>}
        </Link>
      ))}
      <a href="/docs" target="_blank" className={classes.link} style={{ marginTop: 'auto' }}>
        <BookOpen size={17} />
        <span>API reference</span>
      </a>
    </>
  );
}
