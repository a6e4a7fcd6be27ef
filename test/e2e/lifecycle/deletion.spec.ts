import { FORCE_CODES } from '@app/lifecycle';
import { bodyOf, untilPasses } from '../../support/index.js';
import { FINALIZER, FORCE, hasty, useScene } from './scene.js';

const scene = useScene();
const seconds = (from: string, to: string) => (Date.parse(to) - Date.parse(from)) / 1000;

describe('a deletion that works', () => {
  it.concurrent('is never forced, even with no grace period and no wait', async () => {
    const cluster = await scene.deleting({ policy: hasty({ force: { settleSeconds: 0 } }) }, 0);

    expect(await scene.ended(cluster)).toMatchObject({ type: 'deprovision', status: 'succeeded', progress: 100 });
    expect(await scene.statesFrom(cluster, 'ready')).toEqual(['ready', 'deleting', 'deleted']);
    expect(await scene.shoot(cluster)).toBeUndefined();
    expect(scene.deletes(cluster)).toHaveLength(1);
    expect(scene.forces(cluster)).toEqual([]);
    expect(await scene.leakOf(cluster)).toBeUndefined();
  });

  it.concurrent('may be asked for again, also once it is over', async () => {
    const cluster = await scene.deleting({});
    const again = await scene.system.deleteCluster(cluster);
    await scene.ended(cluster);
    const late = await scene.system.deleteCluster(cluster);

    expect([again.operation?.id, late.operation?.id]).toEqual([cluster.operation?.id, cluster.operation?.id]);
    expect(late.state).toBe('deleted');
    const operations = await scene.api.listAll(`/v1/clusters/${cluster.id}/operations`);
    expect(operations.map(({ type }) => type)).toEqual(['provision', 'deprovision']);
  });

  it.concurrent('keeps the reason that the caller gives', async () => {
    const cluster = await scene.system.createCluster({ script: 'unscheduled' });
    bodyOf(await scene.api.delete(`/v1/clusters/${cluster.id}?reason=The+trial+ended`), 202);

    expect(await scene.system.transitions(cluster)).toContainEqual(
      expect.objectContaining({ reason: 'deletion_requested', message: 'The trial ended' }),
    );
  });

  it.concurrent('leaves no Shoot behind when it is asked for during creation', async () => {
    const created = await Promise.all([1, 2, 3].map(() => scene.system.createCluster({ script: 'create-hangs' })));
    await scene.system.deleteCluster(created[0]);
    await scene.system.waitFor(created[2], 'provisioning');
    for (const cluster of created) await scene.ended(await scene.system.deleteCluster(cluster));

    for (const cluster of created) {
      await untilPasses(async () => expect(await scene.shoot(cluster)).toBeUndefined());
      expect((await scene.ended(cluster)).status).toBe('superseded');
    }
  });

  it.concurrent('deletes a Shoot that has no seed and no status, without trying to hibernate it', async () => {
    const cluster = await scene.system.createCluster({
      script: 'unscheduled',
      policy: hasty({ retentionSeconds: 3600 }),
    });
    await scene.system.waitFor(cluster, 'provisioning');
    await scene.ended(await scene.system.deleteCluster(cluster));

    expect(await scene.states(cluster)).toEqual(['pending', 'provisioning', 'deleting', 'deleted']);
    expect(scene.landed(cluster.name).filter(({ verb, body }: any) => verb === 'patch' && body.spec)).toEqual([]);
  });

  it.concurrent('holds the name until the Shoot is gone, and frees it at once after', async () => {
    const cluster = await scene.started(await scene.deleting({ name: 'reused', script: 'manual', policy: 'default' }));
    const refused = await scene.api.post('/v1/clusters', { name: 'reused', spec: cluster.spec });
    expect(refused).toMatchObject({ status: 409, body: { code: 'name_taken', clusterId: cluster.id } });

    await scene.kubectl.finishDeletion('reused');
    await scene.ended(cluster);
    const successor = await scene.system.createReadyCluster({ name: 'reused' });
    await scene.system.deleteCluster(cluster);

    expect(successor.shoot?.uid).not.toBe(cluster.shoot?.uid);
    expect((await scene.shoot(successor)).metadata.deletionTimestamp).toBeUndefined();
  });

  it.concurrent('shows as overdue when it outlasts the deadline, and still ends by itself', async () => {
    const policy = hasty({ overdueSeconds: 1, grace: { defaultSeconds: 3600 } });
    const cluster = await scene.deleting({ script: 'manual', policy });
    await scene.started(cluster);
    expect((await scene.attention(cluster, 'overdue')).operation?.status).toBe('running');

    await scene.kubectl.finishDeletion(cluster.name);
    expect(await scene.system.waitFor(cluster, 'deleted')).toMatchObject({ attention: null });
  });
});

