import type { IncomingMessage } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { KubeClient } from './client.js';
import { onWholeLines } from './http.js';

interface Stored {
  metadata: { uid: string; resourceVersion: string };
}

interface Page<T> {
  metadata: { resourceVersion: string; continue?: string };
  items: T[];
}

/** Lists a collection and follows its changes, listing again whenever the watch breaks. */
export class Informer<T extends Stored> {
  private known = new Set<string>();
  private stream?: IncomingMessage;
  private stopped = false;

  constructor(
    private readonly client: KubeClient,
    private readonly path: string,
    private readonly handlers: { changed(object: T): void; gone(uid: string): void },
  ) {}

  async start(): Promise<void> {
    void this.follow(await this.list());
  }

  stop(): void {
    this.stopped = true;
    this.stream?.destroy();
  }

  private async follow(listedAt: string): Promise<void> {
    let version: string | undefined = listedAt;
    while (!this.stopped) {
      try {
        await this.watch(version ?? (await this.list()));
      } catch {
        // The API server is away; the next round catches up.
      }
      version = undefined;
      await sleep(500, undefined, { ref: false });
    }
  }

  private async list(): Promise<string> {
    const listed = new Set<string>();
    let page: Page<T> | undefined;
    do {
      const next: string = encodeURIComponent(page?.metadata.continue ?? '');
      page = await this.client.get<Page<T>>(`${this.path}?limit=500&continue=${next}`);
      for (const item of page.items) {
        listed.add(item.metadata.uid);
        this.known.add(item.metadata.uid);
        this.handlers.changed(item);
      }
    } while (page.metadata.continue);
    for (const uid of this.known.difference(listed)) this.handlers.gone(uid);
    this.known = listed;
    return page.metadata.resourceVersion;
  }

  private async watch(version: string): Promise<void> {
    const url = `${this.path}?watch=true&timeoutSeconds=86400&resourceVersion=${version}`;
    const stream = (this.stream = await this.client.open('GET', url, {}));
    if (this.stopped || stream.statusCode !== 200) return void stream.destroy();
    onWholeLines(stream, (lines) => {
      for (const line of lines.split('\n')) if (line) this.dispatch(JSON.parse(line) as { type: string; object: T });
    });
    await new Promise((resolve) => stream.on('error', resolve).once('close', resolve));
  }

  private dispatch({ type, object }: { type: string; object: T }): void {
    if (type === 'ERROR') return;
    if (type === 'DELETED') {
      this.known.delete(object.metadata.uid);
      this.handlers.gone(object.metadata.uid);
    } else {
      this.known.add(object.metadata.uid);
      this.handlers.changed(object);
    }
  }
}
