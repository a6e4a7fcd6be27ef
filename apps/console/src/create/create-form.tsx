import { type Cluster, ProblemError, type Schemas, unwrap } from '@app/client';
import { Autocomplete, Button, Checkbox, Group, NativeSelect, SimpleGrid, Stack, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import { type ChangeEvent, type ReactNode, useRef, useState } from 'react';
import { api } from '../api/client.js';
import { Form, Warnings } from '../form/form.js';
import { isSame, type JsonObject } from '../form/json.js';
import { allTenantsQuery, planSchemaQuery } from '../form/queries.js';
import { faultsOf, messageAt } from '../form/refusals.js';
import { fieldsOf, requestOf } from '../form/spec-fields.js';
import { SpecInputs } from '../form/spec-inputs.js';
import { fromLocalTime, LABELS_FAULT, labelsOf, toLocalTime } from '../form/text.js';
import { useDryRun } from '../form/use-dry-run.js';
import { useMe } from '../session/session.js';
import { ClusterLink } from '../ui/cluster-cells.js';
import { Failure, StepFailure } from '../ui/loaded.js';
import { Notice } from '../ui/notice.js';
import { Panel } from '../ui/page.js';
import { pairsOf } from '../ui/tags.js';
import { ignoreSecondClick } from '../ui/step.js';
import { Prose } from '../ui/prose.js';

type Plan = Schemas['Plan'];
type Request = Schemas['CreateCluster'];
type Texts = Partial<Record<'name' | 'tenant' | 'namespace' | 'externalId' | 'labels' | 'expiresAt', string>>;

const post = (body: Request, dryRun: boolean): Promise<Cluster> =>
  unwrap(api.POST('/v1/clusters', { params: { query: { dryRun } }, body }));

/** What Gardener refuses would become a failed cluster that holds the name. An outage stops nothing: the create waits. */
async function checkAndCreate(body: Request): Promise<Cluster> {
  await post(body, true).catch((error: unknown) => {
    if (error instanceof ProblemError && error.status < 500) throw error;
  });
  return post(body, false);
}

export function CreateForm({ plans }: { plans: [Plan, ...Plan[]] }): ReactNode {
  const me = useMe();
  const navigate = useNavigate();
  const [texts, setTexts] = useState<Texts>({});
  const [chosen, setChosen] = useState<{ plan?: string; draft?: JsonObject; deletionProtection?: boolean }>({});
  const given = (key: keyof Texts): string | undefined => texts[key]?.trim() || undefined;

  const { data: tenants = [] } = useQuery({ ...allTenantsQuery, enabled: me.tenant === null });
  const [tenant] = useDebouncedValue(me.tenant ?? given('tenant') ?? 'default', 250);
  const allowed = tenants.find(({ name }) => name === tenant)?.plans;
  const offered = plans.filter(({ name }) => allowed?.includes(name) ?? true);
  const plan = offered.find(({ name }) => name === chosen.plan) ?? offered[0] ?? plans[0];
  const own = chosen.plan === plan.name ? chosen : { plan: plan.name };

  const schemaQuery = useQuery(planSchemaQuery(plan.name, { tenant, namespace: texts.namespace }));
  const { namespace, labels: labelSchema, expiresAt, deletionProtection } = schemaQuery.data?.properties ?? {};
  const edit = { base: plan.spec, draft: own.draft ?? plan.spec };
  const fields = fieldsOf(edit, plan, schemaQuery.data);
  const labels = labelsOf(texts.labels ?? '');
  const request: Request = {
    name: given('name') ?? '',
    plan: plan.name,
    tenant: given('tenant'),
    namespace: texts.namespace,
    externalId: given('externalId'),
    expiresAt: fromLocalTime(texts.expiresAt ?? ''),
    labels: labels ?? undefined,
    deletionProtection: own.deletionProtection,
    ...requestOf(edit, fields),
  };

  const check = useDryRun(request, (body) => post(body, true));
  const isSending = useRef(false);
  const create = useMutation({
    mutationFn: checkAndCreate,
    onSuccess: ({ id }) => navigate({ to: '/clusters/$id', params: { id } }),
    onError: () => (isSending.current = false),
  });
  const createError = isSame(create.variables, request) ? create.error : null;
  const error = createError ?? check.error;
  const faults = faultsOf(error ?? schemaQuery.error);
  const holder = error instanceof ProblemError ? error.problem.clusterId : undefined;
  const isReady = request.name !== '' && labels !== null && !schemaQuery.isPlaceholderData;

  const text = (key: keyof Texts): { value: string; error?: string; onChange: (event: ChangeEvent) => void } => ({
    value: texts[key] ?? '',
    error: key === 'labels' && !labels ? LABELS_FAULT : messageAt(faults, key),
    onChange: ({ target }) => setTexts({ ...texts, [key]: (target as HTMLInputElement).value }),
  });
  const presetLabels = Object.entries(labelSchema?.properties ?? {}).map(([key, each]) => [key, each.default]);
  const submit = (): void => {
    if (!isReady || isSending.current) return;
    isSending.current = true;
    create.mutate(request);
  };

  return (
    <Form error={error} frozen={create.isPending} onSubmit={submit}>
      <Panel title="Cluster">
        <SimpleGrid cols={{ base: 1, sm: 2 }} verticalSpacing="sm">
          <TextInput
            label="Name"
            placeholder="Lower-case letters, digits and hyphens"
            autoCapitalize="none"
            spellCheck={false}
            required
            {...text('name')}
          />
          {me.tenant === null && (
            <Autocomplete
              label="Tenant"
              placeholder="default"
              data={tenants.map(({ name }) => name)}
              limit={20}
              {...text('tenant')}
              onChange={(name) => setTexts({ ...texts, tenant: name, namespace: undefined })}
            />
          )}
          <NativeSelect
            label="Namespace"
            data={namespace?.enum?.map(String).toSorted() ?? []}
            {...text('namespace')}
            value={texts.namespace ?? (namespace?.default as string | undefined) ?? ''}
          />
          <TextInput label="External id" {...text('externalId')} />
        </SimpleGrid>
      </Panel>
      <Panel title="Spec">
        <Stack gap="sm">
          <NativeSelect
            label="Plan"
            description={`${plan.description?.replace(/\.?$/, '. ') ?? ''}Its clusters get the policy ${plan.policy}.`}
            data={offered.map(({ name }) => name)}
            value={plan.name}
            error={offered.length === 0 ? `The tenant ${tenant} may use no plan.` : messageAt(faults, 'plan')}
            onChange={({ target }) => setChosen({ plan: target.value })}
          />
          {schemaQuery.error && (
            <Failure
              title="The plan's choices could not be loaded"
              error={schemaQuery.error}
              onRetry={() => void schemaQuery.refetch()}
            />
          )}
          <SpecInputs
            key={plan.name}
            {...edit}
            fields={fields}
            faults={faults}
            onChange={(draft) => setChosen({ ...own, draft })}
          />
        </Stack>
      </Panel>
      <Panel title="Labels and lifetime">
        <Stack gap="sm">
          <TextInput
            label="Labels"
            placeholder="env=prod, team=a"
            description={
              presetLabels.length > 0 &&
              `It starts with ${pairsOf(Object.fromEntries(presetLabels) as never).join(', ')}.`
            }
            disabled={labelSchema?.additionalProperties === false}
            {...text('labels')}
          />
          <TextInput
            label="Expires"
            description={<Prose text={`${expiresAt?.description ?? ''} Give it in your local time.`} />}
            type="datetime-local"
            disabled={expiresAt?.readOnly}
            {...text('expiresAt')}
            value={texts.expiresAt ?? toLocalTime(expiresAt?.default as string | undefined)}
          />
          <Checkbox
            label="Protect it from deletion and expiry"
            description={deletionProtection?.readOnly && 'Only an admin may change it.'}
            disabled={deletionProtection?.readOnly}
            checked={own.deletionProtection ?? deletionProtection?.default === true}
            onChange={({ target }) => setChosen({ ...own, deletionProtection: target.checked })}
          />
        </Stack>
      </Panel>
      <StepFailure error={createError} />
      {check.error && !createError && <Failure title="The check did not pass" error={check.error} />}
      {holder && <ClusterLink id={holder} name="Open the cluster that is in the way" />}
      {check.answer && !error && (
        <>
          <Notice tone="good" role="status" title="The garden would accept it">
            Nothing was created.
          </Notice>
          <Warnings warnings={check.answer.warnings} />
        </>
      )}
      <Group gap="xs">
        <Button type="submit" disabled={!isReady} loading={create.isPending} onClick={ignoreSecondClick}>
          Create
        </Button>
        <Button
          variant="default"
          disabled={!isReady}
          loading={check.isPending}
          onClick={({ currentTarget }) => {
            create.reset();
            if (currentTarget.form?.reportValidity()) check.ask();
          }}
        >
          Check with the garden
        </Button>
      </Group>
    </Form>
  );
}