describe('a listed error of this deletion', () => {
  it.concurrent.each(FORCE_CODES)('%s is forced once, after the DELETE and both waits', async (code) => {
    const cluster = await scene.deleting(
      { script: `delete-error:${code}`, policy: hasty({ force: { settleSeconds: 2 } }) },
      4,
    );
    const { deletion } = await scene.system.waitFor(cluster, 'deleted');

    const [sent] = scene.deletes(cluster);
    const [force, ...more] = scene.forces(cluster);
    const forced = (await scene.system.transitions(cluster)).find(({ to }) => to === 'force_deleting') as any;
    expect(more).toEqual([]);
    expect(seconds(sent.after!.metadata.deletionTimestamp!, force.time)).toBeGreaterThanOrEqual(4);
    expect(seconds(forced.evidence.errorsSeen[0].since, force.time)).toBeGreaterThanOrEqual(2);
    expect(forced).toMatchObject({
      reason: 'listed_error_persisted',
      actor: 'shootkeeper',
      evidence: { codes: [code] },
    });
    expect(deletion?.forcedAt).toBe(forced.at);
    expect(await scene.leakOf(cluster)).toMatchObject({ technicalId: cluster.shoot?.technicalId, resolvedAt: null });
  });

  it.concurrent('gets a last retry after the waits, whatever the limit says', async () => {
    const cluster = await scene.deleting({ script: 'delete-error', policy: hasty({ retry: { limit: 0 } }) });
    const { deletion } = await scene.system.waitFor(cluster, 'deleted');

    const [retry, ...more] = scene.retries(cluster);
    expect(more).toEqual([]);
    expect(retry.time >= deletion!.graceEndsAt!).toBe(true);
    expect(scene.forces(cluster)[0].before?.status?.observedGeneration).toBe(retry.after?.metadata.generation);
  });

  it.concurrent('is tried gracefully first when the same code had failed the creation', async () => {
    const cluster = await scene.deleting({ script: 'create-error:ERR_INFRA_UNAUTHENTICATED' });
    await scene.system.waitFor(cluster, 'deleted');

    expect(await scene.statesFrom(cluster, 'failed')).toEqual(['failed', 'deleting', 'force_deleting', 'deleted']);
    expect(scene.forces(cluster)[0].before?.status?.lastOperation?.type).toBe('Delete');
    expect((await scene.leakOf(cluster)).note).toContain('No inventory could be taken');
  });

  it.concurrent('warns with the time of the force, while an operator can still fix the cause', async () => {
    const cluster = await scene.deleting({ script: 'delete-error' }, 3600);
    const { deletion, attention } = await scene.system.waitFor(
      cluster,
      (now) => now.attention?.reason === 'deletion_failing' && now.deletion?.nextStep?.action === 'force',
    );

    expect(deletion?.nextStep?.at).toBe(deletion?.graceEndsAt);
    expect(attention?.advice).toContain(deletion?.graceEndsAt);
    expect(scene.forces(cluster)).toEqual([]);
  });

  it.concurrent('waits for an admin in mode manual, and records who forced and why', async () => {
    const cluster = await scene.deleting({
      script: 'delete-error',
      policy: hasty({ retry: { limit: 0 }, force: { mode: 'manual' } }),
    });
    await scene.attention(cluster, 'approval_needed');
    expect(scene.forces(cluster)).toEqual([]);

    bodyOf(await scene.escalate(cluster, 'force'), 202);
    await scene.system.waitFor(cluster, 'deleted');
    expect(scene.forces(cluster)).toHaveLength(1);
    expect(await scene.system.transitions(cluster)).toContainEqual(
      expect.objectContaining({
        to: 'force_deleting',
        actor: 'admin',
        evidence: expect.objectContaining({ reason: 'testing force' }),
      }),
    );
  });

  it.concurrent('is not forced in mode never, not even by an admin, until the policy changes', async () => {
    const cluster = await scene.deleting({ script: 'delete-error', policy: hasty({ force: { mode: 'never' } }) });
    await scene.attention(cluster, 'force_disabled');
    await untilPasses(async () =>
      expect(await scene.escalate(cluster, 'force')).toMatchObject({ status: 409, body: { check: 'mode_allows' } }),
    );
    expect(scene.forces(cluster)).toEqual([]);

    bodyOf(await scene.api.put(`/v1/admin/policies/${cluster.policy}`, hasty()), 200);
    await scene.system.waitFor(cluster, 'deleted');
    expect(scene.forces(cluster)).toHaveLength(1);
  });

  it.concurrent('is annotated once when the force fails too, and is still watched', async () => {
    const cluster = await scene.deleting({ script: 'force-fails' });
    const { state, attention } = await scene.attention(cluster, 'force_failed');
    expect(state).toBe('force_deleting');
    expect(attention?.advice).toMatch(/DNS/i);

    await scene.kubectl.setScript(cluster.name, 'healthy');
    await scene.escalate(cluster, 'retry');
    await scene.system.waitFor(cluster, 'deleted');
    expect(scene.forces(cluster)).toHaveLength(1);
  });
});

