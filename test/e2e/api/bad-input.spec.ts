import { request as httpRequest } from 'node:http';
import { text } from 'node:stream/consumers';
import { randomAddress } from '../../../tools/devkit/anvil';
import { basicAuthorization } from '../../../tools/devkit/api-client';
import { ADMIN } from '../../support/api';
import { countRowsOf, NO_SUCH_ID, startWithPushAndEvmChains } from '../../support/api-setup';
import { pushedEvent } from '../../support/push-chain';
import type { Service } from '../../support/service';

const CHECKSUMMED = '0x5FbDB2315678afecb367f032d93F642f64180aa3';

let service: Service;
let account: any;
const countRows = () => countRowsOf(service);

beforeAll(async () => {
  service = await startWithPushAndEvmChains();
});
beforeEach(async () => {
  account = await service.post('accounts');
});

describe('bad input', () => {
  const register = 'accounts/:account/addresses';
  const evm = { chainId: 'model', address: randomAddress() };
  const forged = (value: unknown) => Buffer.from(JSON.stringify(value)).toString('base64url');

  it.each<[string, string, string, unknown, number, RegExp]>([
    ['broken JSON', 'POST', 'accounts', '{"externalRef": ', 400, /not valid JSON/],
    ['broken JSON, unquoted', 'POST', 'accounts', '{"a": secret}', 400, /^(?!.*secret).*not valid JSON/],
    ['a list for an object', 'POST', 'accounts', '[]', 400, /JSON object/],
    [
      'nesting 50,000 deep',
      'POST',
      'accounts',
      `{"externalRef":${'['.repeat(50_000)}${']'.repeat(50_000)}}`,
      400,
      /nested/,
    ],
    ['a NUL', 'POST', 'accounts', { externalRef: 'a\0b' }, 400, /externalRef.*NUL/],
    ['half a surrogate pair', 'POST', 'accounts', { externalRef: '\ud800' }, 400, /externalRef.*Unicode/],
    ['a number for text', 'POST', 'accounts', { externalRef: 5 }, 400, /externalRef: must be text/],
    ['an unknown field', 'POST', 'accounts', { externalref: 'a' }, 400, /externalref: is not a known field/],
    ['a NUL in a query', 'GET', 'transfers?txHash=%00', undefined, 400, /txHash.*NUL/],
    ['a NUL in a path', 'GET', 'chains/%00', undefined, 404, /no such chain/],
    ["a NUL in a user's name", 'GET', 'users/%00', undefined, 404, /no such user/],
    ['a broken escape', 'GET', 'chains/%zz', undefined, 400, /url/],
    ['an id that is no UUID', 'GET', 'transfers/42', undefined, 400, /id: must be a UUID/],
    ['a bad id and a bad body', 'PATCH', 'addresses/42', { status: 1 }, 400, /id: must be a UUID/],
    ['an id that is nobody', 'GET', `accounts/${NO_SUCH_ID}/addresses`, undefined, 404, /no such account/],
    ['a filter given twice', 'GET', 'transfers?asset=a&asset=b', undefined, 400, /asset/],
    ['a mistyped filter', 'GET', 'transfers?acountId=1', undefined, 400, /acountId/],
    ['a limit too high', 'GET', 'transfers?limit=1001', undefined, 400, /limit.*1000/],
    ['a time with no zone', 'GET', 'transfers?from=2027-01-01T10:00:00', undefined, 400, /from.*zone/],
    ['a cursor of noise', 'GET', 'transfers?cursor=abc', undefined, 400, /cursor/],
    [
      'a forged cursor',
      'GET',
      `transfers?cursor=${forged(['transfers', [1e300, "'"]])}`,
      undefined,
      400,
      /cursor/,
    ],
    ["another list's cursor", 'GET', `sync-runs?cursor=${forged(['accounts', 1])}`, undefined, 400, /cursor/],
    [
      'a forged position in the feed',
      'GET',
      `events?after=${forged(['events', [-1, 0]])}`,
      undefined,
      400,
      /after/,
    ],
    [
      'a position that the feed never issued',
      'GET',
      `events?after=${forged(['events', [9999, 5]])}`,
      undefined,
      410,
      /restored/,
    ],
    ['a short address', 'POST', register, { ...evm, address: '0x1234' }, 400, /40 hex/],
    [
      'a wrong checksum',
      'POST',
      register,
      { ...evm, address: CHECKSUMMED.replace('Fb', 'fB') },
      400,
      /checksum/,
    ],
    ['a memo on an EVM chain', 'POST', register, { ...evm, memo: '1' }, 400, /memo/],
    ['a fromBlock beyond any chain', 'POST', register, { ...evm, fromBlock: 1e30 }, 400, /fromBlock/],
    ['an unknown chain', 'POST', register, { ...evm, chainId: 'nowhere' }, 404, /Unsupported chain/],
    ['an unknown asset', 'POST', register, { ...evm, asset: 'DOGE' }, 404, /Unsupported asset/],
    ['too many addresses', 'POST', 'addresses/bulk', { addresses: Array(10_001).fill({}) }, 400, /10000/],
    [
      'a rescan that runs backwards',
      'POST',
      'chains/model/rescans',
      { fromBlock: 5, toBlock: 4 },
      400,
      /toBlock/,
    ],
    ['a rescan of a push chain', 'POST', 'chains/pushed/rescans', { fromBlock: 5 }, 409, /no blocks/],
    [
      'too many decimals',
      'POST',
      'observed-events',
      pushedEvent('known', { amount: '0.0000001' }),
      400,
      /6 decimals/,
    ],
    ['an amount of zero', 'POST', 'observed-events', pushedEvent('known', { amount: 0 }), 400, /above zero/],
    [
      'an amount above 256 bits',
      'POST',
      'observed-events',
      pushedEvent('known', { amount: '1e80' }),
      400,
      /2\^256/,
    ],
    [
      'a NUL in an event',
      'POST',
      'observed-events',
      pushedEvent('known', { txHash: '\0' }),
      400,
      /txHash.*NUL/,
    ],
    [
      'an event for an unwatched address',
      'POST',
      'observed-events',
      pushedEvent('unknown'),
      404,
      /No active address/,
    ],
    [
      'an event on a followed chain',
      'POST',
      'observed-events',
      pushedEvent('known', { chainId: 'model' }),
      409,
      /push and bridge/,
    ],
    [
      'a malformed hash to watch',
      'POST',
      'watched-transactions',
      { chainId: 'model', txHash: '0x12' },
      400,
      /64 hex/,
    ],
    [
      'a watch on a push chain',
      'POST',
      'watched-transactions',
      { chainId: 'pushed', txHash: 'a' },
      409,
      /cannot look/,
    ],
    ['an unknown route', 'GET', 'nothing', undefined, 404, /nothing/],
  ])(
    'such as %s gets a problem that names the cause, and stores nothing',
    async (_name, method, path, body, status, cause) => {
      const before = await countRows();
      const answer = await service.request(method, path.replace(':account', account.id), body);
      expect(answer.body).toMatchObject({ status, code: expect.any(String), requestId: expect.any(String) });
      expect([answer.status, answer.headers.get('content-type')]).toEqual([
        status,
        expect.stringContaining('application/problem+json'),
      ]);
      expect(`${answer.body.title}: ${answer.body.detail}`).toMatch(cause);
      expect(await countRows()).toEqual(before);
    },
  );

  it.each(['accounts', 'addresses/bulk'])(
    'such as a body of 100 MB for %s is refused before it is read',
    async (path) => {
      const headers = {
        authorization: basicAuthorization(ADMIN),
        'content-type': 'application/json',
        'content-length': 100_000_000,
      };
      const answer = await new Promise<string>((resolve) => {
        httpRequest(`${service.url}/api/v1/${path}`, { method: 'POST', headers }, (response) =>
          resolve(text(response)),
        )
          .on('error', () => undefined)
          .write('{');
      });
      expect(JSON.parse(answer)).toMatchObject({ status: 413, detail: expect.stringContaining('too large') });
    },
  );

  it("such as a form is refused, under the caller's own request id", async () => {
    const headers = { 'content-type': 'application/x-www-form-urlencoded', 'x-request-id': 'mine-1' };
    expect(await service.request('POST', 'accounts', 'externalRef=a', headers)).toMatchObject({
      status: 415,
      body: { requestId: 'mine-1' },
    });
  });
});
