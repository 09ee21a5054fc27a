import { cleanUpAfterSuite, started } from '../../support/cleanup';
import { Service } from '../../support/service';
import { signOnTron } from '../../support/tron/signing';
import { transferLog, tronAddress, TronChain } from '../../support/tron/tron-chain';
import { TronNode } from '../../support/tron/tron-node';
import { startWatch } from '../../support/watch-setup';
import { offer, owe, withdrawalBecomes } from '../../support/withdrawals';

const [HOT, RELAYER, CONTROLLER] = [
  tronAddress('hot wallet'),
  tronAddress('relayer'),
  tronAddress('controller'),
];
const TWICE = { status: 409, body: { code: 'would_pay_twice' } };

const chain = new TronChain();
let service: Service;

cleanUpAfterSuite();
beforeAll(async () => {
  chain.mineEmpty(4);
  const node = await started(new TronNode(chain).listen());
  service = await Service.start({ chains: { tron: node.chain({ traces: false }) } });
  await service.watch('tron', HOT);
});

describe('a withdrawal on Tron', () => {
  it('is refused a retry until its attempt has expired, and is then paid by one', async () => {
    const owed = owe(tronAddress('first payee'), 'USDT', '1');
    const lost = await signOnTron(
      chain,
      chain.usdt(HOT, owed.to, 1_000_000n, { expiration: chain.timeMs + 1 }),
    );
    const retry = await signOnTron(chain, chain.usdt(HOT, owed.to, 1_000_000n));
    expect(await offer(service, 'tron', lost.raw, [owed])).toMatchObject({ status: 201 });
    expect(await offer(service, 'tron', retry.raw, [owed])).toMatchObject(TWICE);

    chain.mineEmpty(3);
    await withdrawalBecomes(service, owed, { status: 'UNPAID' });
    expect(await offer(service, 'tron', { rawTransaction: retry.json }, [owed])).toMatchObject({
      status: 201,
    });
    retry.send();
    chain.mineEmpty(2);
    await withdrawalBecomes(service, owed, { status: 'PAID', paidBy: [retry.hash] });
  });

  it('is never unpaid because the relay of a signed order ran out of energy', async () => {
    const owed = owe(tronAddress('second payee'), 'USDT', '1');
    const relay = (more: object, data: string) => chain.call(RELAYER, CONTROLLER, more, { data });
    const [gasFree, unknown] = [`6f21b898${'ab'.repeat(64)}`, 'c0ffee00'];
    const failed = await signOnTron(chain, relay({ result: 'OUT_OF_ENERGY' }, gasFree));
    expect(await offer(service, 'tron', failed.raw, [owed], { selfContained: true })).toMatchObject({
      status: 201,
    });
    failed.send();
    const others = [gasFree, unknown].map((data) => relay({ result: 'OUT_OF_ENERGY' }, data));
    chain.mine(...others);
    chain.mineEmpty(2);
    await withdrawalBecomes(service, owed, { status: 'NEEDS_REVIEW', reason: 'UNKNOWN_OUTCOME' });
    for (const { id } of others) {
      const watch = await startWatch(
        service,
        id,
        { expect: { to: owed.to, asset: 'USDT', amount: '1' } },
        'tron',
      );
      await watch.becomes({ status: 'FAILED', paid: null });
    }

    const again = await signOnTron(chain, relay({ logs: [transferLog(HOT, owed.to, 1_000_000n)] }, gasFree));
    again.send();
    chain.mineEmpty(2);
    expect(await offer(service, 'tron', again.raw, [owed], { alreadySent: true })).toMatchObject({
      status: 201,
    });
    await withdrawalBecomes(service, owed, { status: 'PAID', paidBy: [again.hash] });
  });
});
