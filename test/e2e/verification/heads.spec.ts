import { toHex } from 'viem';
import { until } from '../../../tools/devkit/wait';
import { followThrough, tellTruth } from '../../support/lies';
import { followModel, morePolls } from '../../support/model-setup';
import type { RpcProxy } from '../../support/rpc-server';

/** Makes an endpoint serve 100,000 empty blocks above `base`, its true head. */
function runAhead(proxy: RpcProxy, base: any): void {
  const hashAt = (height: number) =>
    height === Number(base.number) ? base.hash : toHex(height, { size: 32 });
  const head = Number(base.number) + 100_000;
  proxy.onCall = ({ method, params: [first] }, honest) => {
    if (method === 'eth_blockNumber') return toHex(head);
    if (method === 'eth_getLogs') return [];
    const height = first === 'latest' ? head : Number(first);
    if (method !== 'eth_getBlockByNumber' || !(height > Number(base.number))) return honest();
    return {
      ...base,
      number: toHex(height),
      hash: hashAt(height),
      parentHash: hashAt(height - 1),
      transactions: [],
    };
  };
}

describe('a head that is far too high', () => {
  it('is not followed against another endpoint', async () => {
    const { net, proxies, service, wallet } = await followThrough(2);
    runAhead(proxies[0], await net.anvil.rpc('eth_getBlockByNumber', 'latest', false));
    await morePolls(proxies[1]);
    await until(async () =>
      JSON.stringify((await service.request('GET', '/health')).body).includes('claims a head'),
    );

    await net.pay(wallet, 5);
    await net.finalize(service);
    await service.transfersBecome([{ rawAmount: '5', status: 'CONFIRMED' }]);
    expect(await service.get('chains/dev')).toMatchObject({
      status: 'UP',
      headHeight: await net.anvil.height(),
    });
  });

  it('is mended by a resume where there is only one', async () => {
    const { net, proxies, service, wallet } = await followThrough(1);
    const fromBlock = (await net.anvil.height()) + 1;
    expect((await service.request('POST', 'chains/dev/resume', { fromBlock })).status).toBe(409);
    runAhead(proxies[0], await net.anvil.rpc('eth_getBlockByNumber', 'latest', false));
    await until(async () => (await service.get('chains/dev')).confirmedHeight > 1000);
    tellTruth(proxies[0]);
    await net.pay(wallet, 5);
    await service.chainWhere('dev', { status: 'DOWN', lastError: expect.stringContaining('behind') });

    await service.post('chains/dev/resume', { fromBlock });
    await net.finalize(service);
    await service.transfersBecome([{ rawAmount: '5', status: 'CONFIRMED', historical: false }]);
  });
});

describe('a fork that most endpoints do not have', () => {
  it('is left, and what it hid is found', async () => {
    const { chain, nodes, service, wallet, caughtUp } = await followModel({ endpoints: 3 });
    const base = chain.blocks;
    chain.mineEmpty(1);
    let falseFork = chain.blocks;
    nodes[0]!.view = () => falseFork;
    chain.blocks = base;
    chain.mine(chain.payment(wallet, 5));
    await service.chainWhere('model', { scannedHeight: chain.height });

    const trueFork = chain.blocks;
    chain.blocks = falseFork;
    chain.mineEmpty(2);
    [falseFork, chain.blocks] = [chain.blocks, trueFork];
    chain.mineEmpty(2);
    await service.transfersBecome([{ rawAmount: '5', status: 'CONFIRMED' }]);
    await caughtUp();
  });
});

describe('a reorg of confirmed blocks', () => {
  it('takes no deposit back on the word of one endpoint, until the other has it too', async () => {
    const { chain, nodes, service, wallet, caughtUp } = await followModel({ endpoints: 2 });
    chain.mine(chain.payment(wallet, 5));
    chain.mineEmpty(3);
    await caughtUp();

    const oldFork = chain.blocks;
    for (const node of nodes) node.view = () => oldFork;
    chain.rewind(4);
    chain.mineEmpty(4);
    nodes[0]!.view = () => chain.blocks;
    await Promise.race([morePolls(nodes[1]!), service.transfersBecome([{ status: 'REVERTED' }])]);
    expect(await service.eventTypes()).toEqual(['transfer.confirmed', 'deposit.credited']);

    nodes[1]!.view = () => chain.blocks;
    await service.transfersBecome([{ status: 'REVERTED', revertReason: 'REORG' }]);
  });
});
