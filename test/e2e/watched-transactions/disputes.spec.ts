import { setTimeout as sleep } from 'node:timers/promises';
import { pad } from 'viem';
import { callData, FAUCET, randomAddress } from '../../../tools/devkit/anvil';
import { until } from '../../../tools/devkit/wait';
import type { Api } from '../../support/api';
import { disputes, followThrough, lieAboutLogs, takeDown, tellTruth } from '../../support/lies';
import { followModel } from '../../support/model-setup';
import { RpcError, type RpcServer } from '../../support/rpc-server';
import { moreLookUps, someHash, startWatch } from '../../support/watch-setup';

const openDisputes = (api: Api) => api.metric('asset_sync_open_disputes{chain="dev",subject="watch"}');

function bend(server: RpcServer, methods: RegExp, lie: (answer: any) => unknown): void {
  server.onCall = async ({ method }, honest) => {
    const answer = await honest();
    return answer && methods.test(method) ? lie(answer) : answer;
  };
}

const flipStatus = (server: RpcServer) =>
  bend(server, /TransactionReceipt/, (receipt) => ({ ...receipt, status: '0x0' }));

/** A service with these many endpoints, and a payment to a stranger that is final. */
async function paidThrough(endpoints: number, more: object = {}) {
  const setup = await followThrough(endpoints, () => ({ finality: 1, ...more }));
  const { hash } = await setup.net.pay(randomAddress(), 5);
  await setup.scanned();
  return { ...setup, hash };
}

/** A service with two endpoints, and a contract's payment of the coin, which only a trace shows. */
async function forwardedThroughTwo() {
  const setup = await paidThrough(2, { assets: { ETH: { native: true, decimals: 18 } } });
  const { anvil } = setup.net;
  const payee = randomAddress();
  const data = callData('Forwarder', 'forward', payee);
  const { hash } = await anvil.send({ to: await anvil.deploy('Forwarder'), value: 10n ** 18n, data });
  await setup.scanned();
  return { ...setup, hash, terms: { expect: { to: payee, asset: 'ETH', amount: '1' } } };
}

