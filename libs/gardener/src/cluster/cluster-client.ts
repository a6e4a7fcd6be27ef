import type { JsonObject } from '@app/lifecycle';
import type { ApiClient, Page, PageCall } from '../connection/api-client.js';
import { changesState, type Call } from '../connection/call.js';
import { GardenError } from '../garden-error.js';

/** How long the first address may be silent before the next is tried beside it. A diagnosis has four seconds. */
const HEAD_START_MS = 1500;

/** Sends each request to the address of a cluster that answers. Only reads look for it, so a write is sent once. */
export class ClusterClient {
  private answering?: ApiClient;

  constructor(
    private readonly first: ApiClient,
    private readonly second?: ApiClient,
  ) {}

  send(call: Call): Promise<JsonObject> {
    if (changesState(call)) return (this.answering ?? this.first).send(call);
    return this.read((client, signal) => client.send({ ...call, signal }));
  }

  page(call: PageCall): Promise<Page> {
    return this.read((client, signal) => client.page({ ...call, signal }));
  }

  unexpected(call: Call, expected: string): GardenError {
    return this.first.unexpected(call, expected);
  }

  close(): void {
    this.first.close();
    this.second?.close();
  }

  private async read<T>(request: (client: ApiClient, signal?: AbortSignal) => Promise<T>): Promise<T> {
    const { first, second } = this;
    if (!second) return request(first);
    if (this.answering) {
      // Gardener removes the external address during a deletion, so the next read looks again.
      return request(this.answering).catch((error: unknown) => {
        if (!isAnswer(error)) this.answering = undefined;
        throw error;
      });
    }
    const race = new AbortController();
    const ask = async (client: ApiClient): Promise<{ client: ApiClient; reply: Promise<T> }> => {
      const reply = request(client, race.signal);
      await reply.catch((error: unknown) => (isAnswer(error) ? undefined : reply));
      return { client, reply };
    };
    const headStart = Promise.withResolvers<void>();
    const timer = setTimeout(headStart.resolve, HEAD_START_MS);
    const preferred = ask(first);
    preferred.catch(() => headStart.resolve());
    const winner = await Promise.any([preferred, headStart.promise.then(() => ask(second))])
      .catch(({ errors }: AggregateError) => Promise.reject(failureOfBoth(errors as [GardenError, GardenError])))
      .finally(() => clearTimeout(timer));
    race.abort('the other address answered');
    this.answering = winner.client;
    return winner.reply;
  }
}

/** A refusal comes from the API server. A 502 to 504 may come from a load balancer with nothing behind it. */
function isAnswer(error: unknown): boolean {
  return !(error instanceof GardenError) || (error.status !== undefined && error.status < 502);
}

function failureOfBoth([first, second]: [GardenError, GardenError]): GardenError {
  const also = `Its internal address failed too: ${second.gardenMessage}`;
  return new GardenError(`${first.message} ${also}.`, {
    ...first,
    status: first.status ?? second.status,
    gardenMessage: `${first.gardenMessage}. ${also}`,
  });
}
