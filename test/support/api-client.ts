export interface Reply<Body = any> {
  status: number;
  /** Parsed if it is JSON, else the text. */
  body: Body;
  headers: Headers;
}

export interface RequestOptions {
  /** A string or bytes go as they are, anything else as JSON. */
  body?: unknown;
  headers?: Record<string, string>;
}

type HeadersOnly = Pick<RequestOptions, 'headers'>;

/** Plain HTTP with a token. No status is an error, since tests assert on it. */
export class ApiClient {
  constructor(
    readonly url: string,
    readonly token: string | null,
  ) {}

  /** The same api with another token, or with none. */
  as(token: string | null) {
    return new ApiClient(this.url, token);
  }

  get = (path: string, options?: HeadersOnly) => this.request('GET', path, options);
  delete = (path: string, options?: HeadersOnly) => this.request('DELETE', path, options);
  post = (path: string, body?: unknown, options?: HeadersOnly) => this.request('POST', path, { body, ...options });
  put = (path: string, body?: unknown, options?: HeadersOnly) => this.request('PUT', path, { body, ...options });
  patch = (path: string, body?: unknown, options?: HeadersOnly) => this.request('PATCH', path, { body, ...options });

  async request(method: string, path: string, { body, headers: given }: RequestOptions = {}): Promise<Reply> {
    const headers = new Headers(given);
    if (this.token && !headers.has('authorization')) headers.set('authorization', `Bearer ${this.token}`);
    if (body !== undefined && !headers.has('content-type')) headers.set('content-type', 'application/json');
    const payload = typeof body === 'string' || ArrayBuffer.isView(body) ? (body as string) : JSON.stringify(body);

    const response = await fetch(this.url + path, { method, headers, body: payload, redirect: 'manual' });
    const text = await response.text();
    const isJson = text !== '' && /\bjson\b/.test(response.headers.get('content-type') ?? '');
    return { status: response.status, body: isJson ? JSON.parse(text) : text, headers: response.headers };
  }

  /** The items of every page of a list. */
  async listAll<Item = any>(path: string): Promise<Item[]> {
    const firstPage = `${path}${path.includes('?') ? '&' : '?'}limit=1000`;
    const items: Item[] = [];
    for (let page: string | null = firstPage; page;) {
      const body: { items: Item[]; next: string | null } = bodyOf(await this.get(page), 200);
      items.push(...body.items);
      page = body.next && `${firstPage}&cursor=${encodeURIComponent(body.next)}`;
    }
    return items;
  }
}

/** The body of a reply that must have this status. */
export function bodyOf<Body>({ status, body }: Reply<Body>, expected: number): Body {
  if (status !== expected)
    throw new Error(`Expected ${expected}, but the api answered ${status}: ${JSON.stringify(body)}`);
  return body;
}
