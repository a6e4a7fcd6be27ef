import { AppShell, Burger, Group, Stack, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { Link, Outlet, useLocation } from '@tanstack/react-router';
import { type ReactNode, useEffect, useRef } from 'react';
import { type Connection, useLiveUpdates } from '../api/live.js';
import { PauseBanner } from '../pauses/pause-banner.js';
import { Tag } from '../ui/tags.js';
import type { Tone } from '../ui/words.js';
import { AccountMenu, SchemeToggle } from './account.js';
import classes from './layout.module.css';
import logo from './logo.svg';
import { Navigation } from './navigation.js';

const CONNECTIONS: Record<Connection, [Tone, string]> = {
  connecting: ['plain', 'Connecting'],
  live: ['good', 'Live'],
  lost: ['bad', 'Reconnecting'],
};

function LiveTag(): ReactNode {
  const [tone, text] = CONNECTIONS[useLiveUpdates()];
  return (
    <span role="status" aria-label="Updates">
      <Tag tone={tone}>{text}</Tag>
    </span>
  );
}

export function Layout(): ReactNode {
  const [menuIsOpen, menu] = useDisclosure();
  const pathname = useLocation({ select: (location) => location.pathname });
  const main = useRef<HTMLDivElement>(null);
  const shownPath = useRef(pathname);
  // As on a real page load, the keyboard and screen readers start again at the new content.
  useEffect(() => {
    if (shownPath.current !== pathname) main.current?.focus({ preventScroll: true });
    shownPath.current = pathname;
  }, [pathname]);

  return (
    <AppShell
      header={{ height: 56 }}
      navbar={{ width: 224, breakpoint: 'sm', collapsed: { mobile: !menuIsOpen } }}
      padding={0}
      transitionDuration={0}
    >
      <AppShell.Header>
        <button className={classes.skip} onClick={() => main.current?.focus()}>
          Skip to content
        </button>
        <Group h="100%" px="md" gap="xs" wrap="nowrap">
          <Burger
            opened={menuIsOpen}
            onClick={menu.toggle}
            hiddenFrom="sm"
            size="sm"
            aria-label="Menu"
            aria-expanded={menuIsOpen}
          />
          <Link to="/" className={classes.brand} aria-label="shootkeeper">
            <img src={logo} alt="" width={28} height={28} />
            <Text span fw={700} visibleFrom="xs">
              shootkeeper
            </Text>
          </Link>
          <LiveTag />
          <SchemeToggle />
          <AccountMenu />
        </Group>
      </AppShell.Header>
      <AppShell.Navbar p="sm" aria-label="Main" className={classes.navbar} data-open={menuIsOpen} onClick={menu.close}>
        <Navigation />
      </AppShell.Navbar>
      <AppShell.Main>
        <Stack ref={main} tabIndex={-1} className={classes.content}>
          {pathname !== '/' && <PauseBanner />}
          <Outlet />
        </Stack>
      </AppShell.Main>
    </AppShell>
  );
}
