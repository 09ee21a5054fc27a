import { callData, FAUCET, randomAddress } from '../../../tools/devkit/anvil';
import { until } from '../../../tools/devkit/wait';
import { cleanUpAfterSuite } from '../../support/cleanup';
import { Devnet } from '../../support/devnet';
import { RpcError } from '../../support/rpc-server';
import { Service } from '../../support/service';
import { followStellar } from '../../support/stellar-setup';
import { moreLookUps, register, someHash } from '../../support/watch-setup';

describe('a watched transaction on a real node', () => {
  let net: Devnet;
  let service: Service;

  cleanUpAfterSuite();
  beforeAll(async () => {
    net = await Devnet.start();
    service = await net.serve({}, { env: { WATCHED_TX_TTL_SECS: '3' } });
    await net.anvil.rpc('evm_setAutomine', false);
  });

  /** Starts a watch. `becomes` waits until it has these fields, and `story` lists its events as "status version". */
  async function watch(txHash: string) {
    const { id } = (await register(service, txHash, 'dev')).body;
    return {
      becomes: (expected: object) => service.eventually(`watched-transactions/${id}`, expected),
      story: async () =>
        (await service.events('transaction.'))
          .filter(({ data }) => data.id === id)
          .map(({ type, data }) => `${type.slice(12)} ${data.version}`),
    };
  }

  it.each([
    ['mint', 'CONFIRMED', null],
    ['transfer', 'FAILED', 'The transaction reverted.'],
  ])('of a %s ends %s, at finality and not before', async (name, status, error) => {
    const hash = await net.anvil.submit({
      to: net.token,
      data: callData('Token', name, randomAddress(), 5n),
    });
    const { becomes, story } = await watch(hash);
    await becomes({ status: 'PENDING', from: FAUCET, nonce: expect.any(Number), confirmations: 0 });
    await net.anvil.mine(2);
    const { expiresAt } = await becomes({ status: 'INCLUDED', confirmations: 2, error: null });
    await until(() => Date.now() > Date.parse(expiresAt));
    await moreLookUps(net.proxy, hash);
    await net.anvil.mine();
    await becomes({ status, error });
    expect(await story()).toEqual(['included 2', `${status.toLowerCase()} 3`]);
  });

  it('is REPLACED only when the transaction that took its nonce is final, however long that takes', async () => {
    const transaction = {
      to: randomAddress(),
      value: 1n,
      nonce: Number(await net.anvil.rpc('eth_getTransactionCount', FAUCET, 'latest')),
    };
    const hash = await net.anvil.submit({ ...transaction, gasPrice: 10n ** 10n });
    const { becomes, story } = await watch(hash);
    const { expiresAt } = await becomes({ nonce: transaction.nonce });
    const replacedBy = await net.anvil.submit({ ...transaction, gasPrice: 10n ** 11n });
    await net.anvil.mine(2);
    await until(() => Date.now() > Date.parse(expiresAt));
    await moreLookUps(net.proxy, hash);
    await becomes({ status: 'PENDING', replacedBy: null });
    await net.anvil.mine(37);
    await becomes({ status: 'REPLACED', replacedBy });
    expect(await story()).toEqual(['replaced 2']);
  });

  it('goes back to PENDING with a new term on a reorg, but not for a receipt that is merely missing', async () => {
    const dropBlocks = await net.anvil.forkPoint();
    const send = () => net.anvil.submit({ to: FAUCET, value: 1n, gasPrice: 10n ** 10n });
    const hash = await send();
    await net.anvil.mine();
    const { becomes, story } = await watch(hash);
    const included = await becomes({ status: 'INCLUDED' });
    net.proxy.onCall = ({ method }, honest) => (method === 'eth_getTransactionReceipt' ? null : honest());
    await moreLookUps(net.proxy, hash);
    await becomes({ status: 'INCLUDED' });
    net.proxy.onCall = (_call, honest) => honest();

    await dropBlocks();
    await net.anvil.mine(2);
    expect((await becomes({ status: 'PENDING', blockHeight: null })).expiresAt > included.expiresAt).toBe(
      true,
    );
    expect(await send()).toBe(hash);
    await net.anvil.mine(3);
    await becomes({ status: 'CONFIRMED', blockHeight: (included.blockHeight as number) + 2 });
    expect((await story()).slice(0, 2)).toEqual(['included 2', 'pending 3']);
  });

  it('that never appears expires, but not while the provider fails, and may then be watched anew', async () => {
    const hash = someHash();
    net.proxy.onCall = ({ method }, honest) =>
      method === 'eth_getTransactionReceipt' ? Promise.reject(new RpcError(-32000, 'indexing')) : honest();
    const { becomes, story } = await watch(hash);
    const { id, expiresAt } = await becomes({ status: 'PENDING' });
    await until(() => Date.now() > Date.parse(expiresAt));
    await moreLookUps(net.proxy, hash);
    await becomes({ status: 'PENDING' });
    net.proxy.onCall = (_call, honest) => honest();
    await becomes({ status: 'EXPIRED' });
    expect(await register(service, hash, 'dev')).toMatchObject({
      status: 201,
      body: { id, status: 'PENDING' },
    });
    expect(await story()).toEqual(['expired 2', 'pending 3']);
  });
});

describe('a watched Stellar transaction', () => {
  it('ends CONFIRMED or FAILED, by either hash of a fee bump', async () => {
    const { stellar, service } = await followStellar();
    const innerHash = 'ab'.repeat(32);
    const watch = (txHash: string) => service.post('watched-transactions', { chainId: 'stellar', txHash });
    const inner = await watch(innerHash.toUpperCase());
    const outer = await watch(stellar.submit([], { innerHash }));
    const failed = await watch(stellar.submit([], { succeeded: false }));
    for (const each of [inner, outer])
      await service.eventually(`watched-transactions/${each.id}`, { status: 'CONFIRMED', blockHeight: 1001 });
    await service.eventually(`watched-transactions/${failed.id}`, {
      status: 'FAILED',
      error: expect.any(String),
    });
  });
});
