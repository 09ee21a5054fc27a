import { randomAddress } from '../../../tools/devkit/anvil';
import { until } from '../../../tools/devkit/wait';
import { started } from '../../support/cleanup';
import { Devnet } from '../../support/devnet';
import { FakeAlchemy } from '../../support/fake-alchemy';

describe('history through Alchemy', () => {
  async function setUp() {
    const net = await Devnet.start();
    const alchemy = await started(new FakeAlchemy(net.anvil.url).listen());
    const service = await net.serve({
      provider: 'alchemy',
      rpc: [alchemy.rpcUrl],
      indexedTokens: [net.token],
    });
    const wallet = randomAddress();
    const catchUp = async () => {
      await net.finalize(service);
      await service.watch('dev', wallet, { fromBlock: 0 });
      expect(await service.runsEnded()).toMatchObject([{ status: 'SUCCEEDED' }]);
      return service.transfers();
    };
    /** A row for Alchemy's index that claims a payment to the wallet in this transaction. */
    const falseRow = ({ hash, blockHeight }: any) =>
      FakeAlchemy.row({
        hash,
        blockHeight,
        logIndex: 0,
        from: randomAddress(),
        to: wallet,
        contract: net.token,
        value: '0x09',
      });
    return { net, alchemy, service, wallet, catchUp, falseRow };
  }

  it('pages through the index, also where a page ends inside a block, with the key in a header', async () => {
    const { net, alchemy, wallet, catchUp } = await setUp();
    alchemy.pageSize = 2;
    await net.pay(wallet, 1);
    await net.call('logPayments', [Array(5).fill(wallet), 2n]);
    await net.pay(wallet, 17_972_106_143_970_719_763n);
    expect((await catchUp()).map(({ rawAmount }) => rawAmount)).toEqual([
      '1',
      '2',
      '3',
      '4',
      '5',
      '6',
      '17972106143970719763',
    ]);
    expect([...alchemy.paths]).toEqual(['/v2']);
  });

  it('never asks beyond the index, and reads the rest from logs', async () => {
    const { net, alchemy, wallet, catchUp } = await setUp();
    alchemy.indexedHeight = (await net.pay(wallet, 1)).blockHeight;
    await net.pay(wallet, 2);
    expect(await catchUp()).toHaveLength(2);
    expect(
      alchemy
        .callsTo('alchemy_getAssetTransfers')
        .filter(([{ toBlock }]) => Number(toBlock) > alchemy.indexedHeight),
    ).toEqual([]);
  });

  it('takes nothing from a row whose transaction failed or is gone, and reports a failed one that is watched', async () => {
    const { net, alchemy, service, wallet, catchUp, falseRow } = await setUp();
    const failed = await net.call('transfer', [wallet, 9n]);
    await net.pay(randomAddress(), 1);
    alchemy.falseRows.push(falseRow(failed), falseRow({ ...failed, hash: `0x${'12'.repeat(32)}` }));
    const watch = await service.post('watched-transactions', { chainId: 'dev', txHash: failed.hash });
    expect(await catchUp()).toEqual([]);
    expect(alchemy.callsTo('eth_getTransactionReceipt')).toContainEqual([`0x${'12'.repeat(32)}`]);
    await service.eventually(`watched-transactions/${watch.id}`, { status: 'FAILED' });
  });

  it('keeps one live transfer when a transaction is mined again and its uniqueId changes', async () => {
    const { net, alchemy, service, wallet, falseRow } = await setUp();
    const address = await service.watch('dev', wallet);
    const dropBlocks = await net.anvil.forkPoint();
    const first = await net.pay(wallet, 9);
    await service.transfersBecome([{ status: 'SEEN' }]);
    alchemy.falseRows.push(falseRow(first));

    await dropBlocks();
    await net.payAfterAnother(wallet, 9n);
    await net.finalize(service);
    expect(await service.run(`addresses/${address.id}/sync`)).toMatchObject({
      status: 'SUCCEEDED',
      eventsSeen: 1,
      eventsChanged: 0,
    });
    expect(await service.transfers()).toMatchObject([
      { status: 'REVERTED' },
      { status: 'CONFIRMED', txHash: first.hash },
    ]);
    await until(async () => (await service.events('transfer.confirmed')).length === 1);
  });
});
