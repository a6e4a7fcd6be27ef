import { overdueFaults } from '@app/health';
import { Queues } from '@app/queue';
import { checkSchema, type Database, DueWorkRepository, InstallationRepository, SchemaError } from '@app/store';
import { failed, type Finding, ok, skipped, warning } from './finding.js';

export interface DatabaseFindings {
  findings: Finding[];
  isReachable: boolean;
  /** Null unless the schema is usable. */
  installation: InstallationRepository | null;
}

export async function checkDatabase(db: Database, url: string): Promise<DatabaseFindings> {
  try {
    await checkSchema(url);
    const installation = new InstallationRepository(db);
    const migrations = ok('migrations', `All are applied. This is the installation ${await installation.id()}.`);
    const writes = await db.ping().then(
      () => ok('PostgreSQL', 'It answers, and takes writes.'),
      (fault: unknown) => failed('PostgreSQL', fault),
    );
    return { findings: [writes, migrations, ...(await checkDueWork(db))], isReachable: true, installation };
  } catch (error) {
    if (error instanceof SchemaError) {
      const remedy = 'Follow that message, with the version that the api and the workers run.';
      return {
        findings: [ok('PostgreSQL', 'It answers.'), failed('migrations', error, remedy)],
        isReachable: true,
        installation: null,
      };
    }
    const remedy = 'Check the host, database, user and password in DATABASE_URL, and that the user may use the tables.';
    const findings = [failed('PostgreSQL', error, remedy), skipped('migrations', 'It needs PostgreSQL.')];
    return { findings, isReachable: false, installation: null };
  }
}

async function checkDueWork(db: Database): Promise<Finding[]> {
  const faults = overdueFaults(await new DueWorkRepository(db).oldest());
  return faults.length > 0 ? faults.map((fault) => failed('due work', fault)) : [ok('due work', 'None is overdue.')];
}

export async function checkRedis(url: string): Promise<Finding[]> {
  let queues: Queues | undefined;
  try {
    queues = new Queues(url);
    await queues.ping();
    return [ok('Redis', 'It answers, and takes jobs.'), judgeEviction(await queues.evictionPolicy().catch(() => null))];
  } catch (error) {
    return [failed('Redis', error, 'Check REDIS_URL.'), skipped('eviction policy', 'It needs Redis.')];
  } finally {
    await queues?.close();
  }
}

function judgeEviction(policy: string | null): Finding {
  const check = 'eviction policy';
  const remedy = "Set `maxmemory-policy noeviction` in redis.conf, or in your provider's settings.";
  if (policy === 'noeviction') return ok(check, 'It is noeviction.');
  if (policy === null) return warning(check, 'Redis does not report its eviction policy.', remedy);
  return failed(check, `It is ${policy}, so a full Redis drops parts of the queues.`, remedy);
}
