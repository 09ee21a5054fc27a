import { Api, type Query } from '../api/client';
import type { Page, Transfer } from '../api/types';
import { href } from '../route';
import { ADVICE_ON_BALANCE, ADVICE_ON_DISPUTES, ADVICE_ON_QUORUM } from '../transfers/held-transfers';
import { type Concern, howMany, isRecent, MAX_COUNTED } from './concern';

const UNCONFIRMED_TOO_LONG_MS = 2 * 3_600_000;
/** Most reverted transfers were never confirmed, so more of them are looked through. */
const REVERTS_LOOKED_AT = 200;

async function list(api: Api, filter: Query): Promise<Transfer[]> {
  return (await api.get<Page<Transfer>>('transfers', { limit: MAX_COUNTED, ...filter })).items;
}

async function disputed(api: Api): Promise<Concern[]> {
  const items = await list(api, { hold: 'DISPUTED' });
  if (items.length === 0) return [];
  return [
    {
      tone: 'bad',
      title: howMany(items, 'disputed transfer'),
      detail: ADVICE_ON_DISPUTES,
      link: href('transfers', { hold: 'DISPUTED' }),
    },
  ];
}

async function withoutQuorum(api: Api): Promise<Concern[]> {
  const items = await list(api, { hold: 'AWAITING_QUORUM' });
  if (items.length === 0) return [];
  const title = `${howMany(items, 'transfer')} held for a quorum`;
  return [
    { tone: 'warn', title, detail: ADVICE_ON_QUORUM, link: href('transfers', { hold: 'AWAITING_QUORUM' }) },
  ];
}

async function withoutBalance(api: Api): Promise<Concern[]> {
  const items = await list(api, { hold: 'AWAITING_BALANCE' });
  if (items.length === 0) return [];
  const title = `${howMany(items, 'transfer')} held for a balance`;
  return [
    { tone: 'warn', title, detail: ADVICE_ON_BALANCE, link: href('transfers', { hold: 'AWAITING_BALANCE' }) },
  ];
}

async function longUnconfirmed(api: Api, followedChainIds: string[]): Promise<Concern[]> {
  const waitsForBlocks = ({ chainId, confirmations, requiredConfirmations }: Transfer): boolean =>
    followedChainIds.includes(chainId) && confirmations < (requiredConfirmations ?? 0);
  const to = new Date(Date.now() - UNCONFIRMED_TOO_LONG_MS).toISOString();
  const items = (await list(api, { status: 'SEEN', to })).filter(
    (transfer) => transfer.hold === null && transfer.firstSeenAt < to && !waitsForBlocks(transfer),
  );
  if (!items[0]) return [];
  const title = `${howMany(items, 'transfer')} unconfirmed for over two hours`;
  return [
    {
      tone: 'warn',
      title,
      detail: `Check ${items[0].chainId}, or the source that reports it.`,
      link: href('transfers', { status: 'SEEN' }),
    },
  ];
}

async function revertedAfterConfirming(api: Api): Promise<Concern[]> {
  const reverted = await list(api, { status: 'REVERTED', limit: REVERTS_LOOKED_AT });
  const items = reverted.filter(
    ({ confirmedAt, revertedAt, historical, belowMinimum }) =>
      confirmedAt !== null && !historical && !belowMinimum && isRecent(revertedAt),
  );
  if (!items[0]) return [];
  const title = `${howMany(items, 'confirmed transfer')} reverted in the last 24 hours`;
  const link =
    items.length === 1 ? href(`transfers/${items[0].id}`) : href('transfers', { status: 'REVERTED' });
  return [{ tone: 'bad', title, detail: 'Check that your system has taken the credit back.', link }];
}

export const TRANSFER_CHECKS = [
  disputed,
  revertedAfterConfirming,
  withoutQuorum,
  withoutBalance,
  longUnconfirmed,
];
