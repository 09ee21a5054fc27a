import { randomAddress } from '../../../tools/devkit/anvil';
import { until } from '../../../tools/devkit/wait';
import { sumOfCredits } from '../../support/deposits';
import { runSql } from '../../../tools/devkit/postgres-cluster';
import { describeOnPostgres } from '../../support/database';
import { disputes, openDisputes, takeDown, tellTruth } from '../../support/lies';
import { type ModelChain, MODEL_TOKEN } from '../../support/model-chain';
import type { ModelNode } from '../../support/model-node';
import { followModel } from '../../support/model-setup';

/** Makes the node tell, in every answer, of one more transaction in the newest block. */
function invent(node: ModelNode, chain: ModelChain, to: string): void {
  const [{ hash }, invented] = [chain.blocks.at(-1)!, chain.payment(to, 1_000_000)];
  node.view = () =>
    chain.blocks.map((block) =>
      block.hash === hash ? { ...block, transactions: [...block.transactions, invented] } : block,
    );
}

/** A false deposit that was confirmed beside a true one, while no other endpoint answered. */
async function falselyConfirmed(endpoints: number, more: object = {}) {
  const setUp = await followModel({ endpoints });
  const { chain, node, nodes, service, caughtUp } = setUp;
  const payee = await service.watch('model', randomAddress(), more);
  nodes.slice(1).forEach(takeDown);
  chain.mine(chain.payment(payee.address, 5));
  invent(node, chain, payee.address);
  chain.mineEmpty(2);
  await caughtUp();
  await service.transfersBecome([{ status: 'CONFIRMED' }, { status: 'CONFIRMED' }]);
  nodes.forEach(tellTruth);

  const rescan = () => service.run('chains/model/rescans', { fromBlock: 0 });
  const statuses = async () =>
    Object.fromEntries(
      (await service.transfers()).map((each) => [each.rawAmount, each.revertReason ?? each.status]),
    );
  const stopLying = () => (node.view = () => chain.blocks);
  return { ...setUp, payee, rescan, statuses, stopLying };
}

describe('a rescan', () => {
  it('takes back a transfer that the block does not hold, but only on proof, and only if it looked for it', async () => {
    const { node, service, payee, rescan, statuses, stopLying } = await falselyConfirmed(1);
    stopLying();
    const untouched = { 5: 'CONFIRMED', 1000000: 'CONFIRMED' };

    await service.patch(`addresses/${payee.id}`, { status: 'DISABLED' });
    await rescan();
    expect(await statuses()).toEqual(untouched);
    await service.patch(`addresses/${payee.id}`, { status: 'ACTIVE' });

    // It lists nothing, and has no receipts to show.
    node.onCall = ({ method }, honest) =>
      method === 'eth_getLogs' ? [] : method.includes('Receipt') ? null : honest();
    await rescan();
    expect(await statuses()).toEqual(untouched);

    // It lists nothing, but its receipts are whole.
    node.onCall = ({ method }, honest) => (method === 'eth_getLogs' ? [] : honest());
    expect(await rescan()).toMatchObject({ status: 'SUCCEEDED' });
    expect(await statuses()).toEqual({ 5: 'CONFIRMED', 1000000: 'NOT_ON_CHAIN' });
    expect(sumOfCredits(await service.events())).toBe(5n);
  });

  it('has a second endpoint check what only one had vouched for, and keeps the dispute open until they agree', async () => {
    const { service, rescan, statuses, stopLying } = await falselyConfirmed(2);
    await until(async () => (await rescan(), (await disputes(service)).length > 0));
    await until(async () => (await openDisputes(service, 'model')) === 1);
    expect(await service.transfers()).toMatchObject(Array(2).fill({ status: 'CONFIRMED', hold: null }));

    stopLying();
    await until(async () => (await statuses())[1000000] === 'NOT_ON_CHAIN');
    expect(sumOfCredits(await service.events())).toBe(5n);
  });
});

describeOnPostgres('a rescan at a second replica', () => {
  it('leaves the transfers of a disabled asset alone', async () => {
    const { service, statuses, stopLying } = await falselyConfirmed(1);
    stopLying();
    const assets = {
      T: { contract: MODEL_TOKEN, decimals: 6, enabled: false },
      U: { contract: randomAddress(), decimals: 6 },
    };
    const other = await service.replica({
      chains: { model: { ...(service.options.chains as any).model, assets } },
    });
    expect(await other.run('chains/model/rescans', { fromBlock: 0 })).toMatchObject({ status: 'SUCCEEDED' });
    expect(await statuses()).toEqual({ 5: 'CONFIRMED', 1000000: 'CONFIRMED' });
  });
});

describeOnPostgres('a lowered fromBlock', () => {
  it('announces a historical transfer that was never verified only once it has been', async () => {
    const { service, payee, statuses, stopLying } = await falselyConfirmed(1, { fromBlock: 1000 });
    // As release 0.1.0 stored them.
    await runSql(service.database.DATABASE_URL!, 'UPDATE transfers SET verified_by = NULL');
    stopLying();
    await service.patch(`addresses/${payee.id}`, { fromBlock: 0 });

    await until(async () => (await service.transfers('status=SEEN')).length === 0);
    expect(await statuses()).toEqual({ 5: 'CONFIRMED', 1000000: 'NOT_ON_CHAIN' });
    expect(
      (await service.events('transfer.confirmed')).map(({ data }) => [data.rawAmount, data.verifiedBy]),
    ).toEqual([['5', 1]]);
  });
});