describe('a watch on several endpoints', () => {
  it('stays open on one word against another, also when one goes down, until they agree', async () => {
    const { service, proxies, hash } = await paidThrough(2);
    flipStatus(proxies[0]);
    const { id, becomes, story } = await startWatch(service, hash);
    await becomes({ status: 'INCLUDED', disputed: true, paid: null });
    await until(async () => (await openDisputes(service)) === 1);
    const listed = (disputed: boolean) => service.all(`watched-transactions?disputed=${disputed}`);
    expect([await listed(true), await listed(false)]).toMatchObject([[{ id }], []]);
    expect(await service.all('disputes')).toMatchObject([
      { watchId: id, transferId: null, endpoints: [{ answer: 'AGREES' }, { answer: 'CONTRADICTS' }] },
    ]);

    takeDown(proxies[1]);
    // A round asks for the receipt twice, so this spans a whole one.
    await moreLookUps(proxies[0], hash);
    await moreLookUps(proxies[0], hash);
    await becomes({ status: 'INCLUDED', disputed: true });

    proxies.forEach(tellTruth);
    await becomes({ status: 'CONFIRMED', disputed: false });
    expect(await story()).toEqual(['INCLUDED', 'CONFIRMED']);
    expect(await disputes(service)).toMatchObject([
      { watchId: id, txHash: hash, agreeing: [1], contradicting: [2] },
    ]);
    await until(async () => (await openDisputes(service)) === 0);
    expect([await listed(true), await listed(false)]).toMatchObject([[], [{ id }]]);
  });

  it('is disputed over a payee, and ends when the operator takes the endpoint away', async () => {
    const { service, proxies, hash, restartWith } = await paidThrough(2);
    lieAboutLogs(proxies[1], (log) => [{ ...log, topics: [...log.topics.slice(0, 2), pad('0xbad')] }]);
    const { becomes } = await startWatch(service, hash);
    await becomes({ status: 'INCLUDED', disputed: true });
    await becomes({ status: 'CONFIRMED' }, await restartWith([proxies[0]]));
  });

  it('ends as the majority says, and the loser is then asked last', async () => {
    const { net, service, proxies, hash } = await paidThrough(3);
    flipStatus(proxies[0]);
    const { becomes, story } = await startWatch(service, hash);
    await becomes({ status: 'CONFIRMED', payments: [{ rawAmount: '5' }] });
    expect([await story(), await disputes(service)]).toMatchObject([
      ['CONFIRMED'],
      [{ contradicting: [2, 3] }],
    ]);

    const next = await net.pay(randomAddress(), 6);
    await (await startWatch(service, next.hash)).becomes({ status: 'CONFIRMED' });
    expect(proxies[0].callsTo('eth_getTransactionReceipt')).not.toContainEqual([next.hash]);
  });

  it('costs the second endpoint one batch of three calls, and the third nothing', async () => {
    const { service, proxies, hash } = await paidThrough(3);
    const requests = proxies.map((): string[][] => []);
    for (const [index, proxy] of proxies.entries()) {
      proxy.onRequest = ({ body }) => {
        if (body.includes(hash)) requests[index]!.push([JSON.parse(body)].flat().map(({ method }) => method));
        return undefined;
      };
    }
    await (await startWatch(service, hash)).becomes({ status: 'CONFIRMED' });
    expect(requests.slice(1)).toEqual([
      [['eth_getBlockByNumber', 'eth_getTransactionReceipt', 'eth_getTransactionByHash']],
      [],
    ]);
  });

  it('is not replaced by a transaction that only one endpoint says has its nonce', async () => {
    const { net, service, proxies, hash: other } = await paidThrough(2);
    const { nonce } = await net.anvil.rpc<any>('eth_getTransactionByHash', other);
    await net.anvil.rpc('evm_setAutomine', false);
    const hash = await net.anvil.submit({ to: randomAddress(), value: 1n });
    bend(proxies[0], /TransactionByHash/, (sent) => ({ ...sent, nonce }));
    const { becomes } = await startWatch(service, hash);
    await moreLookUps(proxies[0], hash);
    await becomes({ status: 'PENDING', nonce: null });
    tellTruth(proxies[0]);
    await becomes({ status: 'PENDING', from: FAUCET, nonce: Number(nonce) + 1 });
  });

  it('is not unpaid, and is still looked for, on the nonce of the only endpoint that has it', async () => {
    const { net, service, proxies, hash: other } = await paidThrough(2);
    const { nonce } = await net.anvil.rpc<any>('eth_getTransactionByHash', other);
    await net.anvil.rpc('evm_setAutomine', false);
    const payee = randomAddress();
    const hash = await net.anvil.submit({ to: net.token, data: callData('Token', 'mint', payee, 5n) });
    bend(proxies[0], /TransactionByHash/, (sent) => ({ ...sent, nonce }));
    bend(proxies[1], /TransactionByHash/, (sent) => (sent.hash === hash ? null : sent));
    const { becomes } = await startWatch(service, hash, {
      expect: { to: payee, asset: 'T', amount: '0.000005' },
    });
    await becomes({ status: 'REPLACED', paid: null });
    proxies.forEach(tellTruth);
    await net.anvil.mine();
    await becomes({ status: 'CONFIRMED', paid: true });
  });

  it('is not REPLACED while they disagree on what the replacement paid', async () => {
    const { net, service, proxies, hash } = await paidThrough(2);
    const { nonce } = await net.anvil.rpc<any>('eth_getTransactionByHash', hash);
    lieAboutLogs(proxies[0], () => []);
    const { becomes } = await startWatch(service, someHash(), { from: FAUCET, nonce: Number(nonce) });
    await becomes({ status: 'PENDING', disputed: true });
    tellTruth(proxies[0]);
    await becomes({ status: 'REPLACED', replacedBy: hash, payments: [{ rawAmount: '5' }] });
  });

  it('expires if the majority denies a transaction that one endpoint has invented', async () => {
    const { chain, nodes, service } = await followModel({ endpoints: 3, env: { WATCHED_TX_TTL_SECS: '1' } });
    const invented = chain.payment(randomAddress(), 1);
    nodes[0]!.view = () =>
      chain.blocks.map((block) => (block.number === 10 ? { ...block, transactions: [invented] } : block));
    const { id, becomes, story } = await startWatch(service, invented.hash, {}, 'model');
    await becomes({ status: 'EXPIRED' });
    expect([await story(), await disputes(service)]).toMatchObject([
      ['EXPIRED'],
      [{ watchId: id, agreeing: [1], contradicting: [2, 3] }],
    ]);
  });

  it('takes the coins from the endpoint that can trace, with no dispute', async () => {
    const { service, proxies, hash, terms } = await forwardedThroughTwo();
    bend(proxies[0], /traceTransaction/, () => null);
    const { becomes } = await startWatch(service, hash, terms);
    await becomes({ status: 'CONFIRMED', paid: true });
    expect(await disputes(service)).toEqual([]);
  });

  it('is disputed by the receipt of an endpoint whose trace times out', async () => {
    const { service, proxies, hash, terms } = await forwardedThroughTwo();
    flipStatus(proxies[0]);
    bend(proxies[1], /traceTransaction/, () => Promise.reject(new RpcError(-32000, 'execution timeout')));
    const { becomes } = await startWatch(service, hash, terms);
    await becomes({ status: 'INCLUDED', disputed: true });
  });

  it('ends at its term, with no word on the coin, if every trace times out', async () => {
    const { service, proxies, hash, terms } = await forwardedThroughTwo();
    for (const proxy of proxies)
      bend(proxy, /traceTransaction/, () => Promise.reject(new RpcError(-32000, 'execution timeout')));
    const { becomes } = await startWatch(service, hash, terms);
    await service.sql('UPDATE watched_transactions SET expires_at = now()');
    await becomes({ status: 'CONFIRMED', paid: null });
  });

  it('takes the coins from a trace that is slower than a second opinion may be', async () => {
    const { service, proxies, hash, terms } = await forwardedThroughTwo();
    for (const proxy of proxies) bend(proxy, /traceTransaction/, (trace) => sleep(4200, trace));
    await (await startWatch(service, hash, terms)).becomes({ status: 'CONFIRMED', paid: true });
  });

  it.each([
    [1, 'CONFIRMED'],
    [2, 'INCLUDED'],
  ])('with a quorum of %i is %s while the other endpoint lags', async (quorum, status) => {
    const { chain, nodes, service } = await followModel({ endpoints: 2, chain: { quorum } });
    const known = [...chain.blocks];
    nodes[1]!.view = () => known;
    const payment = chain.payment(randomAddress(), 1);
    chain.mine(payment);
    chain.mineEmpty(3);
    const { becomes } = await startWatch(service, payment.hash, {}, 'model');
    await becomes({ status });
    nodes[1]!.view = () => chain.blocks;
    await becomes({ status: 'CONFIRMED' });
    expect(await disputes(service)).toEqual([]);
  });

  it('expires only if the other endpoint does not have it either', async () => {
    const { chain, nodes, service } = await followModel({ endpoints: 2, env: { WATCHED_TX_TTL_SECS: '1' } });
    const payment = chain.payment(randomAddress(), 1);
    bend(nodes[0]!, /Receipt/, () => null);
    chain.mine(payment);
    chain.mineEmpty(3);
    const hidden = await startWatch(service, payment.hash, {}, 'model');
    const unknown = await startWatch(service, someHash(), {}, 'model');
    await unknown.becomes({ status: 'EXPIRED' });
    await until(async () => (await hidden.story()).length > 0);
    expect(await hidden.story()).toEqual(['CONFIRMED']);
  });
});
