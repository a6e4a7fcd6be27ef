import { ProblemError, type Schemas, unwrap } from '@app/client';
import { Button, Checkbox, Group, Select, Stack, Text, Textarea, TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import { type ChangeEvent, type ReactNode, useState } from 'react';
import { api } from '../api/client.js';
import { useMe } from '../session/session.js';
import { ClusterLink } from '../ui/cluster-cells.js';
import { StepFailure } from '../ui/loaded.js';
import { Notice } from '../ui/notice.js';
import { Panel } from '../ui/page.js';
import { YamlDetails } from '../ui/yaml.js';
import { labelsOf, overridesOf, textOf, valueAt } from './overrides.js';

type Plan = Schemas['Plan'];
type Change = ChangeEvent<HTMLInputElement | HTMLTextAreaElement>;

const BLANK = { name: '', tenant: '', namespace: '', externalId: '', labels: '', expiresAt: '' };

export function CreateForm({ plans }: { plans: [Plan, ...Plan[]] }): ReactNode {
  const me = useMe();
  const navigate = useNavigate();
  const [plan, setPlan] = useState(plans[0]);
  const [fields, setFields] = useState(BLANK);
  const [typed, setTyped] = useState<Record<string, string>>({});
  const [deletionProtection, setProtection] = useState(false);

  const { spec, errors: unreadable } = overridesOf(plan.spec, typed);
  const labels = labelsOf(fields.labels);
  const optional = (key: keyof typeof BLANK): string | undefined => fields[key].trim() || undefined;
  const create = useMutation({
    mutationFn: (dryRun: boolean) => {
      const body = {
        name: fields.name.trim(),
        plan: plan.name,
        tenant: optional('tenant'),
        namespace: optional('namespace'),
        externalId: optional('externalId'),
        expiresAt: fields.expiresAt ? new Date(fields.expiresAt).toISOString() : undefined,
        labels: labels ?? undefined,
        spec: Object.keys(spec).length > 0 ? spec : undefined,
        deletionProtection,
      };
      return unwrap(api.POST('/v1/clusters', { params: { query: { dryRun } }, body }));
    },
    onSuccess: ({ id }, dryRun) => (dryRun ? undefined : navigate({ to: '/clusters/$id', params: { id } })),
  });

  const problem = create.error instanceof ProblemError ? create.error.problem : undefined;
  const refusalOf = (field: string): string | undefined =>
    problem?.errors?.find(({ path }) => path.startsWith(field))?.message;
  const field = (key: keyof typeof BLANK): { value: string; error?: string; onChange: (event: Change) => void } => ({
    value: fields[key],
    error: key === 'labels' && !labels ? 'Write each as key=value, with commas between them.' : refusalOf(key),
    onChange: ({ target }) => setFields({ ...fields, [key]: target.value }),
  });
  const isReady =
    fields.name.trim() !== '' && labels !== null && Object.keys(unreadable).length === 0 && !create.isPending;
  const forgetAnswer = (): void => void (create.isPending || create.reset());

  return (
    <form
      onChange={forgetAnswer}
      onSubmit={(event) => {
        event.preventDefault();
        if (isReady) create.mutate(false);
      }}
    >
      <Stack maw={760}>
        <Panel title="Cluster">
          <Stack gap="sm">
            <TextInput
              label="Name"
              description="Lower-case letters, digits and hyphens."
              autoCapitalize="none"
              spellCheck={false}
              required
              {...field('name')}
            />
            <Group grow align="flex-start">
              {me.tenant === null && <TextInput label="Tenant" placeholder="default" {...field('tenant')} />}
              <TextInput label="Namespace" placeholder="The default" {...field('namespace')} />
            </Group>
            <Group grow align="flex-start">
              <TextInput label="Labels" placeholder="env=prod, team=a" {...field('labels')} />
              <TextInput label="External id" {...field('externalId')} />
            </Group>
            <TextInput
              label="Expires"
              description="In your local time. The cluster is then deleted."
              type="datetime-local"
              {...field('expiresAt')}
            />
            <Checkbox
              label="Protect it from deletion and expiry"
              checked={deletionProtection}
              onChange={({ target }) => setProtection(target.checked)}
            />
          </Stack>
        </Panel>
        <Panel title="Spec">
          <Stack gap="sm">
            <Select
              label="Plan"
              description={`Its clusters get the policy ${plan.policy}.`}
              data={plans.map(({ name }) => name)}
              value={plan.name}
              allowDeselect={false}
              onChange={(chosen) => {
                setPlan(plans.find(({ name }) => name === chosen) ?? plan);
                setTyped({});
                forgetAnswer();
              }}
            />
            {plan.overridable.length === 0 && (
              <Text size="sm" c="dimmed">
                This plan allows no changes.
              </Text>
            )}
            {plan.overridable.map((path) => {
              const planned = valueAt(plan.spec, path);
              const props = {
                label: path,
                value: typed[path] ?? textOf(planned),
                error: unreadable[path] ?? refusalOf(`spec.${path}`),
                spellCheck: false,
                onChange: ({ target }: Change) => setTyped({ ...typed, [path]: target.value }),
              };
              return typeof planned === 'object' ? (
                <Textarea
                  key={path}
                  {...props}
                  description="As YAML."
                  autosize
                  styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)' } }}
                />
              ) : (
                <TextInput key={path} {...props} placeholder={textOf(planned) || "Gardener's default"} />
              );
            })}
            <YamlDetails summary="The plan's whole spec" value={plan.spec} />
          </Stack>
        </Panel>
        <StepFailure error={create.error} />
        {problem?.clusterId && <ClusterLink id={problem.clusterId} name="Open the cluster that is in the way" />}
        {create.isSuccess && create.variables && (
          <Notice tone="good" role="status" title="The garden would accept it">
            Nothing was created.
          </Notice>
        )}
        <Group gap="xs">
          <Button type="submit" disabled={!isReady} loading={create.isPending && !create.variables}>
            Create
          </Button>
          <Button
            variant="default"
            disabled={!isReady}
            loading={create.isPending && create.variables}
            onClick={() => create.mutate(true)}
          >
            Check with the garden
          </Button>
        </Group>
      </Stack>
    </form>
  );
}
