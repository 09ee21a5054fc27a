import { request as httpRequest } from 'node:http';
import { text } from 'node:stream/consumers';
import { parse } from 'csv-parse/sync';
import { getAddress } from 'viem/utils';
import { randomAddress } from '../../tools/devkit/anvil';
import { basicAuthorization } from '../../tools/devkit/api-client';
import { ADMIN } from '../support/api';
import { started } from '../support/cleanup';
import { ModelChain } from '../support/model-chain';
import { modelChainConfig, ModelNode } from '../support/model-node';
import { push, PUSH_CHAINS, pushedEvent } from '../support/push-chain';
import { Service } from '../support/service';

const NO_SUCH_ID = '00000000-0000-4000-8000-000000000000';
const CHECKSUMMED = '0x5FbDB2315678afecb367f032d93F642f64180aa3';

let service: Service;
let account: any;

beforeAll(async () => {
  const node = await started(new ModelNode(new ModelChain(20)).listen());
  service = await Service.start({ chains: { ...PUSH_CHAINS, model: modelChainConfig([node]) } });
  await service.chainWhere('model', { status: 'UP' });
  await service.watch('pushed', 'known');
});
beforeEach(async () => {
  account = await service.post('accounts');
});

const countRows = () =>
  service.sql(
    'SELECT (SELECT count(*) FROM accounts) a, (SELECT count(*) FROM addresses) b, (SELECT count(*) FROM transfers) c, (SELECT count(*) FROM sync_runs) d',
  );

