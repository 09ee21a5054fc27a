import { inPlainWords } from './plain-words';
import type { FieldError, Problem } from './types';

const TIMEOUT_MS = 20_000;
const DOWNLOAD_TIMEOUT_MS = 600_000;

export type Query = Record<string, string | number | boolean | null | undefined>;

/** A path with its query, less the empty values. */
export function withQuery(path: string, query: Query): string {
  const given = Object.entries(query).filter(([, value]) => (value ?? '') !== '');
  const text = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return text ? `${path}${path.includes('?') ? '&' : '?'}${text}` : path;
}

export class ApiError extends Error {
  /** `status` is null where no whole answer came. */
  constructor(
    readonly status: number | null,
    message: string,
    readonly fields: FieldError[] = [],
  ) {
    super(inPlainWords(message));
  }

  /** For a mistake that the console finds by itself, to be shown like the service's. */
  static at(field: string, message: string): ApiError {
    return new ApiError(400, message, [{ field, message }]);
  }
}

export function hasStatus(error: unknown, status: number): boolean {
  return error instanceof ApiError && error.status === status;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Gives undefined in place of an answer with this status. */
export async function unlessStatus<T>(status: number, answer: Promise<T>): Promise<T | undefined> {
  try {
    return await answer;
  } catch (error) {
    if (hasStatus(error, status)) return undefined;
    throw error;
  }
}

/** The public API, called with the session's cookie. */
export class Api {
  constructor(private readonly onUnauthorized?: () => void) {}

  get<T>(path: string, query: Query = {}): Promise<T> {
    return this.request('GET', withQuery(path, query), (response) => response.json() as Promise<T>);
  }

  post<T>(path: string, body: object = {}): Promise<T> {
    return this.request('POST', path, (response) => response.json() as Promise<T>, body);
  }

  async patch(path: string, body: object): Promise<void> {
    await this.request('PATCH', path, (response) => response.text(), body);
  }

  async delete(path: string): Promise<void> {
    await this.request('DELETE', path, (response) => response.text());
  }

  download(path: string): Promise<Blob> {
    return this.request('GET', path, (response) => response.blob(), undefined, DOWNLOAD_TIMEOUT_MS);
  }

  private async request<T>(
    method: string,
    path: string,
    read: (response: Response) => Promise<T>,
    body?: object,
    timeoutMs = TIMEOUT_MS,
  ): Promise<T> {
    // The browser's own words for a failure, such as "Failed to fetch", tell a user nothing.
    const failWith = (message: string) => (): never => {
      throw new ApiError(
        null,
        method === 'GET' ? message : `${message} Check whether it acted before you try again.`,
      );
    };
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
    }).catch(failWith('The service did not answer.'));
    if (response.ok) return read(response).catch(failWith('The service’s answer broke off.'));
    if (response.status === 401) this.onUnauthorized?.();
    // A proxy's error page is no problem document.
    const problem = (await response.json().catch(() => null)) as Partial<Problem> | null;
    throw new ApiError(
      response.status,
      problem?.detail ?? `The service answered HTTP ${response.status}.`,
      problem?.errors,
    );
  }
}
