import { type Schemas, unwrap } from '@app/client';
import { Button, Checkbox, Group, NativeSelect, NumberInput, SimpleGrid, Stack, Text, TextInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useNavigate } from '@tanstack/react-router';
import { Lock } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client.js';
import { Form } from '../form/form.js';
import { faultsOf, messageAt } from '../form/refusals.js';
import { useDryRun } from '../form/use-dry-run.js';
import { YamlInput } from '../form/yaml-input.js';
import { useRoleObstacle } from '../session/roles.js';
import { ConfirmDialog } from '../ui/confirm-dialog.js';
import { Empty, Failure } from '../ui/loaded.js';
import { Page, Panel } from '../ui/page.js';
import { listOf } from '../ui/query-string.js';
import { counted } from '../ui/words.js';
import { previewOf, RolloutPreview } from './rollout-preview.js';

type Request = Schemas['RolloutRequest'];

const FILTERS = {
  tenant: { label: 'Tenant', placeholder: 'Any' },
  plan: { label: 'Plan', placeholder: 'Any' },
  namespace: { label: 'Namespace', placeholder: 'Any' },
  search: { label: 'Part of the name', placeholder: 'Any' },
  label: { label: 'Labels', placeholder: 'env=prod, team=a' },
  kubernetesVersion: { label: 'Runs Kubernetes', placeholder: 'Any, or such as 1.33' },
};

const KINDS = [
  { value: 'version', label: 'Upgrade Kubernetes' },
  { value: 'revision', label: "Bring each to its plan's current revision" },
  { value: 'patch', label: 'Apply a patch' },
];

function selectorOf(filters: Record<string, string>): Request['selector'] {
  const given = Object.entries(filters).filter(([, text]) => text.trim() !== '');
  const read = (key: string, text: string): unknown =>
    key === 'label' ? listOf(text).map((pair) => pair.trim()) : text;
  return Object.fromEntries(given.map(([key, text]) => [key, read(key, text.trim())]));
}

/** A new one for each dry run, so that a start that is sent again after a lost answer makes no second rollout. */
const newKey = (): string => crypto.getRandomValues(new Uint32Array(4)).join('-');

function StartForm(): ReactNode {
  const navigate = useNavigate();
  const [filters, setFilters] = useState<Record<string, string>>({});
  const [kind, setKind] = useInputState('version');
  const [version, setVersion] = useInputState('');
  const [patch, setPatch] = useState<unknown>();
  const [override, setOverride] = useInputState(false);
  const [pace, setPace] = useState({ maxParallel: 5 as number | string, maxFailures: 1 as number | string });
  const [isConfirming, setConfirming] = useState(false);

  const toPlanRevision = kind === 'revision';
  const chosen =
    kind === 'version' ? { spec: { kubernetes: { version: version.trim() } } } : (patch as Request['patch']);
  const request: Request = {
    selector: selectorOf(filters),
    ...(toPlanRevision ? { toPlanRevision } : { patch: chosen, override }),
    maxParallel: Number(pace.maxParallel),
    maxFailures: Number(pace.maxFailures),
  };
  const { ask, answer, error, isPending } = useDryRun(request, async (body) => ({
    first: await previewOf(body),
    key: newKey(),
  }));
  const faults = faultsOf(error);
  const selected = answer?.first.selected ?? 0;
  const start = async (): Promise<string> => {
    const params = { header: { 'Idempotency-Key': answer?.key } };
    const { id } = (await unwrap(api.POST('/v1/admin/rollouts', { params, body: request }))) as Schemas['Rollout'];
    await navigate({ to: '/rollouts/$id', params: { id } });
    return 'The rollout has started.';
  };
  const paceInput = (key: keyof typeof pace, label: string): ReactNode => (
    <NumberInput
      label={label}
      value={pace[key]}
      error={messageAt(faults, key)}
      onChange={(value) => setPace({ ...pace, [key]: value })}
      allowDecimal={false}
      allowNegative={false}
      hideControls
      required
    />
  );

  return (
    <>
      <Form error={error} onSubmit={ask}>
        <Panel title="Which clusters">
          <SimpleGrid cols={{ base: 1, xs: 2, md: 3 }} verticalSpacing="sm">
            {Object.entries(FILTERS).map(([key, props]) => (
              <TextInput
                key={key}
                {...props}
                value={filters[key] ?? ''}
                error={messageAt(faults, `selector.${key}`)}
                onChange={({ target }) => setFilters({ ...filters, [key]: target.value })}
              />
            ))}
          </SimpleGrid>
        </Panel>
        <Panel title="What to do">
          <Stack gap="sm">
            <NativeSelect label="Change" data={KINDS} value={kind} onChange={setKind} />
            {kind === 'version' && (
              <TextInput
                label="New version"
                placeholder="Such as 1.34"
                value={version}
                error={messageAt(faults, 'patch')}
                onChange={setVersion}
                pattern=".*\S.*"
                required
              />
            )}
            {kind === 'patch' && (
              <YamlInput
                label="Patch as YAML"
                description="A merge patch of the cluster: null removes, and a list is replaced whole."
                placeholder={'labels:\n  tier: gold'}
                wantsObject
                value={patch}
                error={messageAt(faults, 'patch')}
                onChange={setPatch}
                required
              />
            )}
            {!toPlanRevision && <Checkbox label="Override what plans fix" checked={override} onChange={setOverride} />}
            <SimpleGrid cols={{ base: 1, xs: 2 }} verticalSpacing="sm">
              {paceInput('maxParallel', 'Clusters at once')}
              {paceInput('maxFailures', 'Failures that halt it')}
            </SimpleGrid>
          </Stack>
        </Panel>
        {error && <Failure title="The dry run did not pass" error={error} />}
        {answer && <RolloutPreview key={answer.key} request={request} first={answer.first} />}
        <Group gap="xs">
          <Button type="submit" variant={answer ? 'default' : 'filled'} loading={isPending}>
            Dry run
          </Button>
          <Button
            disabled={selected === 0}
            onClick={({ currentTarget }) => setConfirming(Boolean(currentTarget.form?.reportValidity()))}
          >
            Start
          </Button>
        </Group>
      </Form>
      {isConfirming && (
        <ConfirmDialog
          title={`Start a rollout to ${counted(selected, 'cluster')}`}
          verb="Start"
          run={start}
          onClose={() => setConfirming(false)}
        >
          <Text size="sm">
            It takes the clusters that match when it starts, and changes {request.maxParallel} at once. You can pause or
            cancel it, but that undoes nothing.
          </Text>
        </ConfirmDialog>
      )}
    </>
  );
}

export function StartRolloutPage(): ReactNode {
  const obstacle = useRoleObstacle('admin');
  return (
    <Page title="New rollout" lead="A dry run comes first. It shows what would change on each cluster.">
      {obstacle ? (
        <Empty icon={Lock} title="You cannot start a rollout">
          {obstacle}
        </Empty>
      ) : (
        <StartForm />
      )}
    </Page>
  );
}
