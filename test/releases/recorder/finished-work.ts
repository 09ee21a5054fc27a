import { StrKey } from '@stellar/stellar-base';
import { XLM } from '../../support/fake-stellar';
import { push, pushedEvent } from '../../support/push-chain';
import { type StandIns, WRAPPER } from '../support/stand-ins';
import type { Replica } from './program';

export const WALLET = `0x${'a1'.repeat(20)}`;
/** Registered with a past `fromBlock` and no catch-up, so that only the unfinished rescan finds its deposits. */
export const LATE_WALLET = `0x${'b2'.repeat(20)}`;
const TREASURY = `0x${'c3'.repeat(20)}`;
const MOVED_WALLET = `0x${'d4'.repeat(20)}`;
const PAYEE = `0x${'e5'.repeat(20)}`;
export const STELLAR_WALLET = StrKey.encodeEd25519PublicKey(Buffer.alloc(32, 1));

/** Forty blocks from before the first start, with deposits in both halves of the later rescan. */
export function mineHistory({ chain }: StandIns): void {
  const payees: Record<number, string> = {
    3: WALLET,
    5: LATE_WALLET,
    7: TREASURY,
    25: LATE_WALLET,
    27: WALLET,
  };
  for (let height = 1; height <= 40; height++) {
    const payee = payees[height];
    chain.mine(...(payee ? [chain.payment(payee, height)] : []));
  }
}

export function caughtUp(api: Replica, { chain }: StandIns): Promise<unknown> {
  return api.when(
    'chains/model',
    (model) => model.scannedHeight === chain.height && model.confirmedHeight === chain.height - 2,
  );
}

/** Confirmed, reverted and historical transfers, an ended watch, and runs that succeeded. */
export async function useEvmChain(api: Replica, standIns: StandIns): Promise<void> {
  const { chain } = standIns;
  await caughtUp(api, standIns);
  await api.watch('model', WALLET, { label: 'Deposits of Zoë' });
  const treasury = await api.watch('model', TREASURY, { asset: 'T' });

  const deposit = chain.payment(WALLET, 1_500_000);
  chain.mine(
    deposit,
    chain.transaction({ asset: 'ETH', from: TREASURY, to: WALLET, amount: 2n ** 70n + 1n }),
  );
  chain.mine(chain.transaction({ asset: 'T', from: WALLET, to: TREASURY, amount: 1_000_000n }));
  const watch = await api.post('watched-transactions', { chainId: 'model', txHash: deposit.hash });
  await caughtUp(api, standIns);
  chain.mineEmpty(2);
  await api.when(`watched-transactions/${watch.id}`, ({ status }) => status === 'CONFIRMED');

  const minedTwice = chain.payment(WALLET, 2_000_000);
  chain.mine(minedTwice, chain.payment(WALLET, 666));
  await caughtUp(api, standIns);
  chain.rewind(1);
  chain.mineEmpty(1);
  chain.mine(minedTwice);
  chain.mineEmpty(2);
  await caughtUp(api, standIns);

  // The sync stores the deposit of block 7 as historical, and the lower `fromBlock` then announces it.
  await api.post(`addresses/${treasury.id}/sync`, { fromBlock: 1 });
  await runsEnded(api);
  await api.patch(`addresses/${treasury.id}`, { fromBlock: 6 });
  await runsEnded(api);
  await api.patch(`addresses/${treasury.id}`, { status: 'DISABLED' });
}

/** A fee, a wrap, dust, a withdrawal that paid, and a reconciliation that reads opening amounts. */
export async function keepBooks(api: Replica, standIns: StandIns): Promise<void> {
  const { chain } = standIns;
  const withdrawal = chain.transaction({ asset: 'T', from: WALLET, to: PAYEE, amount: 250_000n });
  chain.mine(
    { ...withdrawal, sent: { by: WALLET, fee: 21_000n } },
    chain.transaction({ asset: 'T', from: WRAPPER, to: WALLET, amount: 40_000n }),
    chain.payment(WALLET, 2),
  );
  const watch = await api.post('watched-transactions', {
    chainId: 'model',
    txHash: withdrawal.hash,
    reference: 'withdrawal 1',
    expect: { to: PAYEE, asset: 'T', amount: '0.25' },
  });
  chain.mineEmpty(2);
  await api.when(`watched-transactions/${watch.id}`, ({ paid }) => paid);
  await caughtUp(api, standIns);

  const { id } = await api.post('chains/model/reconciliations', {});
  await api.when(`reconciliations/${id}`, ({ blockHeight }) => blockHeight !== null);
  chain.mineEmpty(2);
  await api.when(`reconciliations/${id}`, ({ status }) => status === 'MATCHED');
  await caughtUp(api, standIns);
}

