import { inLanes, millisecondsOf, range } from '../clients/pacing.js';
import { createTemplates, seedHistory } from '../seed/history.js';
import type { Stack } from '../stack/stack.js';
import { percentile, show } from '../statistics.js';
import type { Row } from './row.js';

const WARM_UPS = 10;

/** Each filter with a common value, and with one that little or nothing has, which is where an index is missed. */
async function pagesOf({ db, api }: Stack) {
  const { rows } = await db.query(
    `SELECT id, name, external_id FROM clusters WHERE state = 'ready' ORDER BY seq DESC LIMIT 1`,
  );
  const [{ id, name, external_id: order }] = rows;
  const laterPage = async (sort: string) => {
    const { next } = await api.json('GET', `/v1/clusters?limit=100&sort=${sort}`);
    return [`clusters?sort=${sort}&cursor=…`, `/v1/clusters?sort=${sort}&cursor=${encodeURIComponent(next)}`];
  };
  const filters = (list: string, queries: string[]) =>
    queries.map((query) => [`${list}?${query}`.replace(/\?$/, '').replace('/v1/', ''), `${list}?${query}`]);
  return new Map([
    ...filters('/v1/clusters', [
      ...['', 'state=deleted', 'state=failed', 'state=deleting,failed', 'tenant=tenant-3', 'tenant=none'],
      ...['tenant=tenant-3&state=failed', 'namespace=garden-p3', 'namespace=none', 'label=stage=stage-1'],
      ...['attention=true', 'attention=drift', 'search=k', 'search=nowhere', 'state=deleted&externalId=none'],
      ...['plan=plan-1', 'plan=none', 'outdated=true', 'outdated=false', 'plan=plan-2&outdated=true'],
      ...['1.33', '1.33.1', '1.32', '1.32.9', '1.20', '1.20.1'].map((version) => `kubernetesVersion=${version}`),
      ...[2080, 2090, 2091].map((year) => `versionExpiresBefore=${year}-06-01T00:00:00Z`),
      ...[
        'sort=-createdAt',
        'sort=-createdAt&tenant=tenant-3',
        'sort=-closedAt',
        'sort=-closedAt&tenant=tenant-3&limit=20',
      ],
      ...['sort=-closedAt&tenant=none', 'sort=-closedAt&state=released', 'sort=-closedAt&state=ready'],
    ]),
    ...(await Promise.all(['createdAt', '-createdAt', '-closedAt'].map(laterPage))),
    ['clusters?search=ID', `/v1/clusters?search=${id}`],
    ['clusters?search=EXTERNAL-ID', `/v1/clusters?search=${order}`],
    ['clusters?name=…', `/v1/clusters?name=${name}`],
    ['clusters?search=…', `/v1/clusters?search=${name.slice(2, 9)}`],
    ['clusters?externalId=…', `/v1/clusters?externalId=${order}`],
    ['clusters?label=order=…', `/v1/clusters?label=order=${order}`],
    ['clusters/…/transitions', `/v1/clusters/${id}/transitions`],
    ['clusters/…/operations', `/v1/clusters/${id}/operations`],
    ...filters('/v1/admin/deletions', [
      ...['', 'stuck=true', 'attention=on_hold', 'errorCode=ERR_INFRA_DEPENDENCIES', 'errorCode=none', 'tenant=none'],
      ...['credentialsBinding=account-1', 'credentialsBinding=none', 'requestedBy=none'],
      'requestedAfter=2100-01-01T00:00:00Z',
    ]),
    ...filters('/v1/admin/leaks', ['', 'resolved=false', 'tenant=none']),
  ] as [string, string][]);
}

async function measure(stack: Stack, samples: number) {
  const pages = await pagesOf(stack);
  const times = new Map([...pages.keys()].map((page) => [page, [] as number[]]));
  // In turn, so that a pause of the machine does not fall on one page alone.
  const round = (index: number) =>
    inLanes(
      [...pages],
      async ([page, path]) => {
        const ms = await millisecondsOf(() => stack.api.send('GET', path));
        if (index >= WARM_UPS) times.get(page)!.push(ms);
      },
      1,
    );
  await inLanes(range(WARM_UPS + samples), round, 1);
  return times;
}

export const lists: Row = async function* (stack, { listed, samples }) {
  const tenth = Math.ceil(listed / 10);
  await createTemplates(stack);
  await seedHistory(stack, 1, tenth);
  const small = await measure(stack, Math.ceil(samples / 6));
  await seedHistory(stack, tenth + 1, listed);
  const large = await measure(stack, samples);

  const pages = [...large].map(([page, ms]) => {
    const [median, before] = [percentile(ms, 50), percentile(small.get(page)!, 50)];
    return { page, median, before, p99: percentile(ms, 99), growth: median / before, n: ms.length };
  });
  for (const { page, median, before, p99 } of pages) {
    const detail = `median ${show(median)} ms, and ${show(before)} at a tenth`;
    yield { what: `\`${page}\`, p99`, clusters: listed, value: p99, unit: 'ms', detail };
  }
  const slowest = pages.reduce((a, b) => (a.p99 > b.p99 ? a : b));
  yield {
    ...{ what: 'A page of the slowest list or filter, p99', clusters: listed },
    ...{ value: slowest.p99, unit: 'ms', target: ['under', 50] },
    detail: `\`${slowest.page}\`, median ${show(slowest.median)} ms; ${pages.length} queries, n = ${slowest.n} each`,
  };
  const steepest = pages.reduce((a, b) => (a.growth > b.growth ? a : b));
  const growths = pages.map(({ growth }) => growth);
  yield {
    ...{ what: "A page's median time against that at a tenth, at worst", clusters: listed },
    ...{ value: steepest.growth, unit: 'times', target: ['at most', 2] },
    detail: `\`${steepest.page}\`; median of all queries ${show(percentile(growths, 50))}`,
  };
};
