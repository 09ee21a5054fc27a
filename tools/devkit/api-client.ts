import { request } from 'undici';

export interface Answer<Body> {
  status: number;
  headers: Headers;
  body: Body;
}

export interface Login {
  username: string;
  password: string;
}

export function basicAuthorization({ username, password }: Login): string {
  return `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}`;
}

/** The public API, as any client sees it. `Body` is what answers are taken for where a call names no type. */
export class ApiClient<Body = unknown> {
  constructor(
    readonly url: string,
    /** A string is an API key. */
    readonly login: Login | string | null,
  ) {}

  as(login: Login | string | null): ApiClient<Body> {
    return new ApiClient(this.url, login);
  }

  /** A path that starts with a slash is taken from the root, any other from /api/v1. A string is sent as it is. */
  async request<T = Body>(
    method: string,
    path: string,
    body?: unknown,
    headers: Record<string, string> = {},
  ): Promise<Answer<T>> {
    // Not `fetch`, which takes longer than the service does to answer.
    const response = await request(new URL(path.startsWith('/') ? path : `/api/v1/${path}`, this.url), {
      method,
      body: body === undefined || typeof body === 'string' ? body : JSON.stringify(body),
      headers: {
        ...(body !== undefined && { 'content-type': 'application/json' }),
        ...(this.login && {
          authorization:
            typeof this.login === 'string' ? `Bearer ${this.login}` : basicAuthorization(this.login),
        }),
        ...headers,
      },
    });
    const answered = new Headers(response.headers as Record<string, string>);
    const isJson = answered.get('content-type')?.includes('json');
    return {
      status: response.statusCode,
      headers: answered,
      body: (await (isJson ? response.body.json() : response.body.text())) as T,
    };
  }

  get<T = Body>(path: string): Promise<T> {
    return this.succeed('GET', path);
  }

  post<T = Body>(path: string, body?: unknown): Promise<T> {
    return this.succeed('POST', path, body);
  }

  patch<T = Body>(path: string, body: unknown): Promise<T> {
    return this.succeed('PATCH', path, body);
  }

  /** Every item of a list, or of the feed. */
  async all<T = Body>(path: string): Promise<T[]> {
    const all: T[] = [];
    const first = `${path}${path.includes('?') ? '&' : '?'}limit=1000`;
    for (let next = first; ;) {
      const { items, nextCursor } = await this.get<{ items: T[]; nextCursor: string | null }>(next);
      all.push(...items);
      if (nextCursor === null || items.length === 0) return all;
      next = `${first}&${path === 'events' ? 'after' : 'cursor'}=${nextCursor}`;
    }
  }

  private async succeed<T>(method: string, path: string, body?: unknown): Promise<T> {
    const answer = await this.request<T>(method, path, body);
    if (answer.status >= 300)
      throw new Error(`${method} ${path} answered ${answer.status}: ${JSON.stringify(answer.body)}`);
    return answer.body;
  }
}
