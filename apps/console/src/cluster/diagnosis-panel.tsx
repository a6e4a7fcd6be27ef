import { Group, Stack, Text, Title } from '@mantine/core';
import type { UseQueryResult } from '@tanstack/react-query';
import { CircleCheck, CircleX, Clock } from 'lucide-react';
import type { ReactNode } from 'react';
import { Loaded } from '../ui/loaded.js';
import { Panel, Quiet, Rows } from '../ui/page.js';
import { Chips, Tag } from '../ui/tags.js';
import { Prose, Report } from '../ui/prose.js';
import { Ago } from '../ui/time.js';
import { inWords } from '../ui/words.js';
import type { Diagnosis } from './actions.js';
import classes from './cluster.module.css';

function Heading({ children }: { children: string }): ReactNode {
  return (
    <Title order={3} size="h6">
      {children}
    </Title>
  );
}

function Blocker({ blocker }: { blocker: Diagnosis['blockers'][number] }): ReactNode {
  const { type, message, since, codes = [], ofThisDeletion, resource } = blocker;
  const isGardens = ['error', 'refusal', 'stage'].includes(type);
  return (
    <li>
      <Group gap={6} mb={2}>
        <Tag tone={type === 'error' || type === 'refusal' || resource ? 'bad' : 'plain'}>{inWords(type)}</Tag>
        <Chips values={resource ? [resource.id] : codes} />
        {ofThisDeletion === false && <Quiet>Not from a deletion, so it never counts towards force</Quiet>}
        {since && (
          <Quiet>
            first seen <Ago at={since} />
          </Quiet>
        )}
      </Group>
      {isGardens ? <Report text={message} /> : <Prose text={message} />}
    </li>
  );
}

function ForceCheck({ check }: { check: Diagnosis['force']['checks'][number] }): ReactNode {
  const { name, passed, detail, bindsAdmin } = check;
  const [Icon, tone, verdict] = passed
    ? [CircleCheck, 'good', 'Passes']
    : bindsAdmin
      ? [CircleX, 'bad', 'Fails']
      : [Clock, 'warn', 'Not met, and a person may skip it'];
  return (
    <li data-tone={tone}>
      <Icon size={16} role="img" aria-label={verdict} />
      <div>
        {inWords(name)}
        <Quiet>
          <Prose text={detail} />
        </Quiet>
      </div>
    </li>
  );
}

function ForceChecks({ force }: { force: Diagnosis['force'] }): ReactNode {
  const groups = [
    { title: 'Needed for any force', binding: true },
    { title: 'Needed for automatic force; a person skips these', binding: false },
  ];
  return (
    <>
      <Group justify="space-between" mt="xs">
        <Heading>Force checks</Heading>
        <Tag tone={force.allowed ? 'warn' : 'plain'}>
          {force.allowed ? 'An operator can force now' : 'Nobody can force now'}
        </Tag>
      </Group>
      <div className={classes.checks}>
        {groups.map(({ title, binding }) => (
          <div key={title}>
            <Quiet>{title}</Quiet>
            <ul aria-label={title}>
              {force.checks
                .filter(({ bindsAdmin }) => bindsAdmin === binding)
                .map((check) => (
                  <ForceCheck key={check.name} check={check} />
                ))}
            </ul>
          </div>
        ))}
      </div>
    </>
  );
}

/** The stage of a failed attempt only quotes its errors. */
function withoutRepeats(blockers: Diagnosis['blockers']): Diagnosis['blockers'] {
  const errors = blockers.filter(({ type }) => type === 'error');
  return blockers.filter(
    ({ type, message }) => type !== 'stage' || !errors.some((error) => message.includes(error.message)),
  );
}

interface Props {
  query: UseQueryResult<Diagnosis>;
  showChecks: boolean;
}

export function DiagnosisPanel({ query, showChecks }: Props): ReactNode {
  return (
    <Panel title="Diagnosis" order={1}>
      <Loaded query={query}>
        {({ stage, blockers, force }) => (
          <Stack gap="sm">
            <Text size="sm">
              <Prose text={stage} />
            </Text>
            {blockers.length > 0 && (
              <>
                <Heading>What is in the way</Heading>
                <Rows>
                  {withoutRepeats(blockers).map((blocker, index) => (
                    <Blocker key={index} blocker={blocker} />
                  ))}
                </Rows>
              </>
            )}
            {showChecks && <ForceChecks force={force} />}
          </Stack>
        )}
      </Loaded>
    </Panel>
  );
}
