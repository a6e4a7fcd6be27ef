import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { answersOk, freePort, startProgram, withLoopbackAws } from '../../apps/devstack/src/programs/index.js';
import { scratchDir } from '../support/index.js';

export const REGION = 'eu-west-1';

/** moto, and a front for it that notes shootkeeper's requests and can fail some of them. */
export async function startMoto() {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const env = withLoopbackAws({ PATH: process.env.PATH, HOME: await scratchDir() }, url);
  const moto = await startProgram({
    command: 'moto_server',
    args: ['--host', '127.0.0.1', '--port', String(port)],
    env: { ...env, MOTO_EC2_LOAD_DEFAULT_AMIS: 'false' },
    ready: () => answersOk(`${url}/moto-api/data.json`),
  });

  const actions = new Set<string>();
  const failures = new Set<(body: string) => { status: number; code: string } | undefined>();
  const front = createServer(async (incoming, response) => {
    const body = await text(incoming);
    const service = /Credential=(?:[^/]+\/){3}([^/]+)/.exec(incoming.headers.authorization ?? '')?.[1];
    actions.add(`${service}:${new URLSearchParams(body).get('Action')}`);
    const failure = [...failures].map((fails) => fails(decodeURIComponent(body))).find(Boolean);
    if (failure) {
      const error = `<Error><Code>${failure.code}</Code><Message>The test said no.</Message></Error>`;
      const xml =
        service === 'ec2'
          ? `<Response><Errors>${error}</Errors></Response>`
          : `<ErrorResponse>${error}</ErrorResponse>`;
      return response.writeHead(failure.status).end(xml);
    }
    request(url + incoming.url, { method: incoming.method, headers: incoming.headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode!, answer.headers)),
    )
      .on('error', () => response.destroy())
      .end(body);
  }).listen(0, '127.0.0.1');
  await once(front, 'listening');

  return {
    /** For the SDK's clients with which a test builds things. */
    config: { endpoint: url, region: REGION, credentials: { accessKeyId: 'dummy', secretAccessKey: 'dummy' } },
    /** For shootkeeper. */
    frontUrl: `http://127.0.0.1:${(front.address() as AddressInfo).port}`,
    actions,
    /** Fails shootkeeper's requests that match, until the result is called. */
    fail(pattern: RegExp, status: number, code: string) {
      const fails = (body: string) => (pattern.test(body) ? { status, code } : undefined);
      failures.add(fails);
      return () => failures.delete(fails);
    },
    /** Saves the script in a folder of its own, and runs it there with the real AWS CLI. */
    async run(script: string, more: NodeJS.ProcessEnv = {}) {
      const cwd = await scratchDir();
      await writeFile(join(cwd, 'teardown.sh'), script);
      return new Promise<{ code: unknown; output: string; cwd: string }>((done) =>
        execFile(
          'sh',
          ['teardown.sh'],
          { cwd, env: { ...env, TEARDOWN_WAIT_SECONDS: '0', ...more } },
          (error, stdout, stderr) => done({ code: error?.code ?? 0, output: stdout + stderr, cwd }),
        ),
      );
    },
    async stop() {
      front.close().closeAllConnections();
      await moto.kill();
    },
  };
}

export type Moto = Awaited<ReturnType<typeof startMoto>>;
