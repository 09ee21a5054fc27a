const TIMEOUT_MS = 20_000;
const DOWNLOAD_TIMEOUT_MS = 600_000;

export type Query = Record<string, string | number | null | undefined>;

/** A path with its query, less the empty values. */
export function withQuery(path: string, query: Query): string {
  const given = Object.entries(query).filter(([, value]) => (value ?? '') !== '');
  const text = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return text ? `${path}${path.includes('?') ? '&' : '?'}${text}` : path;
}

export class ApiError extends Error {
  /** `status` is null where no answer came. */
  constructor(
    readonly status: number | null,
    message: string,
  ) {
    super(message);
  }
}

export function hasStatus(error: unknown, status: number): boolean {
  return error instanceof ApiError && error.status === status;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The public API, called with the session's cookie. */
export class Api {
  constructor(private readonly onUnauthorized?: () => void) {}

  async get<T>(path: string, query: Query = {}): Promise<T> {
    return (await this.request('GET', withQuery(path, query))).json() as Promise<T>;
  }

  async post<T>(path: string, body: object = {}): Promise<T> {
    return (await this.request('POST', path, body)).json() as Promise<T>;
  }

  async patch(path: string, body: object): Promise<void> {
    await this.request('PATCH', path, body);
  }

  async delete(path: string): Promise<void> {
    await this.request('DELETE', path);
  }

  async download(path: string): Promise<Blob> {
    return (await this.request('GET', path, undefined, DOWNLOAD_TIMEOUT_MS)).blob();
  }

  private async request(
    method: string,
    path: string,
    body?: object,
    timeoutMs = TIMEOUT_MS,
  ): Promise<Response> {
    const response = await fetch(`api/v1/${path}`, {
      method,
      body: body && JSON.stringify(body),
      // With this header only the cookie counts, and a 401 does not open the browser's own sign-in dialog.
      headers: {
        'x-requested-with': 'asset-sync-console',
        ...(body && { 'content-type': 'application/json' }),
      },
      cache: 'no-store',
      signal: AbortSignal.timeout(timeoutMs),
    }).catch(() => {
      throw new ApiError(null, 'The service did not answer.');
    });
    if (response.ok) return response;
    if (response.status === 401) this.onUnauthorized?.();
    // A proxy's error page is no problem document.
    const problem = (await response.json().catch(() => null)) as { detail?: string } | null;
    throw new ApiError(response.status, problem?.detail ?? `The service answered HTTP ${response.status}.`);
  }
}