describe('without such an error, nothing forces', () => {
  it.concurrent.each([
    ['an unlisted code', 'delete-error:ERR_INFRA_QUOTA_EXCEEDED', {}, 'ERR_INFRA_QUOTA_EXCEEDED is not among'],
    ['a code that the policy leaves out', 'delete-error', { codes: ['ERR_INFRA_UNAUTHORIZED'] }, 'is not among'],
    ['a code in the text alone', 'text-only', {}, 'no code'],
    ['an error left from the creation', 'stale-error:3600', {}, 'ERR_INFRA_UNAUTHENTICATED is left from before'],
    ['a hang', 'hang', {}, 'no error'],
  ])('on %s, and an admin is told why', async (_name, script, force, why) => {
    const cluster = await scene.deleting({ script, policy: hasty({ force }) });
    // A slow Gardener is flagged for having no error before it has raised the script's.
    await scene.attention(cluster, 'no_listed_error', why);
    const refusal = await scene.escalate(cluster, 'force');

    expect(refusal).toMatchObject({ status: 409, body: { code: 'force_not_allowed', check: 'listed_error' } });
    expect(refusal.body.detail).toContain(why);
    expect(scene.forces(cluster)).toEqual([]);
    expect((await scene.shoot(cluster)).metadata.annotations[FORCE]).toBeUndefined();
  });

  it.concurrent.each([
    ['an ordinary retry', { limit: 1, afterSeconds: 0 }],
    ['the last retry', { limit: 0 }],
  ])('on a failure that %s heals', async (_name, retry) => {
    const cluster = await scene.deleting({ script: 'heals-on-retry', policy: hasty({ retry }) });
    const { deletion } = await scene.system.waitFor(cluster, 'deleted');

    expect(deletion).toMatchObject({ retries: 1, forcedAt: null });
    expect(scene.forces(cluster)).toEqual([]);
    expect(await scene.escalate(cluster, 'force')).toMatchObject({ status: 409, body: { check: 'being_deleted' } });
  });

  it.concurrent('while Gardener ignores retries, of which each request sends one', async () => {
    const cluster = await scene.deleting({
      script: 'ignores-retry',
      policy: hasty({ retry: { limit: 5, afterSeconds: 0 } }),
    });
    await scene.system.waitFor(cluster, ({ attention }) => attention?.advice.includes('has not picked up the retry'));
    expect(scene.retries(cluster)).toHaveLength(1);

    bodyOf(await scene.escalate(cluster, 'retry'), 202);
    await untilPasses(async () =>
      expect((await scene.reasons(cluster)).filter((r) => r === 'retry_sent')).toHaveLength(2),
    );
    expect(scene.retries(cluster)).toHaveLength(2);
    expect((await scene.system.cluster(cluster)).deletion).toMatchObject({ retries: 0, forcedAt: null });
  });

  it.concurrent('when Gardener is done and another finalizer holds the Shoot, which an admin may remove', async () => {
    const finalizer = 'gardener.cloud/reference-protection';
    const cluster = await scene.deleting({ script: 'foreign-finalizer' }, 3600);
    const { state, attention } = await scene.attention(cluster, 'foreign_finalizer');

    expect([state, attention?.advice]).toEqual(['deleting', expect.stringContaining(finalizer)]);
    expect((await scene.shoot(cluster)).metadata.finalizers).toEqual([finalizer]);
    expect((await scene.escalate(cluster, 'force')).body.code).toBe('force_not_allowed');
    expect((await scene.diagnosis(cluster)).actions).toEqual([
      expect.objectContaining({ action: 'remove_finalizer', finalizer }),
    ]);
    expect((await scene.escalate(cluster, 'remove_finalizer', { finalizer: 'gardener' })).status).toBe(409);

    bodyOf(await scene.escalate(cluster, 'remove_finalizer', { finalizer }), 202);
    await scene.system.waitFor(cluster, 'deleted');
  });
});

