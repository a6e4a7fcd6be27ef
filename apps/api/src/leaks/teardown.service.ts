import { locate, teardownScript } from '@app/cloud';
import { DomainError, Namespaces } from '@app/commands';
import { ApiSettings } from '@app/config';
import { isBeingDeleted } from '@app/lifecycle';
import { CloudAccountRepository, CloudCheckRepository, type StoredLeak } from '@app/store';
import { Injectable } from '@nestjs/common';
import { LeaksService, requireAccount } from './leaks.service.js';

/** A script that asks for clearance is removing things, so the report is soon out of date. */
const RECHECK_SECONDS = 60;

@Injectable()
export class TeardownService {
  constructor(
    private readonly leaks: LeaksService,
    private readonly accounts: CloudAccountRepository,
    private readonly checks: CloudCheckRepository,
    private readonly namespaces: Namespaces,
    private readonly settings: ApiSettings,
  ) {}

  /** `origin` is where the request was sent. The script asks there for clearance, unless a setting gives the address. */
  async script(id: string, origin: string): Promise<string> {
    const leak = await this.leaks.stored(id);
    await this.refuseIfInUse(leak);
    requireAccount(leak);
    const { check } = leak;
    const account = await this.accounts.matching(leak.namespace, leak.credentialsBinding);
    const location = locate(leak);
    if (!account || !location || !check?.accountId) {
      const cause = check?.error ?? 'Try again in a moment.';
      throw DomainError.conflict('not_checked', `No check of the cloud account has succeeded yet. ${cause}`);
    }
    const notes = [
      `It is made from the check of ${check.checkedAt?.toISOString()}, for the leak report ${id}.`,
      check.error && `That check was not complete, so more may be left. ${check.error}`,
      leak.resolvedBy &&
        `${leak.resolvedBy} has resolved this report. Someone may have kept these resources on purpose.`,
      this.namespaces.all.includes(leak.namespace)
        ? null
        : `WARNING: shootkeeper no longer manages ${leak.namespace}. Make sure yourself that it has no Shoot ${leak.clusterName}.`,
    ];
    return teardownScript(account.provider, {
      ...location,
      accountId: check.accountId,
      resources: check.resources.filter(({ goneAt }) => goneAt === null),
      notes: notes.flatMap((note) => note ?? []),
      clearance: { origin: this.settings.consoleUrl ?? origin, path: `/v1/admin/leaks/${id}/clearance` },
    });
  }

  async clear(id: string): Promise<void> {
    const leak = await this.leaks.stored(id);
    await this.refuseIfInUse(leak);
    await this.checks.requestWithin(leak.clusterId, RECHECK_SECONDS);
  }

  /** The garden is asked too, since someone can make a Shoot without shootkeeper. If it does not answer, this throws. */
  private async refuseIfInUse({ successor, namespace, clusterName: name, shootUid }: StoredLeak): Promise<void> {
    const advice = 'It can be using the same resources, so nothing may be removed while it lives.';
    if (successor) {
      throw DomainError.conflict('has_successor', `The cluster ${successor} has the same technical id. ${advice}`, {
        clusterId: successor,
      });
    }
    const shoot = await this.namespaces.shootUnderName({ namespace, name });
    if (shoot && (shoot.metadata.uid !== shootUid || !isBeingDeleted(shoot))) {
      throw DomainError.conflict('has_successor', `The Shoot ${namespace}/${name} is in the garden. ${advice}`);
    }
    // Another garden would not have the successor either.
    if (this.namespaces.all.includes(namespace)) await this.namespaces.ensureKnown(namespace);
  }
}
