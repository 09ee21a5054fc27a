import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { StrKey, xdr } from '@stellar/stellar-base';
import { BATCH } from '../../../src/cli/import/importer';
import { ADMIN } from '../../support/api';
import { newKey } from '../../support/auth-setup';
import { onCleanup, started } from '../../support/cleanup';
import { runCommand } from '../../support/command';
import { testDirectory } from '../../support/database';
import { FakeStellar, stellarAccount } from '../../support/fake-stellar';
import { PUSH_CHAINS } from '../../support/push-chain';
import { Service } from '../../support/service';

const FULL_BATCH_ROWS = BATCH.rows;

describe('asset-sync import', () => {
  let service: Service;
  let stellar: FakeStellar;
  /** Rows that are valid, to make a file longer than one request. */
  const filler = (prefix: string, length = 60) =>
    Array.from({ length }, (_, index) => `${prefix}-${index},pushed,${prefix}-${index}`);
  const stored = async () => (await service.sql('SELECT count(*) FROM addresses'))[0].count as number;

  beforeAll(async () => {
    stellar = await started(new FakeStellar().listen());
    service = await Service.start({
      chains: { ...PUSH_CHAINS, stellar: stellar.chain() },
    });
    await service.watch('stellar', stellarAccount());
    await service.watch('pushed', 'taken');
  });

  beforeEach(() => {
    const batchRows = jest.replaceProperty(BATCH, 'rows', 50);
    onCleanup(() => batchRows.restore());
  });

  function runImport(rows: string[], args: string[] = [], password = ADMIN.password) {
    const directory = testDirectory();
    writeFileSync(
      join(directory, 'addresses.csv'),
      ['externalRef,chainId,address,memo,asset,fromBlock', ...rows].join('\n'),
    );
    return runCommand(['import', 'addresses.csv', '--url', service.url, ...args], directory, {
      ASSET_SYNC_USERNAME: 'admin',
      ASSET_SYNC_PASSWORD: password,
    });
  }

  it("gives an account the role that any of its rows names, and ignores another system's ids", async () => {
    const directory = testDirectory();
    const run = (...rows: string[]) => {
      writeFileSync(
        join(directory, 'roles.csv'),
        ['externalRef,chainId,address,Role,accountId', ...rows].join('\n'),
      );
      return runCommand(['import', 'roles.csv', '--url', service.url], directory, {
        ASSET_SYNC_USERNAME: 'admin',
        ASSET_SYNC_PASSWORD: ADMIN.password,
      });
    };
    const rows = ['cold,pushed,cold-1,,17', ...filler('between'), 'cold,pushed,cold-2,house,17'];
    expect(await run('cold,pushed,cold-0,GAS', 'vip,pushed,vip,VIP', ...rows)).toMatchObject({
      code: 1,
      output: expect.stringMatching(/Line 3: role: VIP is none of[^]*Line 65: role: is GAS/),
    });
    expect(await run(...rows)).toMatchObject({ code: 0 });
    expect(await service.all('accounts?externalRef=cold')).toMatchObject([{ role: 'HOUSE' }]);
  });

  it('tries a file, imports it, and does nothing the second time, also with a memo far above its bare address', async () => {
    const shared = stellarAccount();
    const rows = [`customer,stellar,${shared},42,,900`, ...filler('good'), `house,stellar,${shared}`];
    const before = await stored();
    expect(await runImport(rows, ['--dry-run'])).toMatchObject({
      code: 0,
      output: expect.stringContaining('62 rows: 62 would be created, 0 existing.'),
    });
    expect(await stored()).toBe(before);
    expect(await runImport(rows)).toMatchObject({
      code: 0,
      output: expect.stringMatching(/Importing +\[=+\] 100%[^]*62 created[^]*sync runs/),
    });
    expect(await runImport(rows)).toMatchObject({
      code: 0,
      output: expect.stringContaining('0 created, 62 existing.'),
    });
    expect(await service.all(`addresses?address=${shared}`)).toMatchObject([
      { memo: null },
      { memo: '42', fromBlock: 900 },
    ]);
  });

  it('reads the past once, however many requests the file takes', async () => {
    await service.runsEnded();
    const before = (await service.all('sync-runs')).length;
    const contract = () => StrKey.encodeContract(randomBytes(32));
    const rows = Array.from({ length: 101 }, () => `many,stellar,${contract()},,,900`);
    expect(await runImport(rows)).toMatchObject({ code: 0 });

    const [run, ...earlier] = await service.runsEnded();
    expect(earlier).toHaveLength(before);
    await service.chainWhere('stellar', { unread: [] });
    expect(run).toMatchObject({ purpose: 'CATCH_UP', fromBlock: 900, progress: { done: run.toBlock - 899 } });
  });

  it("reads a shared address's past only when all its memos are in", async () => {
    const shared = stellarAccount();
    stellar.pay(shared, 1, { memo: xdr.ScVal.scvString('59') });
    await service.chainWhere('stellar', { confirmedHeight: stellar.latestLedger });
    const memos = Array.from({ length: 60 }, (_, memo) => `memo-${memo},stellar,${shared},${memo},,900`);
    expect(await runImport([`shared,stellar,${shared},,,900`, ...memos])).toMatchObject({ code: 0 });
    await service.transfersBecome([{ externalRef: 'memo-59', historical: false }]);
  });

  it('has the past read although a hundred lower ranges are unread', async () => {
    const wallet = stellarAccount();
    stellar.pay(wallet, 1);
    await service.chainWhere('stellar', { confirmedHeight: stellar.latestLedger });
    await service.sql(
      `INSERT INTO unread_blocks (chain_id, reason, awaits_rescan, blocks)
       SELECT 'stellar', 'BEFORE_UPGRADE', true, range_agg(int8range(2 * nth, 2 * nth + 1)) FROM generate_series(1, 100) nth`,
    );
    expect(await runImport([`late,stellar,${wallet},,,900`])).toMatchObject({ code: 0 });
    await service.runsEnded();
    expect(await service.transfers()).toContainEqual(expect.objectContaining({ externalRef: 'late' }));
  });

  it('names each bad row of the whole file, and imports none', async () => {
    const before = await stored();
    const { code, output } = await runImport([
      'first,pushed,twice',
      'x,nowhere,a',
      'x,pushed,taken',
      ...filler('bad'),
      'second,pushed,twice',
      `x,stellar,${stellarAccount()},1.2E+18`,
      `x,stellar,${stellarAccount()},5`,
      'x,pushed,b,,DOGE',
      ',pushed,c',
    ]);
    expect(output.match(/^Line \d+: \w+/gm)!.sort()).toEqual([
      ...[
        'Line 3: chainId',
        'Line 4: address',
        'Line 65: address',
        'Line 66: memo',
        'Line 67: memo',
        'Line 68: asset',
        'Line 69: externalRef',
      ],
    ]);
    expect([code, await stored(), output]).toEqual([
      1,
      before,
      expect.stringContaining('7 of 68 rows are bad. Nothing was imported.'),
    ]);
  });

  it.each([
    ['has no rows', [''], 'no rows below its header'],
    [
      'has stray quotes that swallow rows',
      ['a,pushed,a,"vip', 'b,pushed,b', 'c,pushed,c,Smith"', 'd,pushed,d'],
      'Line 4: row: ends a quoted value',
    ],
    [
      'has long numbers that a spreadsheet has rounded',
      ['1234567890123450000,pushed,a', '2234567890123450,pushed,b'],
      'Line 2: externalRef: a spreadsheet has rounded',
    ],
    ['stops being CSV far down', [...filler('broken', 300), 'x,pushed,"y'], 'is not valid CSV'],
  ])('imports nothing from a file that %s', async (_name, rows, message) => {
    const before = await stored();
    expect(await runImport(rows)).toMatchObject({ code: 1, output: expect.stringContaining(message) });
    expect(await stored()).toBe(before);
  });

  it('sends no more rows at once than the service takes', async () => {
    BATCH.rows = FULL_BATCH_ROWS;
    expect(await runImport(filler('full', FULL_BATCH_ROWS + 1), ['--dry-run'])).toMatchObject({
      code: 0,
      output: expect.stringContaining(`${FULL_BATCH_ROWS + 1} would be created`),
    });
  });

  it('says so when the password is wrong', async () => {
    expect(await runImport(['x,pushed,y'], [], 'wrong')).toMatchObject({
      code: 1,
      output: expect.stringContaining('answered 401'),
    });
  });

  it('takes an API key, and an export of addresses with their lists of assets', async () => {
    const source = await Service.start({ chains: PUSH_CHAINS, env: { ASSET_SYNC_ROLE: 'api' } });
    const item = (address: string, assets: string[] | null) => ({
      externalRef: address,
      chainId: 'pushed',
      address,
      assets,
    });
    const addresses = [
      item('one', ['ETH']),
      item('both', ['USDC', 'ETH']),
      ...['-all', '="x"', "'=y", '1234567890123450', '1234567890123451'].map((text) => item(text, null)),
    ];
    await source.post('addresses/bulk', { addresses });
    const directory = testDirectory();
    writeFileSync(join(directory, 'export.csv'), await source.get<string>('addresses.csv'));

    const target = await Service.start({ chains: PUSH_CHAINS });
    const key = await newKey(target, 'accounts:write', 'chains:read', 'runs:write');
    const command = ['import', 'export.csv', '--url', target.url];
    expect(await runCommand(command, directory, { ASSET_SYNC_API_KEY: key })).toMatchObject({ code: 0 });
    expect(await target.all('addresses')).toMatchObject(
      addresses.map(({ address, assets }) => ({ address, assets })),
    );
    expect((await target.all('accounts')).map(({ externalRef }) => externalRef).sort()).toEqual(
      addresses.map(({ externalRef }) => externalRef).sort(),
    );

    await source.post('addresses/bulk', { addresses: [{ ...item('hot', null), role: 'HOUSE' }] });
    writeFileSync(join(directory, 'export.csv'), await source.get<string>('addresses.csv'));
    expect(await runCommand(command, directory, { ASSET_SYNC_API_KEY: key })).toMatchObject({
      code: 1,
      output: expect.stringContaining('Line 9: address: only an admin may add an address to a HOUSE account'),
    });
    const adminKey = await newKey(target, 'admin');
    expect(await runCommand(command, directory, { ASSET_SYNC_API_KEY: adminKey })).toMatchObject({ code: 0 });
    const accountsOf = async (api: Service) =>
      (await api.all('accounts')).map(({ id, externalRef, role }) => `${id} ${externalRef} ${role}`).sort();
    expect(await accountsOf(target)).toEqual(await accountsOf(source));

    const [one, both, all] = await source.all('addresses');
    await source.patch(`addresses/${one.id}`, { assets: null });
    await source.patch(`addresses/${both.id}`, { status: 'DISABLED' });
    await source.patch(`addresses/${all.id}`, { accountId: one.accountId });
    writeFileSync(join(directory, 'export.csv'), await source.get<string>('addresses.csv'));
    const refused = await runCommand(command, directory, { ASSET_SYNC_API_KEY: key });
    expect([refused.code, refused.output]).toEqual([
      1,
      expect.stringMatching(/2: assetFromBlocks: cannot[^]*3: status: cannot[^]*4: accountFromBlock: cannot/),
    ]);
  });
});