describe('bad input', () => {
  const register = 'accounts/:account/addresses';
  const evm = { chainId: 'model', address: randomAddress() };
  const forged = (value: unknown) => Buffer.from(JSON.stringify(value)).toString('base64url');

  it.each<[string, string, string, unknown, number, RegExp]>([
    ['broken JSON', 'POST', 'accounts', '{"externalRef": ', 400, /not valid JSON/],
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

describe('accounts and addresses', () => {
  it('keep an externalRef unique, and text', async () => {
    const externalRef = `Zoë's "; DROP TABLE accounts; --\\`;
    const created = await service.post('accounts', { externalRef });
    expect(created).toEqual({ id: expect.any(String), externalRef, createdAt: expect.any(String) });
    expect(await service.request('POST', 'accounts', { externalRef })).toMatchObject({ status: 409 });
    expect(await service.all(`accounts?externalRef=${encodeURIComponent(externalRef)}`)).toEqual([created]);
  });

  it('take an address with spaces around it, or in one letter case, as the same address', async () => {
    const lower = randomAddress();
    const register = (address: string) =>
      service.request('POST', `accounts/${account.id}/addresses`, { chainId: 'model', address });
    const { status, body } = await register(` ${getAddress(lower)}\n`);
    expect([status, body]).toEqual([
      201,
      {
        id: expect.any(String),
        accountId: account.id,
        chainId: 'model',
        address: lower,
        memo: null,
        asset: null,
        label: null,
        fromBlock: 19,
        status: 'ACTIVE',
        createdAt: expect.any(String),
      },
    ]);
    for (const spelling of [lower, lower.toUpperCase(), `0x${lower.slice(2).toUpperCase()}`]) {
      expect(await register(spelling)).toMatchObject({ status: 409 });
      expect(await service.all(`addresses?address=%20${spelling}`)).toEqual([body]);
    }
  });

  it('are registered in bulk, 10,000 at once, and again with no effect', async () => {
    const addresses = Array.from({ length: 10_000 }, (_, index) => ({
      externalRef: `bulk-${index % 100}`,
      chainId: 'model',
      address: randomAddress(),
    }));
    expect(await service.post('addresses/bulk?dryRun=true', { addresses })).toEqual({
      created: 10_000,
      existing: 0,
      runIds: [],
    });
    expect(await service.post('addresses/bulk', { addresses })).toEqual({
      created: 10_000,
      existing: 0,
      runIds: [],
    });
    expect(await service.post('addresses/bulk', { addresses })).toEqual({
      created: 0,
      existing: 10_000,
      runIds: [],
    });
    const [{ id }] = await service.all('accounts?externalRef=bulk-7');
    const page = await service.get(`accounts/${id}/addresses`);
    const rest = await service.get(`accounts/${id}/addresses?cursor=${page.nextCursor}`);
    expect([...page.items, ...rest.items].map(({ address }) => address)).toEqual(
      addresses.filter((_, index) => index % 100 === 7).map(({ address }) => address),
    );
    expect(rest.nextCursor).toBeNull();
  });

  it('are all refused if any is bad, with each bad one named', async () => {
    const before = await countRows();
    const item = (more: object) => ({
      externalRef: 'new',
      chainId: 'pushed',
      address: randomAddress(),
      ...more,
    });
    const addresses = [
      item({ address: 'twice', asset: 'USDC' }),
      item({ address: 'known' }),
      item({ chainId: 'model', address: 'short' }),
      item({ accountId: account.id }),
      item({ externalRef: undefined, accountId: NO_SUCH_ID }),
      item({ fromBlock: -1 }),
      item({ address: 'twice', asset: 'USDC', externalRef: 'another' }),
      item({ address: 'twice', asset: 'ETH' }),
      null,
      item({ address: 'twice', asset: 'usdc' }),
    ];
    const { status, body } = await service.request('POST', 'addresses/bulk', { addresses });
    expect([status, ...body.errors.map(({ field }: any) => field.replace('addresses', ''))]).toEqual([
      ...[
        400,
        '[1].address',
        '[2].address',
        '[3].externalRef',
        '[4].accountId',
        '[5].fromBlock',
        '[6].address',
        '[7].address',
        '[8]',
      ],
    ]);
    expect(await countRows()).toEqual(before);
  });
});

describe('observed events', () => {
  it('create a transfer, move it forward, and never back', async () => {
    const send = async (more: object) => {
      const { status, body } = await service.request(
        'POST',
        'observed-events',
        pushedEvent('known', { txHash: '0xAB', ...more }),
      );
      return `${status} ${body.result ?? body.code} ${body.status}`;
    };
    expect(await send({ status: 'SEEN', confirmations: 1 })).toBe('201 CREATED SEEN');
    expect(await send({ status: 'SEEN', confirmations: 2, txHash: '0xab', amount: 1.5 })).toBe(
      '200 NO_CHANGE SEEN',
    );
    expect(await send({ amount: '2' })).toBe('409 transfer_conflict 409');
    expect(await send({ direction: 'OUTBOUND' })).toBe('409 transfer_conflict 409');
    expect(await send({ status: 'SEEN', confirmations: 3, blockHeight: 101, blockHash: 'A' })).toBe(
      '200 UPDATED CONFIRMED',
    );
    expect(await send({ status: 'REVERTED' })).toBe('200 UPDATED REVERTED');
    expect(await send({ blockHash: 'A' })).toBe('200 NO_CHANGE REVERTED');
    expect(await send({ blockHash: 'B' })).toBe('201 CREATED CONFIRMED');
    const events = (await service.events()).filter(({ data }) => data.txHash === '0xab');
    expect(events.map(({ data }) => `${data.status} ${data.blockHeight}`)).toEqual([
      'SEEN 100',
      'CONFIRMED 101',
      'REVERTED 101',
      'CONFIRMED 100',
    ]);
  });

  it('make one transfer of the same report sent twenty times at once', async () => {
    const results = await Promise.all(
      Array.from({ length: 20 }, () => push(service, 'known', { txHash: 'raced' })),
    );
    expect(results.filter(({ result }) => result === 'CREATED')).toHaveLength(1);
  });

  it('that are SEEN keep fromBlock from being raised past them', async () => {
    const { id, address } = await service.watch('pushed', 'cutting over');
    await push(service, address, { status: 'SEEN', confirmations: 1 });
    expect(await service.request('PATCH', `addresses/${id}`, { fromBlock: 101 })).toMatchObject({
      status: 409,
    });
    expect(await service.patch(`addresses/${id}`, { fromBlock: 100 })).toMatchObject({ fromBlock: 100 });
  });

  it('settle a stored transfer of a disabled address, and start no new one', async () => {
    const { id, address } = await service.watch('pushed', 'leaving');
    await push(service, address, { status: 'SEEN', confirmations: 1 });
    await service.patch(`addresses/${id}`, { status: 'DISABLED' });
    expect(await push(service, address)).toMatchObject({ result: 'UPDATED' });
    expect(
      await service.request('POST', 'observed-events', pushedEvent(address, { txHash: 'new' })),
    ).toMatchObject({ status: 404 });
  });
});

describe('the list of transfers', () => {
  let all: any[];
  let mine: any;

  beforeAll(async () => {
    await service.post('addresses/bulk', {
      addresses: [{ externalRef: '=HYPERLINK("x"), "quoted"', chainId: 'pushed', address: 'listed' }],
    });
    [mine] = await service.all('addresses?address=listed');
    for (let index = 0; index < 12; index++) {
      const kind = {
        asset: ['USDC', 'ETH'][index % 2],
        direction: ['INBOUND', 'OUTBOUND', 'SELF'][index % 3],
        status: ['SEEN', 'CONFIRMED', 'REVERTED', 'CONFIRMED'][index % 4],
      };
      await push(service, 'listed', {
        txHash: `@listed-${index}`,
        confirmations: 1,
        amount: '123456789012345678901.000001',
        ...kind,
      });
    }
    all = await service.all('transfers');
  });

  it('is newest first, and pages through every filter with nothing lost or repeated', async () => {
    const times = all.map(({ blockTime }) => blockTime);
    expect(times).toEqual(times.toSorted().reverse());
    const { accountId, id: addressId } = mine;
    const filters: Record<string, string>[] = [
      {},
      { accountId },
      { addressId },
      { chainId: 'pushed' },
      { txHash: '@listed-2' },
      { asset: 'ETH' },
      { status: 'SEEN' },
      { direction: 'SELF' },
      { accountId, asset: 'ETH', status: 'CONFIRMED' },
    ];
    for (const filter of filters) {
      const paged: any[] = [];
      for (let cursor: string | null = ''; cursor !== null;) {
        const page: any = await service.get(
          `transfers?limit=2&${new URLSearchParams({ ...filter, ...(cursor && { cursor }) })}`,
        );
        paged.push(...page.items);
        cursor = page.nextCursor;
      }
      expect(paged.length).toBeGreaterThan(0);
      expect(paged).toEqual(
        all.filter((transfer) => Object.entries(filter).every(([key, value]) => transfer[key] === value)),
      );
    }
    expect(await service.all('transfers?chainId=model')).toEqual([]);
  });

  it('includes `from` and leaves out `to`', async () => {
    const [from, to] = [all[8].blockTime, all[2].blockTime];
    expect(await service.all(`transfers?from=${from}&to=${to.replace('Z', '+00:00')}`)).toEqual(
      all.filter(({ blockTime }) => blockTime >= from && blockTime < to),
    );
  });

  it('comes as CSV with every field, exact amounts and no formula', async () => {
    const rows = parse<any>(await service.get<string>(`transfers.csv?addressId=${mine.id}&status=SEEN`), {
      columns: true,
    });
    expect(rows).toHaveLength(3);
    expect(Object.keys(rows[0])).toEqual(Object.keys(all[0]));
    expect(rows[0]).toMatchObject({
      amount: '123456789012345678901.000001',
      externalRef: `'=HYPERLINK("x"), "quoted"`,
      txHash: "'@listed-8",
      historical: 'false',
      replaces: '',
    });
    expect(await service.get('transfers.csv?chainId=model')).toMatch(/^id,.*revertedAt\r\n$/);
  });

  it('comes as CSV beyond one page', async () => {
    const { id } = await service.watch('pushed', 'many');
    await push(service, 'many');
    await service.sql(
      `INSERT INTO transfers SELECT (jsonb_populate_record(t, jsonb_build_object('id', gen_random_uuid(), 'event_index', n))).*
       FROM transfers t, generate_series(1, 2499) n WHERE address_id = $1`,
      [id],
    );
    const rows = parse<any>(await service.get<string>(`transfers.csv?addressId=${id}`), { columns: true });
    expect([rows.length, new Set(rows.map((row) => row.id)).size]).toEqual([2500, 2500]);
  });
});

describe('OpenAPI', () => {
  it('describes every route with a summary, and its fields with examples', async () => {
    const { paths, components } = await service.as(null).get('/openapi.json');
    const operations = Object.values<any>(paths).flatMap((path) => Object.values<any>(path));
    expect(operations.length).toBeGreaterThan(50);
    expect(operations.filter(({ summary }) => !summary)).toEqual([]);
    expect(
      Object.values<any>(components.schemas.TransferDto.properties).filter(
        ({ example }) => example === undefined,
      ),
    ).toEqual([]);
    expect(await service.as(null).get('/docs')).toContain('swagger-ui');
  });
});
