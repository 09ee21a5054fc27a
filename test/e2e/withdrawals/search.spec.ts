import { callData, randomAddress } from '../../../tools/devkit/anvil';
import { Devnet } from '../../support/devnet';
import { EvmWallet, tokenTransfer } from '../../support/evm-wallet';
import { RpcError } from '../../support/rpc-server';
import type { Service } from '../../support/service';
import { offer, owe, type Owed, withdrawalBecomes } from '../../support/withdrawals';

/** Celo's coin, as a token. */
const COIN_CONTRACT = '0x471ece3750da237f93b8e339c536989b8978a438';
const ZERO = `0x${'0'.repeat(40)}`;

describe("the search of our wallet's payments", () => {
  let net: Devnet;
  let service: Service;
  let wallet: EvmWallet;
  let owed: Owed;

  beforeAll(async () => {
    net = await Devnet.start();
    const code = await net.anvil.rpc('eth_getCode', await net.anvil.deploy('Token', 18), 'latest');
    await net.anvil.rpc('anvil_setCode', COIN_CONTRACT, code);
    await net.anvil.mine();
    const assets = {
      COIN: { native: true, decimals: 18 },
      TOKEN: { contract: COIN_CONTRACT, decimals: 18 },
    };
    service = await net.serve({ finality: 1, dialect: 'celo', assets });
  });
  beforeEach(async () => {
    refuse();
    net.proxy.onRequest = () => undefined;
    wallet = await EvmWallet.funded(net.anvil);
    await service.watch('dev', wallet.address);
    owed = owe(randomAddress(), 'COIN', '0.000000000000000005');
  });

  function refuse(...methods: string[]) {
    net.proxy.onCall = ({ method }, honest) => {
      if (methods.includes(method)) throw new RpcError(-32000, 'No');
      return honest();
    };
  }
  const payment = (nonce: number) => wallet.sign(nonce, { to: owed.to, value: 5n });
  const tell = async (nonce: number) => offer(service, 'dev', (await payment(nonce)).raw, [owed]);
  const becomes = (expected: object) => withdrawalBecomes(service, owed, expected);
  const caughtUp = async () =>
    service.chainWhere('dev', { status: 'UP', confirmedHeight: await net.anvil.height() });
  const refused = { status: 409, body: { code: 'would_pay_twice' } };
  const postponed = { status: 503, body: { code: 'cannot_check_retry' } };

  async function cancelled() {
    await tell(0);
    await (await wallet.cancel(0)).send();
    await becomes({ status: 'UNPAID' });
  }

  it("finds a payment under the coin's other symbol", async () => {
    await net.pay(wallet.address, 5, { to: COIN_CONTRACT });
    await cancelled();
    await (await wallet.sign(1, tokenTransfer(COIN_CONTRACT, owed.to, 5n))).send();
    await caughtUp();
    expect(await tell(2)).toMatchObject(refused);
  });

  it('goes by the stored transfer if no node can trace the payment any more', async () => {
    const safe = await net.anvil.deploy('Multisig');
    await net.anvil.fund(safe);
    await service.watch('dev', safe);
    await cancelled();
    const call = [owed.to, 5n, '0x', 0, 0n, 0n, 0n, ZERO, ZERO, '0x01'];
    const { hash } = await net.anvil.send({
      to: safe,
      data: callData('Multisig', 'execTransaction', ...call),
    });
    await caughtUp();
    refuse('debug_traceTransaction', 'trace_transaction');
    expect(await tell(1)).toMatchObject(refused);
    await becomes({ inQuestion: [hash] });
  });

  it.each([
    ['keeps a payment in question through a reorg, since it can be mined again', false],
    ['puts a payment that a person has claimed in question again after a reorg', true],
  ])('%s', async (_name, isClaimed) => {
    await cancelled();
    const fork = await net.anvil.forkPoint();
    const byHand = await payment(1);
    await byHand.send();
    await caughtUp();
    expect(await tell(2)).toMatchObject(refused);
    const { id } = await becomes({ reason: 'UNCLAIMED_PAYMENT' });
    if (isClaimed) await service.post(`withdrawals/${id}/resolve`, { paid: true, reason: 'Paid by hand' });
    await fork();
    await net.anvil.mine(2);
    await caughtUp();
    await becomes({ reason: 'UNCLAIMED_PAYMENT', inQuestion: [byHand.hash] });
  });

  it('waits until a gap is read or dismissed', async () => {
    await tell(0);
    await net.anvil.mine();
    const { confirmedHeight: height } = await caughtUp();
    await service.sql(
      `INSERT INTO unread_blocks (chain_id, reason, awaits_rescan, blocks, next_attempt_at)
       VALUES ('dev', 'UNREADABLE', false, '{[${height},${height}]}', now() + interval '1 day')`,
    );
    await (await wallet.cancel(0)).send();
    const { id } = await becomes({ status: 'PENDING', attempts: [{ result: 'VOID' }] });
    await service.post(`withdrawals/${id}/resolve`, { paid: false, reason: 'Checked by hand' });
    expect(await tell(1)).toMatchObject(postponed);
    await service.post('chains/dev/dismiss-unread', { fromBlock: height, toBlock: height, reason: 'Empty' });
    expect(await tell(1)).toMatchObject({ status: 201 });
  });

  it('is not held up by any number of withdrawals that must wait', async () => {
    await service.sql(
      `WITH made AS (
         INSERT INTO withdrawals (id, chain_id, payee, asset_id, asset, amount, raw_amount, since_height, search_height)
         SELECT gen_random_uuid(), 'dev', 'somebody', 0, 'DISABLED', '1', '1', 0, 0 FROM generate_series(1, 1000) RETURNING id
       ) INSERT INTO withdrawal_transactions (withdrawal_id, tx_hash, chain_id, is_attempt, result)
         SELECT id, 'lost', 'dev', true, 'VOID' FROM made`,
    );
    await cancelled();
    await service.sql(`UPDATE withdrawals SET search_height = NULL WHERE asset = 'DISABLED'`);
  });

  it('waits for a follower that cannot read new blocks', async () => {
    await cancelled();
    net.proxy.onRequest = () => ({ status: 500, body: '' });
    await (await payment(1)).send();
    await service.chainWhere('dev', { status: 'DOWN' });
    expect(await tell(2)).toMatchObject(postponed);
    net.proxy.onRequest = () => undefined;
    await caughtUp();
    expect(await tell(2)).toMatchObject(refused);
  });
});
