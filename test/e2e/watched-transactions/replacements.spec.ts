import { formatEther } from 'viem';
import { callData, FAUCET, randomAddress, type Transaction } from '../../../tools/devkit/anvil';
import { cleanUpAfterSuite } from '../../support/cleanup';
import { Devnet } from '../../support/devnet';
import { tellTruth } from '../../support/lies';
import type { Service } from '../../support/service';
import { someHash, startWatch } from '../../support/watch-setup';

const CANCELLATION = { to: FAUCET };
const GWEI = 10n ** 9n;

describe('a watched payment that does not end under its own hash', () => {
  let net: Devnet;
  let service: Service;
  const payee = randomAddress();
  const expected = { to: payee, asset: 'T', amount: '0.000005' };
  const payment = (to = payee) => ({ to: net.token, data: callData('Token', 'transfer', to, 5n) });
  const nextNonce = async () => Number(await net.anvil.rpc('eth_getTransactionCount', FAUCET, 'latest'));

  cleanUpAfterSuite();
  beforeAll(async () => {
    net = await Devnet.start();
    await net.pay(FAUCET, 1000);
    service = await net.serve({ finality: 1 }, { env: { WATCHED_TX_TTL_SECS: '2' } });
    await net.anvil.rpc('evm_setAutomine', false);
  });
  afterEach(() => tellTruth(net.proxy));

  async function mine(transaction: Transaction) {
    const hash = await net.anvil.submit({ ...transaction, gasPrice: 100n * GWEI });
    await net.anvil.mine();
    return net.anvil.receipt(hash);
  }

  it.each<[string, () => Transaction, boolean, object[]]>([
    ['a fee bump', payment, true, [expected]],
    ['a cancellation', () => CANCELLATION, false, []],
    ['a payment to somebody else', () => payment(randomAddress()), false, [{ asset: 'T' }]],
  ])('tells what %s paid', async (_name, replacement, paid, payments) => {
    const nonce = await nextNonce();
    const original = await net.anvil.submit({ ...payment(), nonce, gasPrice: 10n * GWEI });
    // The node's word wins over this mistyped one.
    const { becomes } = await startWatch(service, original, { from: FAUCET, nonce: 0 });
    await becomes({ status: 'PENDING', nonce, paid: null });
    const { hash, fee } = await mine({ ...replacement(), nonce });
    await becomes({
      status: 'REPLACED',
      replacedBy: hash,
      paid,
      payments,
      fee: { amount: formatEther(fee) },
    });
  });

  it("is not unpaid because a relayer's transaction was cancelled", async () => {
    const nonce = await nextNonce();
    const data = callData('EntryPoint', 'handleOps', [], FAUCET);
    const original = await net.anvil.submit({ to: randomAddress(), data, nonce, gasPrice: 10n * GWEI });
    const { becomes } = await startWatch(service, original, { expect: expected });
    await becomes({ nonce });
    await mine({ ...CANCELLATION, nonce });
    await becomes({ status: 'REPLACED', paid: null });
  });

  it.each<[string, () => Transaction, boolean | null]>([
    ['a fee bump', payment, true],
    ['a cancellation', () => CANCELLATION, null],
    ['another payment', () => payment(randomAddress()), null],
  ])("is replaced by %s on the caller's nonce, if no node had it", async (_name, replacement, paid) => {
    const nonce = await nextNonce();
    const { hash } = await mine(replacement());
    const { becomes } = await startWatch(service, someHash(), { from: FAUCET, nonce, expect: expected });
    await becomes({ status: 'REPLACED', replacedBy: hash, paid });
  });

  it('is found replaced in the blocks, if the node answers null for the state that would show that', async () => {
    const nonce = await nextNonce();
    const { hash } = await mine(CANCELLATION);
    await net.anvil.mine();
    const head = await net.anvil.height();
    net.proxy.onCall = ({ method, params }, honest) =>
      method === 'eth_getTransactionCount' && Number(params[1]) < head ? null : honest();
    const { becomes } = await startWatch(service, someHash(), { from: FAUCET, nonce });
    await becomes({ status: 'REPLACED', replacedBy: hash });
  });

  /** The hash that the payment will have, while the node does not know it. */
  async function unsent(transaction: Transaction): Promise<string> {
    const hash = await net.anvil.submit({ ...transaction, gasPrice: 100n * GWEI });
    await net.anvil.rpc('anvil_dropTransaction', hash);
    return hash;
  }

  it("is still looked for after it was replaced on the caller's nonce, which was mistyped", async () => {
    const mistyped = await nextNonce();
    await mine(CANCELLATION);
    const { becomes } = await startWatch(service, await unsent(payment()), { from: FAUCET, nonce: mistyped });
    await becomes({ status: 'REPLACED', paid: null });
    await mine(payment());
    await becomes({ status: 'CONFIRMED', paid: true, replacedBy: null, nonce: mistyped + 1 });
  });

  it('goes on from EXPIRED when a transfer of it is stored', async () => {
    const { address } = await service.watch('dev', randomAddress());
    const { becomes, story } = await startWatch(service, await unsent(payment(address)));
    await becomes({ status: 'EXPIRED' });
    await mine(payment(address));
    await becomes({ status: 'CONFIRMED', paid: true });
    expect(await story()).toEqual(['EXPIRED', 'PENDING', 'CONFIRMED']);
  });
});
