import { toHex } from 'viem';
import { randomAddress } from '../../../tools/devkit/anvil';
import { hideLogs, inventCoin, inventing, lieAboutLogs, tellTruth } from '../../support/lies';
import { followModel, WITH_COIN } from '../../support/model-setup';
import { confirmedAmounts, differencesOf, rawBalances, reconcile } from '../../support/reconciling';
import { failedRun, failPastReads, nothingUnread } from '../../support/unread';

async function reconciling(...options: Parameters<typeof followModel>) {
  const setup = await followModel(...options);
  const { service, chain } = setup;
  const accept = ({ id }: { id: string }, more = {}) =>
    service.request('POST', `reconciliations/${id}/accept`, { reason: 'Credited by hand', ...more });
  return { ...setup, accept, again: () => reconcile(service, 'model', () => chain.mineEmpty(2)) };
}

describe('healing', () => {
  it('stores a deposit in a dismissed block, and does not announce it', async () => {
    const { chain, node, service, caughtUp, again } = await reconciling();
    const wallet = randomAddress();
    const { transactions } = chain.mine(chain.payment(wallet, 100));
    chain.mineEmpty(2);
    await caughtUp();
    const mend = failPastReads(node, 21, 403);
    await service.watch('model', wallet, { fromBlock: 5 });
    await failedRun(service);
    await service.post('chains/model/dismiss-unread', {
      fromBlock: 21,
      toBlock: 21,
      reason: 'Credited by hand',
    });
    mend();
    await nothingUnread(service);
    await service.runsEnded();
    expect((await service.get(`transactions/${transactions[0]!.hash}`)).items[0].movements).toMatchObject([
      { verdict: 'MISSED', advice: expect.stringContaining('dismissed') },
    ]);

    expect(await again()).toMatchObject({ status: 'MATCHED', healed: 1 });
    expect([await service.transfers(), await confirmedAmounts(service)]).toMatchObject([
      [{ historical: true }],
      [],
    ]);
  });

  it('leaves a deposit alone that was accepted as a difference, while it heals others in the same block', async () => {
    const { chain, node, service, wallet, address, caughtUp, again, accept } = await reconciling();
    const others = Array.from({ length: 5 }, randomAddress);
    await service.watchAll('model', others);
    hideLogs(node);
    chain.mine(chain.payment(wallet, 100), ...others.map((to) => chain.payment(to, 7)));
    await accept(await again(), { addressIds: [address.id] });
    chain.mine(chain.payment(wallet, 20));
    chain.mineEmpty(2);
    await caughtUp();
    tellTruth(node);

    expect(await again()).toMatchObject({ status: 'MATCHED', healed: 6 });
    expect([await confirmedAmounts(service), await rawBalances(service, `addressId=${address.id}`)]).toEqual([
      ['7', '7', '7', '7', '7', '20'],
      { [`${wallet} T`]: 120n },
    ]);
  });

  it('takes no coins on the word of the only endpoint of three that can trace them', async () => {
    const { chain, nodes, service, wallet, caughtUp, again } = await reconciling({
      endpoints: 3,
      chain: WITH_COIN,
    });
    const { transactions } = chain.mine(chain.transaction());
    chain.mineEmpty(15);
    await caughtUp();
    nodes[0]!.endowment = 5n;
    nodes[0]!.stateWindow = nodes[1]!.stateWindow = 10;
    inventCoin(nodes[2]!, transactions[0]!.hash, wallet);

    expect(await again()).toMatchObject({ status: 'DIFFERS' });
    expect(nodes[2]!.callsTo('debug_traceBlockByHash').map(([hash]) => hash)).toContain(
      chain.blocks[21]!.hash,
    );
    expect(await service.transfers()).toEqual([]);
  });

  it('goes back to fromBlock on request, for a deposit that an earlier reconciliation has passed', async () => {
    const { chain, node, service, wallet, address, caughtUp, again } = await reconciling();
    hideLogs(node);
    chain.mine(chain.payment(wallet, 100));
    chain.mineEmpty(2);
    await caughtUp();
    tellTruth(node);
    await service.patch(`addresses/${address.id}`, { status: 'DISABLED' });
    chain.mineEmpty(10_100);
    await caughtUp();
    expect(await again()).toMatchObject({ status: 'MATCHED', checked: 0 });
    await service.patch(`addresses/${address.id}`, { status: 'ACTIVE' });

    expect(await again()).toMatchObject({ status: 'MATCHED', healed: 1 });
    expect(await confirmedAmounts(service)).toEqual(['100']);
  });
});

describe('an opening amount', () => {
  it('hides no deposit that is missed after fromBlock was lowered', async () => {
    const { chain, node, service, caughtUp, again } = await reconciling();
    const wallet = randomAddress();
    chain.mine(chain.payment(wallet, 100));
    chain.mineEmpty(4);
    await caughtUp();
    const { id } = await service.watch('model', wallet);
    await again();
    hideLogs(node);
    await service.patch(`addresses/${id}`, { fromBlock: 10 });
    await service.runsEnded();
    tellTruth(node);

    expect(await again()).toMatchObject({ status: 'MATCHED', healed: 1 });
    expect([await confirmedAmounts(service), await rawBalances(service)]).toEqual([
      ['100'],
      { [`${wallet} T`]: 100n },
    ]);
  });

  it('is not taken from one endpoint that the others contradict', async () => {
    const { nodes, service, again } = await reconciling({ endpoints: 3 });
    const { address } = await service.watch('model', randomAddress(), { fromBlock: 5000 });
    nodes[0]!.onCall = ({ method, params }, honest) =>
      method === 'eth_call' && params[0].data.endsWith(address.slice(2)) ? toHex(9, { size: 32 }) : honest();
    expect([(await again()).status, await rawBalances(service)]).toEqual(['DIFFERS', {}]);
  });
});

describe('a difference', () => {
  it('shows where a deposit of an unwatched asset was recovered and then swept', async () => {
    const { chain, service, caughtUp, again } = await reconciling({ chain: WITH_COIN });
    const { address } = await service.watch('model', randomAddress(), { asset: 'ETH' });
    const { transactions } = chain.mine(chain.payment(address, 5_000_000));
    chain.mine(chain.transaction({ asset: 'T', from: address, to: randomAddress(), amount: 5_000_000n }));
    chain.mineEmpty(2);
    await caughtUp();
    await service.post(`transactions/${transactions[0]!.hash}/recover`, { chainId: 'model' });
    expect(await differencesOf(service, await again())).toMatchObject([{ asset: 'T', difference: '-5' }]);
  });

  it('is not booked while a transfer that may be its cause is disputed', async () => {
    const { chain, nodes, service, wallet, again, accept } = await reconciling({ endpoints: 2 });
    lieAboutLogs(nodes[0]!, inventing(wallet));
    chain.mine(chain.payment(randomAddress(), 1));
    chain.mineEmpty(2);
    await service.transfersBecome([{ hold: 'DISPUTED' }]);
    expect((await accept(await again())).body.code).toBe('transfers_held');
  });

  it('is not booked once its block has left the chain', async () => {
    const { chain, node, wallet, caughtUp, again, accept } = await reconciling();
    hideLogs(node);
    chain.mine(chain.payment(wallet, 100));
    const reconciliation = await again();
    chain.rewind(chain.height - 20);
    chain.mineEmpty(15);
    await caughtUp();
    expect((await accept(reconciliation)).body.code).toBe('differences_changed');
  });
});
