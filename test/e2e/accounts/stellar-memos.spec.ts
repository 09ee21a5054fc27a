import { randomBytes } from 'node:crypto';
import { Account, MuxedAccount, xdr } from '@stellar/stellar-base';
import { stellarAccount } from '../../support/fake-stellar';
import { followStellar } from '../../support/stellar-setup';

const idMemo = (value: string) => xdr.ScVal.scvU64(xdr.Uint64.fromString(value));
const textMemo = (value: string | Buffer) => xdr.ScVal.scvString(value);

describe('memos', () => {
  it('need the bare address first, and an M address is the same as its id', async () => {
    const { service, bare } = await followStellar();
    const register = (body: object) =>
      service.request('POST', `accounts/${bare.accountId}/addresses`, { chainId: 'stellar', ...body });
    expect(await register({ address: stellarAccount(), memo: '1' })).toMatchObject({
      status: 409,
      body: { detail: expect.stringContaining('without a memo first') },
    });
    const muxed = new MuxedAccount(new Account(bare.address, '0'), '42').accountId();
    const { body } = await register({ address: muxed.toLowerCase() });
    expect(body).toMatchObject({ address: bare.address, memo: '42' });
    expect(await register({ address: bare.address, memo: '42' })).toMatchObject({ status: 409 });
    expect(await register({ address: muxed, memo: '43' })).toMatchObject({ status: 400 });
    expect(await register({ address: bare.address, memo: 'x'.repeat(29) })).toMatchObject({ status: 400 });
    expect(await service.all(`addresses?address=${muxed}`)).toEqual([body]);
  });

  it('route incoming payments, arrive exactly, and fall to the bare address', async () => {
    const { stellar, service, wallet, bare, caughtUp } = await followStellar();
    const [hash, largest] = [randomBytes(32), '18446744073709551615'];
    const owners = new Map([[bare.id, 'bare']]);
    for (const memo of ['1234', largest, ' é ', hash.toString('hex').toUpperCase()])
      owners.set((await service.watch('stellar', wallet, { memo })).id, memo.toLowerCase());
    owners.set((await service.watch('stellar', wallet, { memo: 'xlm only', asset: 'XLM' })).id, 'xlm only');

    const cases: [xdr.ScVal | undefined, string, string | null, string | null][] = [
      [idMemo('1234'), '1234', 'id', '1234'],
      [textMemo('1234'), '1234', 'text', '1234'],
      [idMemo(largest), largest, 'id', largest],
      [textMemo(' é '), ' é ', 'text', ' é '],
      [xdr.ScVal.scvBytes(hash), hash.toString('hex'), 'bytes', hash.toString('hex')],
      [undefined, 'bare', null, null],
      [textMemo('01234'), 'bare', 'text', '01234'],
      [textMemo(''), 'bare', 'text', ''],
      [textMemo('xlm only'), 'bare', 'text', 'xlm only'],
      [textMemo(Buffer.from([0x12, 0x34])), 'bare', 'bytes', '1234'],
      [textMemo(Buffer.from([0x61, 0, 0xff])), 'bare', 'bytes', '6100ff'],
    ];
    for (const [memo] of cases) stellar.pay(wallet, 1, { memo });
    stellar.submit([{ parties: [wallet, stellarAccount()], amount: 1, memo: idMemo('1234') }]);
    await caughtUp();
    const stored = (await service.transfers()).map(({ addressId, memoType, memo }) => [
      owners.get(addressId),
      memoType,
      memo,
    ]);
    expect(stored).toEqual([...cases.map((each) => each.slice(1)), ['bare', 'id', '1234']]);
  });

  it('are caught up one by one, and announce nothing under the bare address from before its fromBlock', async () => {
    const { stellar, service, caughtUp } = await followStellar();
    const shared = stellarAccount();
    for (const memo of ['1', '2', '3']) stellar.pay(shared, 1, { memo: idMemo(memo) });
    await caughtUp();
    await service.watch('stellar', shared);
    const catchUp = async (memo: string) => {
      const { accountId } = await service.watch('stellar', shared, { memo, fromBlock: 2 });
      await service.runsEnded();
      return { data: { accountId, memo } };
    };
    const announced = [await catchUp('1'), await catchUp('2')];
    await service.run('chains/stellar/rescans', { fromBlock: 2 });
    await catchUp('3');
    expect(await service.events('transfer.')).toMatchObject(announced);
  });

  it('that are registered later neither take over nor double a stored deposit', async () => {
    const { stellar, service, wallet, bare, caughtUp } = await followStellar();
    stellar.pay(wallet, 1, { memo: idMemo('7') });
    await caughtUp();
    await service.watch('stellar', wallet, { memo: '7', fromBlock: 2 });
    await service.runsEnded();
    expect(await service.transfers()).toMatchObject([{ accountId: bare.accountId }]);
  });
});
