import { findResources } from '@app/cloud';
import { CloudAccountRepository, type Database } from '@app/store';
import { failed, type Finding, ok } from './finding.js';

/** No Shoot can have this id, because its project's name is too long. */
const UNUSED_TECHNICAL_ID = 'shoot--shootkeeper--doctor';
const TIME_LIMIT_MS = 60_000;
const REMEDY =
  'Give this process the AWS credentials that the workers have, and give the role the rights in deploy/aws-policy.json. See docs/leaks.md.';

/** Runs a real check in each account, so every right that a check needs is tried. */
export async function checkCloudAccounts(db: Database): Promise<Finding[]> {
  const accounts = new CloudAccountRepository(db);
  const findings: Finding[] = [];
  for (const account of await accounts.list()) {
    const region = (await accounts.regionOf(account.name)) ?? process.env.AWS_REGION ?? 'us-east-1';
    const location = { technicalId: UNUSED_TECHNICAL_ID, region };
    const { accountId, error } = await findResources(account, location, AbortSignal.timeout(TIME_LIMIT_MS));
    const check = `cloud account ${account.name}`;
    findings.push(
      error ? failed(check, error, REMEDY) : ok(check, `The account ${accountId} can be read in ${region}.`),
    );
  }
  return findings;
}