/** An asset that is listed through the API, an address that gains it and moves, and an erased account. */
export async function correctMistakes(api: Replica): Promise<void> {
  const address = await api.watch('model', MOVED_WALLET, { asset: 'ETH' });
  await api.post('chains/model/assets', { symbol: 'LATER', contract: `0x${'71'.repeat(20)}`, fromBlock: 30 });
  await api.patch('chains/model/assets/LATER', { fromBlock: 20 });
  await api.when('chains/model', ({ unread }) => unread.length === 0);
  await api.patch(`addresses/${address.id}`, { assets: ['T', 'LATER'] });
  const owner = await api.post('accounts', { externalRef: 'mistyped' });
  await api.patch(`accounts/${owner.id}`, { externalRef: 'true owner' });
  await api.patch(`addresses/${address.id}`, { accountId: owner.id });

  const { accountId } = await api.watch('pushed', 'erased', { label: 'A name' });
  await push(api, 'erased');
  await api.post(`accounts/${accountId}/erase`);
  await runsEnded(api);
}

/** Deposits with and without a memo, an accepted difference, and a gap that is partly read and partly dismissed. */
export async function useStellar(api: Replica, standIns: StandIns): Promise<void> {
  const { stellar } = standIns;
  await api.watch('stellar', STELLAR_WALLET);
  await api.watch('stellar', STELLAR_WALLET, { memo: 'customer 7' });
  standIns.payOnStellar(STELLAR_WALLET, 10);
  standIns.payOnStellar(STELLAR_WALLET, 20, { memo: 'customer 7' });
  await api.when('chains/stellar', (chain) => chain.confirmedHeight === stellar.latestLedger);

  // Funds that no event tells of.
  stellar.state.add(STELLAR_WALLET, XLM, 500n);
  const { id } = await api.post('chains/stellar/reconciliations', {});
  await api.when(`reconciliations/${id}`, ({ status }) => status === 'DIFFERS');
  await api.post(`reconciliations/${id}/accept`, { reason: 'From before we watched it' });

  Object.assign(stellar, { oldestLedger: 5000, latestLedger: 6000 });
  await api.when('chains/stellar', (chain) => chain.confirmedHeight === 6000);
  stellar.oldestLedger = 3000;
  await api.post('chains/stellar/rescans', { fromBlock: 1003, toBlock: 4999 });
  await runsEnded(api);
  await api.post('chains/stellar/dismiss-unread', {
    fromBlock: 1003,
    toBlock: 1999,
    reason: 'Nobody keeps them',
  });
}

export async function usePushChain(api: Replica, { pushedEvents }: StandIns): Promise<void> {
  await api.watch('pushed', 'wallet');
  pushedEvents.push(
    pushedEvent('wallet', { txHash: 'confirmed', status: 'SEEN', confirmations: 1 }),
    pushedEvent('wallet', { txHash: 'confirmed' }),
    pushedEvent('wallet', { txHash: 'reverted', blockHash: 'lost' }),
    pushedEvent('wallet', { txHash: 'reverted', blockHash: 'lost', status: 'REVERTED' }),
    pushedEvent('wallet', { txHash: 'seen', status: 'SEEN', confirmations: 1 }),
  );
  for (const event of pushedEvents) await api.post('observed-events', event);
}

/** Deposits that are approved, rejected, taken back, and still in review. */
export async function reviewDeposits(api: Replica): Promise<void> {
  await api.watch('pushed', 'reviewed');
  for (const [index, actions] of [['approve'], ['reject'], ['approve', 'reject'], []].entries()) {
    const txHash = `reviewed ${index}`;
    // The payer is another customer.
    await push(api, 'reviewed', { txHash, counterparty: 'wallet' });
    const [{ id }] = await api.all(`deposits?txHash=${txHash}&status=NEEDS_REVIEW`);
    for (const action of actions) await api.post(`deposits/${id}/${action}`, { reason: 'Checked' });
  }
}

function runsEnded(api: Replica): Promise<unknown> {
  return api.when('sync-runs', ({ items }) => items.every(({ finishedAt }: any) => finishedAt));
}
