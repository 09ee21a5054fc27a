import type { VNode } from 'preact';
import { AccountLinkById, AddressLinkById } from '../accounts/links';
import type { Run } from '../api/types';
import { ChainLink } from '../chains/chain-link';
import { blockRange, integer } from '../format';

export const RUN_NAMES = { ADDRESS: 'Address sync', ACCOUNT: 'Account sync', CHAIN: 'Rescan' };

export function Target({ run: { targetType, targetId } }: { run: Run }): VNode {
  if (targetType === 'CHAIN') return <ChainLink id={targetId} />;
  return targetType === 'ACCOUNT' ? <AccountLinkById id={targetId} /> : <AddressLinkById id={targetId} />;
}

export function blocksOf({ fromBlock, toBlock }: Run): string | null {
  if (fromBlock === null) return null;
  return toBlock === null ? `From ${integer(fromBlock)}` : blockRange({ fromBlock, toBlock });
}