describe('a Shoot that someone else deletes', () => {
  it.concurrent('is recorded, and a DELETE that comes later changes nothing', async () => {
    const cluster = await scene.system.createReadyCluster();
    expect((await scene.shoot(cluster)).metadata.finalizers).toContain(FINALIZER);
    await scene.kubectl.deleteShoot(cluster.name);
    const { deletion } = await scene.system.waitFor(cluster, 'deleted');

    expect(deletion).toMatchObject({ requestedBy: 'garden', gracePeriodSeconds: 7200 });
    expect((await scene.system.deleteCluster(cluster)).state).toBe('deleted');
    expect(scene.deletes(cluster)).toEqual([]);
  });

  it.concurrent('climbs the same ladder', async () => {
    const cluster = await scene.system.createReadyCluster({ script: 'delete-error', policy: hasty() });
    await scene.kubectl.deleteShoot(cluster.name);
    await scene.system.waitFor(cluster, 'deleted');

    expect(await scene.reasons(cluster)).toEqual(
      expect.arrayContaining(['deleted_outside', 'retry_sent', 'listed_error_persisted']),
    );
    expect(scene.forces(cluster)).toHaveLength(1);
  });
});

describe('grace periods', () => {
  const cleanup = (stage: string) => `shoot.gardener.cloud/cleanup-${stage}-finalize-grace-period-seconds`;

  it.concurrent('reach the DELETE and the annotations before it, and keep a shorter value', async () => {
    const cluster = await scene.started(
      await scene.deleting({ script: 'manual', annotations: { [cleanup('webhooks')]: '30' } }, 1000),
    );
    const [{ body, before, after }] = scene.deletes(cluster) as any;

    expect(body.gracePeriodSeconds).toBe(1000);
    expect(before.metadata.annotations).toMatchObject({
      'shootkeeper.dev/grace-period-seconds': '1000',
      [cleanup('webhooks')]: '30',
      [cleanup('extended-apis')]: '250',
      [cleanup('kubernetes-resources')]: '250',
    });
    expect(seconds(after.metadata.deletionTimestamp, cluster.deletion!.graceEndsAt!)).toBe(1000);
  });

  it.concurrent('only get shorter, and from the original start', async () => {
    const cluster = await scene.started(await scene.deleting({ script: 'manual' }, 1000));
    const graceAfter = async (asked?: number) => (await scene.system.deleteCluster(cluster, asked)).deletion!;

    expect((await graceAfter(2000)).gracePeriodSeconds).toBe(1000);
    expect((await graceAfter()).gracePeriodSeconds).toBe(1000);
    expect(seconds(cluster.deletion!.startedAt!, (await graceAfter(400)).graceEndsAt!)).toBe(400);
    expect((await graceAfter(-5)).gracePeriodSeconds).toBe(1);
    await untilPasses(async () =>
      expect((await scene.shoot(cluster)).metadata.annotations).toMatchObject({
        'shootkeeper.dev/grace-period-seconds': '1',
        [cleanup('webhooks')]: '60',
      }),
    );
  });

  it.concurrent('are not written when the policy opts out, and then only an admin can force', async () => {
    const grace = { expression: 'cluster.labels["tier"] == "gold" ? null : requested' };
    const cluster = await scene.deleting(
      { script: 'delete-error', labels: { tier: 'gold' }, policy: hasty({ grace, retry: { limit: 0 } }) },
      0,
    );
    const { deletion } = await scene.attention(cluster, 'deletion_failing');
    const [{ body, before }] = scene.deletes(cluster) as any;

    expect(deletion).toMatchObject({ gracePeriodSeconds: null, graceEndsAt: null, nextStep: null });
    expect(body).not.toHaveProperty('gracePeriodSeconds');
    expect(Object.keys(before.metadata.annotations).filter((key) => key.includes('grace'))).toEqual([]);
    bodyOf(await scene.escalate(cluster, 'force'), 202);
    await scene.system.waitFor(cluster, 'deleted');
  });

  it.concurrent('count as none when the expression fails, with the cause on record', async () => {
    const cluster = await scene.deleting({
      policy: hasty({ grace: { expression: 'int(cluster.labels["missing"])' } }),
    });

    expect(cluster.deletion?.gracePeriodSeconds).toBeNull();
    expect(await scene.system.transitions(cluster)).toContainEqual(
      expect.objectContaining({ reason: 'grace_expression_failed', message: expect.stringContaining('missing') }),
    );
  });

  it.concurrent("let Gardener's own remedy end a stuck cleanup before force would", async () => {
    // Scaled down, the annotation's 60 seconds take three. Gardener's default of an hour would take three minutes.
    const cluster = await scene.deleting({ script: 'stuck-cleanup' }, 120);
    await scene.system.waitFor(cluster, 'deleted');

    expect(scene.deletes(cluster)[0].before?.metadata.annotations?.[cleanup('extended-apis')]).toBe('60');
    expect(scene.forces(cluster)).toEqual([]);
  });
});
