import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import type { Dispatcher } from 'undici';
import { DownForAWhileError, MisconfiguredError, ProviderError, RefusalError } from '../provider-error';

export interface HttpAnswer {
  status: number;
  retryAfterMs: number | undefined;
  /** Valid only until the answer has been interpreted, since the next answer is put in the same place. */
  bytes: Buffer;
}

export class AnswerTooLargeError extends RefusalError {
  constructor() {
    super('Provider sent an answer that is too large.');
  }
}

const utf8 = new TextDecoder();
const gunzipAsync = promisify(gunzip);
/** Bodies are joined here, since a buffer for each would wait for the collector. Only the part that is used takes memory. */
const scratch = Buffer.allocUnsafe(24 * 1024 * 1024);

/** `maxBytes` bounds the body both as it is sent and as it unpacks. */
export async function readBody(
  { headers, body }: Dispatcher.ResponseData,
  maxBytes: number,
): Promise<Buffer[]> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > maxBytes) throw new AnswerTooLargeError();
    chunks.push(chunk);
  }
  const isPacked = size > 0 && /gzip/i.test(String(headers['content-encoding']));
  return isPacked ? [await unpack(Buffer.concat(chunks.splice(0)), maxBytes)] : chunks;
}

/**
 * Empties `body`. Call it only where the bytes are used: a promise that has waited long keeps its value until V8's next
 * full collection, and answers run to megabytes.
 */
export function takeBytes(body: Buffer[]): Buffer {
  const size = body.reduce((sum, { length }) => sum + length, 0);
  const joined = size <= scratch.length ? scratch : Buffer.allocUnsafe(size);
  let end = 0;
  for (const chunk of body.splice(0)) end += chunk.copy(joined, end);
  return joined.subarray(0, size);
}

export function textOf(bytes: Buffer): string {
  return utf8.decode(bytes);
}

async function unpack(packed: Buffer, maxBytes: number): Promise<Buffer> {
  try {
    // Each chunk is a trip to the thread pool, and answers run to megabytes.
    return await gunzipAsync(packed, { maxOutputLength: maxBytes, chunkSize: 256 * 1024 });
  } catch (error) {
    if ((error as { code?: unknown }).code === 'ERR_BUFFER_TOO_LARGE') throw new AnswerTooLargeError();
    throw new ProviderError('retryable', 'Provider sent a compressed answer that cannot be unpacked.');
  }
}

const MEANING_OF_STATUS: Record<number, string> = {
  401: 'It does not accept the key.',
  402: 'The plan may be used up.',
  403: 'It does not accept the key, or where the request came from.',
  404: 'It does not know the path, or what was asked for.',
  407: 'The proxy needs a login.',
  408: 'It gave up waiting for the request.',
  413: 'The request is too large for it.',
  429: 'It is throttling requests.',
  502: 'Its gateway got no usable answer from the node.',
  503: 'It is down or overloaded.',
  504: 'Its gateway gave up waiting for the node.',
};

export function describeStatus(status: number): string {
  return `Provider returned HTTP ${status}. ${MEANING_OF_STATUS[status] ?? meaningOfClass(status)}`;
}

function meaningOfClass(status: number): string {
  if (isRedirect(status)) return 'Redirects are not followed: use the final URL.';
  if (status >= 500) return 'It had an error of its own.';
  return status >= 400 ? 'It refused the request.' : 'Only 200 counts as an answer.';
}

/** What a status means where the body says nothing better. Null where that depends on the protocol. */
export function statusFailure({ status, retryAfterMs }: HttpAnswer): ProviderError | null {
  if (status === 429) return new ProviderError('throttled', describeStatus(status), retryAfterMs);
  if (status === 503 && retryAfterMs !== undefined)
    return new DownForAWhileError(describeStatus(status), retryAfterMs);
  if (status === 401 || status === 403) return new MisconfiguredError('rejected', describeStatus(status));
  return isRedirect(status) ? new MisconfiguredError('redirected', describeStatus(status)) : null;
}

function isRedirect(status: number): boolean {
  return status >= 300 && status < 400;
}
