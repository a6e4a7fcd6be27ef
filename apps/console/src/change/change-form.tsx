import { type Cluster, ProblemError, type Schemas, unwrap } from '@app/client';
import { Button, Checkbox, Group, Stack, Text, TextInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client.js';
import { plansQuery } from '../api/queries.js';
import { ChangesTable } from '../form/changes.js';
import { Form, Warnings } from '../form/form.js';
import { patchBetween } from '../form/json.js';
import { planSchemaQuery } from '../form/queries.js';
import { faultsOf, messageAt } from '../form/refusals.js';
import { fieldsOf, requestOf } from '../form/spec-fields.js';
import { SpecInputs } from '../form/spec-inputs.js';
import { fromLocalTime, LABELS_FAULT, labelsOf, toLocalTime } from '../form/text.js';
import { useDryRun } from '../form/use-dry-run.js';
import { useMe } from '../session/session.js';
import { SmallButton } from '../ui/buttons.js';
import { ConfirmDialog } from '../ui/confirm-dialog.js';
import { Failure } from '../ui/loaded.js';
import { Notice } from '../ui/notice.js';
import { Panel, Quiet } from '../ui/page.js';
import { pairsOf } from '../ui/tags.js';
import { counted, formatUtc } from '../ui/words.js';

export interface Snapshot {
  cluster: Cluster;
  etag?: string;
}

interface Request {
  body: Schemas['ClusterPatch'];
  override: boolean;
}

export function ChangeForm({ cluster, etag, onReload }: Snapshot & { onReload: () => void }): ReactNode {
  const { id, name, tenant, namespace, spec } = cluster;
  const { role } = useMe();
  const navigate = useNavigate();
  const plan = useQuery(plansQuery).data?.find((each) => each.name === cluster.plan);
  const schema = useQuery({ ...planSchemaQuery(cluster.plan ?? '', { tenant, namespace }), enabled: Boolean(plan) });
  const [draft, setDraft] = useState(spec);
  const [labelText, setLabelText] = useInputState(pairsOf(cluster.labels).join(', '));
  const [expiry, setExpiry] = useInputState(toLocalTime(cluster.expiresAt));
  const [override, setOverride] = useInputState(false);
  const [isConfirming, setConfirming] = useState(false);

  const edit = { base: spec, draft };
  const fields = fieldsOf(edit, plan, schema.data);
  const labels = labelsOf(labelText);
  const body = {
    ...requestOf(edit, fields),
    labels: patchBetween(cluster.labels, labels ?? cluster.labels) as Record<string, string | null> | undefined,
    expiresAt: expiry === toLocalTime(cluster.expiresAt) ? undefined : (fromLocalTime(expiry) ?? null),
  };
  const send = (request: Request, dryRun: boolean): Promise<Cluster & Partial<Schemas['ClusterPreview']>> => {
    const params = { path: { id }, query: { dryRun, override: request.override }, header: { 'if-match': etag } };
    return unwrap(api.PATCH('/v1/clusters/{id}', { params, body: request.body }));
  };
  const { ask, answer, error, isPending } = useDryRun({ body, override }, (request) => send(request, true));
  const changes = answer?.changes ?? [];
  const faults = faultsOf(error);
  const isReady = labels !== null && Object.values(body).some((part) => part !== undefined);
  const apply = async (): Promise<string> => {
    await send({ body, override }, false);
    await navigate({ to: '/clusters/$id', params: { id } });
    return `The change was accepted for ${name}.`;
  };

  return (
    <>
      <Form error={error} onSubmit={() => isReady && ask()}>
        <Panel title="Spec" aside={<Quiet>{cluster.plan ? `From the plan ${cluster.plan}` : 'It has no plan'}</Quiet>}>
          <Stack gap="sm">
            {schema.error && <Failure title="The plan's choices could not be loaded" error={schema.error} />}
            <SpecInputs {...edit} fields={fields} faults={faults} onChange={setDraft} />
            {role === 'admin' && cluster.plan && (
              <Checkbox label="Override what the plan fixes" checked={override} onChange={setOverride} />
            )}
          </Stack>
        </Panel>
        <Panel title="Labels and lifetime">
          <Stack gap="sm">
            <TextInput
              label="Labels"
              placeholder="env=prod, team=a"
              value={labelText}
              error={labels ? messageAt(faults, 'labels') : LABELS_FAULT}
              onChange={setLabelText}
            />
            <TextInput
              label="Expires"
              description="When to delete the cluster. Give it in your local time."
              type="datetime-local"
              disabled={schema.data?.properties?.expiresAt?.readOnly}
              value={expiry}
              error={messageAt(faults, 'expiresAt')}
              onChange={setExpiry}
            />
          </Stack>
        </Panel>
        {error instanceof ProblemError && error.status === 412 ? (
          <Notice
            tone="warn"
            role="alert"
            title="Someone has changed the cluster since this form opened"
            action={<SmallButton onClick={onReload}>Start again</SmallButton>}
          >
            Your change could undo theirs, so it is refused.
          </Notice>
        ) : (
          error && <Failure title="The change did not pass" error={error} />
        )}
        {answer && (
          <Panel title="Preview">
            <Stack gap="sm">
              <Text size="sm" role="status">
                {changes.length > 0
                  ? `${counted(changes.length, 'field')} would change. Nothing has changed yet.`
                  : 'The Shoot has these values already. Applying them only records that they are wanted.'}
              </Text>
              <ChangesTable label="Changes" changes={changes} />
              <Warnings warnings={answer.warnings} />
            </Stack>
          </Panel>
        )}
        <Group gap="xs">
          <Button type="submit" variant={answer ? 'default' : 'filled'} disabled={!isReady} loading={isPending}>
            Preview
          </Button>
          <Button
            disabled={!answer || !isReady}
            onClick={({ currentTarget }) => setConfirming(Boolean(currentTarget.form?.reportValidity()))}
          >
            Apply
          </Button>
        </Group>
      </Form>
      {isConfirming && (
        <ConfirmDialog title={`Change ${name}`} verb="Apply" run={apply} onClose={() => setConfirming(false)}>
          {(body.spec ?? body.parameters) && (
            <Text size="sm">
              A change of a pool can replace or remove its nodes, and an upgrade of Kubernetes cannot be taken back.
            </Text>
          )}
          {body.expiresAt && (
            <Notice tone="warn">
              The cluster will be deleted at {formatUtc(body.expiresAt)}, with all the data inside, unless it is
              protected then.
            </Notice>
          )}
          <ChangesTable label="Changes to apply" changes={changes} />
        </ConfirmDialog>
      )}
    </>
  );
}
