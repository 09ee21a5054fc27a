import { parse } from 'csv-parse/sync';
import { startWithPushAndEvmChains } from '../../support/api-setup';
import { push } from '../../support/push-chain';
import type { Service } from '../../support/service';

let service: Service;

beforeAll(async () => {
  service = await startWithPushAndEvmChains();
});

describe('the list of transfers', () => {
  let all: any[];
  let mine: any;

  beforeAll(async () => {
    // Another account's transfer, which the filters by account and address must leave out.
    await push(service, 'known');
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
      { accountId, addressId, direction: 'OUTBOUND' },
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

  it('ignores letter case only when asked, as the lists of accounts and addresses do', async () => {
    const addresses = ['Casey', 'casey', 'CASEY'].map((name) => ({
      externalRef: name,
      chainId: 'pushed',
      address: name,
    }));
    const other = await startWithPushAndEvmChains();
    await other.post('addresses/bulk', { addresses });
    for (const { address } of addresses) await push(other, address, { txHash: address });
    for (const [list, field] of [
      ['accounts', 'externalRef'],
      ['addresses', 'address'],
      ['transfers', 'txHash'],
    ] as const) {
      const found = async (query: string) =>
        (await other.all(`${list}?${field}=${query}`)).map((item) => item[field]).sort();
      expect([await found('Casey'), await found('caseY'), await found('caseY&ignoreCase=true')]).toEqual([
        ['Casey'],
        [],
        ['CASEY', 'Casey', 'casey'],
      ]);
    }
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
    expect(await service.get('transfers.csv?chainId=model')).toMatch(
      /^id,.*revertedAt,initiator,.*belowMinimum,purpose\r\n$/,
    );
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

  it('pages through a range of many blocks that lies among newer and older rows, whatever their times', async () => {
    const { id } = await service.watch('pushed', 'spread');
    await push(service, 'spread');
    // Every 97th block is dated far from its neighbours.
    await service.sql(
      `INSERT INTO transfers SELECT (jsonb_populate_record(t, jsonb_build_object('id', gen_random_uuid(), 'event_index', n,
         'block_height', 1000000 + n, 'block_time', to_timestamp(CASE n % 97 WHEN 0 THEN 4000 - n ELSE n END)))).*
       FROM transfers t, generate_series(1, 3600) n WHERE address_id = $1`,
      [id],
    );
    for (const [first, last] of [
      [1200, 2400],
      [2300, 3500],
      [3, 1100],
    ] as const) {
      const expected = await service.sql(
        'SELECT id FROM transfers WHERE block_height - 1000000 BETWEEN $1 AND $2 ORDER BY block_time DESC, id DESC',
        [first, last],
      );
      const range = `fromBlock=${1_000_000 + first}&toBlock=${1_000_000 + last}`;
      const listed = await service.all(`transfers?${first === 3 ? `addressId=${id}&` : ''}${range}`);
      expect(listed.map((transfer) => transfer.id)).toEqual(expected.map((row: any) => row.id));
    }
  });
});
