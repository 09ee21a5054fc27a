import type { VNode } from 'preact';
import { ONCE, useLive } from '../api/live';
import type { Account, Address } from '../api/types';
import { shortened } from '../format';
import { href } from '../route';
import { Short } from '../ui/values';

export function accountName({ id, externalRef }: Pick<Account, 'id' | 'externalRef'>): string {
  return externalRef ?? shortened(id);
}

export function AccountLink(account: Pick<Account, 'id' | 'externalRef'>): VNode {
  return <a href={href(`accounts/${account.id}`)}>{accountName(account)}</a>;
}

/** For answers that carry only the account's id. */
export function AccountLinkById({ id }: { id: string }): VNode {
  const { data } = useLive<Account>(`accounts/${id}`, ONCE);
  return <AccountLink id={id} externalRef={data?.externalRef ?? null} />;
}

export function AddressLink({ addressId, address }: { addressId: string; address: string }): VNode {
  return (
    <a href={href(`addresses/${addressId}`)}>
      <Short text={address} />
    </a>
  );
}

export function AddressLinkById({ id }: { id: string }): VNode {
  const { data } = useLive<Address>(`addresses/${id}`, ONCE);
  return <AddressLink addressId={id} address={data?.address ?? '…'} />;
}
