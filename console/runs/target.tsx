import type { VNode } from 'preact';
import { AccountLinkById } from '../accounts/links';
import { ONCE, useLive } from '../api/live';
import type { Address, Run } from '../api/types';
import { href } from '../route';
import { Short } from '../ui/values';

export const RUN_NAMES = { ADDRESS: 'Address sync', ACCOUNT: 'Account sync', CHAIN: 'Rescan' };

export function Target({ run: { targetType, targetId } }: { run: Run }): VNode {
  if (targetType === 'CHAIN') return <>{targetId}</>;
  return targetType === 'ACCOUNT' ? <AccountLinkById id={targetId} /> : <AddressLinkById id={targetId} />;
}

function AddressLinkById({ id }: { id: string }): VNode {
  const { data } = useLive<Address>(`addresses/${id}`, ONCE);
  return (
    <a href={href(`addresses/${id}`)}>
      <Short text={data?.address ?? id} />
    </a>
  );
}
