// Consumers keep these ids to credit each deposit once, so their derivation must never change.
import { derivedId } from '../../../domain';
import type { DepositRow } from '../deposit';

/** A transfer, with what names its payment in whichever block. */
interface Named {
  id: string;
  chainId: string;
  txHash: string;
  address: string;
  /** The asset's symbol. */
  asset: string;
  eventIndex: number;
}

/** Every derived id has an 8 here, and a UUID may also have 9, a or b. Changing that digit costs far less than a hash. */
const VARIANT_AT = 19;
const VARIANTS = { deposit: '9', credit: 'a', reversal: 'b' };

function variantOf(id: string, kind: keyof typeof VARIANTS): string {
  return id.slice(0, VARIANT_AT) + VARIANTS[kind] + id.slice(VARIANT_AT + 1);
}

/** The id of the deposit that begins with this transfer of a followed chain. */
export function followedDepositId(transferId: string): string {
  return variantOf(transferId, 'deposit');
}

/** A reported transfer's id depends on which report came first, which may differ after a restore. Its key does not. */
export function reportedDepositId({ chainId, txHash, address, asset, eventIndex }: Named): string {
  return variantOf(derivedId([chainId, txHash, address, asset, eventIndex].join('\n')), 'deposit');
}

/** The id of the event for a deposit's present status. No transfer is credited twice, so its id can name its credit. */
export function eventIdOf(
  { id, transferId, status, reason, credits }: DepositRow,
  isFollowed: boolean,
): string {
  if (status !== 'CREDITED' && status !== 'REVERSED')
    return derivedId(`${transferId} deposit ${status} ${reason ?? ''}`);
  const credit = isFollowed ? transferId : derivedId(`${id} ${credits - 1}`);
  return variantOf(credit, status === 'CREDITED' ? 'credit' : 'reversal');
}
