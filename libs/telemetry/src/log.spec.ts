import { setImmediate as tick } from 'node:timers/promises';
import { createLogger, describeError, NestLogger, OutageLog, redactText, withLogContext } from './index.js';

function capture() {
  const lines: any[] = [];
  return { lines, log: createLogger({ write: (line) => lines.push(JSON.parse(line)) }) };
}

const secret = 'hunter2hunter2hunter2';

it('gives each line the ids of its own context', async () => {
  const { log, lines } = capture();
  const handle = (requestId) =>
    withLogContext({ requestId }, async () => {
      await tick();
      withLogContext({ clusterId: 'c' }, () => log.info({ step: 1 }, 'inner'));
      log.info('outer');
    });
  await Promise.all([handle('a'), handle('b')]);
  expect(lines.map(({ requestId, clusterId, step, level }) => [requestId, clusterId, step, level])).toEqual([
    ['a', 'c', 1, 'info'],
    ['a', undefined, undefined, 'info'],
    ['b', 'c', 1, 'info'],
    ['b', undefined, undefined, 'info'],
  ]);
});

it.each(['authorization', 'Authorization', 'token', 'adminToken', 'kubeconfig', 'secret', 'client-key-data'])(
  'hides the field %s at any depth',
  (key) => {
    const { log, lines } = capture();
    log.info({
      [key]: secret,
      list: [{ [key]: { value: secret } }],
      error: Object.assign(new Error(), { [key]: secret }),
    });
    expect(lines[0][key]).toBe('[redacted]');
    expect(JSON.stringify(lines)).not.toContain('hunter2');
  },
);

it.each([
  `postgresql://sk:${secret}@db/sk`,
  `redis://:p@${secret}@cache:6379`,
  `postgresql://db/sk?password=${secret}&sslmode=require`,
  `Authorization: Bearer ${secret}`,
  `whsec_${secret}`,
  `eyJhbGciOiJSUzI1NiJ9.${secret}.c2ln`,
  `users:\n- user:\n    token: ${secret}\n`,
  JSON.stringify({ status: { kubeconfig: `a"b ${secret}` } }),
  JSON.stringify(JSON.stringify({ token: secret })),
  `-----BEGIN RSA PRIVATE KEY-----\n${secret}\n-----END RSA PRIVATE KEY-----`,
])('hides the secret in %j, in messages, fields and errors', (text) => {
  const { log, lines } = capture();
  log.error({ text, error: new Error('outer', { cause: new AggregateError([new Error(text)]) }) }, text);
  log.error(new Error(text));
  log.error('failed: %s', text);
  expect(lines[0].error.cause.errors[0].message).toContain('[redacted]');
  expect(lines[1].err.stack).toContain('[redacted]');
  expect(JSON.stringify([lines, describeError(new Error(text))])).not.toContain('hunter2');
});

it.each(['Send a Bearer token.', 'Cannot read the kubeconfig: no such file', 'https://garden:443/apis?limit=500'])(
  'leaves %j readable',
  (text) => expect(redactText(text)).toBe(text),
);

it('survives cycles and keeps a line break inside its line', () => {
  const { log, lines } = capture();
  const cycle: any = { id: 1n };
  cycle.self = cycle;
  log.info({ cycle }, 'a\n{"level":"fatal"}');
  expect(lines).toMatchObject([{ level: 'info', cycle: { self: '[circular]' } }]);
});

it("writes Nest's messages as JSON", () => {
  const { log, lines } = capture();
  const nest = new NestLogger(log);
  nest.log('Mapped route', 'Router');
  nest.error(new Error('boom'), undefined, 'Handler');
  expect(lines).toMatchObject([{ level: 'error', source: 'Handler', msg: 'boom', error: { type: 'Error' } }]);
});

it('logs the start and the end of an outage, not each failure', () => {
  const { log, lines } = capture();
  const outage = new OutageLog('Redis', log);
  outage.succeeded();
  for (let i = 0; i < 100; i++) outage.failed(new Error('refused'));
  outage.succeeded();
  expect(lines).toMatchObject([
    { msg: 'Redis is failing', cause: 'refused' },
    { msg: 'Redis works again', failures: 100 },
  ]);
});

it.each([
  ['a long error', { error: new Error('x'.repeat(500_000)) }],
  ['a long list', { list: Array(100_000).fill(1) }],
  ['many texts', Object.fromEntries(Array.from({ length: 1000 }, (_, key) => [`k${key}`, 'x'.repeat(5000)]))],
])('keeps the line of %s short, and keeps its context', (_name, fields) => {
  const { log, lines } = capture();
  withLogContext({ clusterId: 'c' }, () => log.info(fields, 'y'.repeat(500_000)));
  expect(JSON.stringify(lines[0]).length).toBeLessThan(50_000);
  expect(lines[0]).toMatchObject({ clusterId: 'c', msg: expect.stringMatching(/^y+… \[492000 more characters\]$/) });
});
