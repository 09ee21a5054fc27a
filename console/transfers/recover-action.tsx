import type { VNode } from 'preact';
import { AccountLinkById, AddressLinkById } from '../accounts/links';
import { Action } from '../ui/action';
import { Tick } from '../ui/fields';
import { Amount } from '../ui/values';

interface RecoverProps {
  chainId: string;
  txHash: string;
  blockHeight: number | null;
  addressId: string;
  /** The address's account at that block, which need not be today's. */
  accountId: string;
  amount: string;
  asset: string | null;
}

export function RecoverAction({
  chainId,
  txHash,
  blockHeight,
  addressId,
  accountId,
  amount,
  asset,
}: RecoverProps): VNode {
  return (
    <Action
      name="Recover"
      needs="OPERATOR"
      question="Recover this transaction?"
      perform={(api) =>
        api.post(`transactions/${encodeURIComponent(txHash)}/recover`, { chainId, addressId, blockHeight })
      }
    >
      <p>
        The transfer of <Amount of={amount} asset={asset} /> at <AddressLinkById id={addressId} /> is
        verified, and announced for the account{' '}
        <strong>
          <AccountLinkById id={accountId} />
        </strong>
        . So is any other transfer of this transaction at that address.
      </p>
      <Tick name="isSure" title="It has not been credited some other way" required />
    </Action>
  );
}
