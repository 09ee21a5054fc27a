import type { FastifyRequest } from 'fastify';
import getRawBody, { type RawBodyError } from 'raw-body';
import { InvalidInputError } from '../../../domain';
import { Problem } from '../problem';
import { type ParseJson, USUAL_BODY_BYTES } from './body.decorators';
import { requireJsonWithinLimits } from './json-limits';

/** Reads a JSON object. No body at all counts as an empty one. */
export async function readBody({ raw, headers, routeOptions }: FastifyRequest): Promise<object> {
  const { maxBodyBytes: limit = USUAL_BODY_BYTES, parseJson = JSON.parse } = routeOptions.config;
  const bytes = await getRawBody(raw, { limit, length: headers['content-length'] }).catch(
    (error: unknown) => {
      throw (error as RawBodyError).type === 'entity.too.large'
        ? new Problem(413, 'payload_too_large', `The body is too large: this route takes ${limit} bytes.`, {
            headers: { connection: 'close' },
          })
        : new Problem(400, 'bad_request', 'The body did not arrive whole.');
    },
  );
  if (bytes.length === 0) return {};
  if (!/^application\/json\s*(;|$)/i.test(headers['content-type'] ?? ''))
    throw new Problem(
      415,
      'unsupported_media_type',
      'Send the body as JSON, with Content-Type: application/json.',
    );
  requireJsonWithinLimits(bytes);
  return parseObject(bytes.toString(), parseJson);
}

function parseObject(text: string, parseJson: ParseJson): object {
  let body: unknown;
  try {
    body = parseJson(text);
  } catch (error) {
    // The parser's message quotes the body, which may hold a secret or a signed transaction.
    const place = / at position \d+/.exec((error as Error).message)?.[0] ?? '';
    throw new Problem(400, 'invalid_json', `The body is not valid JSON${place}.`);
  }
  // The text is checked and not the value, because a parser that does not round gives an object for a number.
  if (!text.trimStart().startsWith('{')) throw InvalidInputError.at('body', 'must be a JSON object');
  return body as object;
}
