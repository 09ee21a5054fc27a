import type { AccountRole, TransferPurpose } from '../../../domain';
import type { TransferRow } from '../../ledger';
import type { Carried } from '../../withdrawals';
import type { ReviewReason } from '../deposit';

/** One side of a payment, at a registered address: a transfer, or what would be one. */
export type OurMovement = Pick<
  TransferRow,
  | 'accountId'
  | 'addressId'
  | 'address'
  | 'assetId'
  | 'direction'
  | 'eventIndex'
  | 'amount'
  | 'counterparty'
  | 'memo'
  | 'initiator'
  | 'origin'
  | 'txHash'
  | 'blockHeight'
  | 'blockHash'
> &
  Partial<Pick<TransferRow, 'id' | 'belowMinimum'>>;

export interface KnownWithdrawal extends Omit<Carried, 'txHash'> {
  /** Another transaction has paid it first. */
  isRepeat?: boolean;
  /** The id of the transfer that it is credited as. */
  creditedAs?: string;
}

/** The live transfer that a withdrawal is credited as. */
export type CreditedAs = Pick<TransferRow, 'id' | 'txHash'>;

/** What the decision needs to know besides a transaction. */
export interface Facts {
  /** Undefined if the address is not registered. */
  accountOf(address: string, blockHeight: number): string | undefined;
  roleOf(accountId: string): AccountRole;
  /** Whether the asset may be the chain's coin, and the movement's address needs that for its fees. */
  mayPayFeesWith(movement: OurMovement): boolean;
  /** False if any asset may be the coin, so that no payment is proved to be a top-up. */
  knowsFeeAssets: boolean;
  /** Whether the movement is at an address that has memos, and belongs to none of them. */
  lacksMemo(movement: OurMovement): boolean;
  /** Whether the chain's transactions spend inputs. */
  hasInputs: boolean;
}

/** Money that a customer is, or may be, owed. */
export interface Payment {
  rawAmount: string;
  /** Null if it is proved to be the customer's. */
  doubt: Exclude<ReviewReason, 'SCREENING'> | null;
  senders: string[];
  withdrawalIds: readonly string[];
}

export interface Verdict {
  purpose: TransferPurpose;
  /** Set if the movement makes a deposit. */
  payment?: Payment;
}
