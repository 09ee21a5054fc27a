export const TRANSFER_STATUSES = ['SEEN', 'CONFIRMED', 'REVERTED'] as const;
export type TransferStatus = (typeof TRANSFER_STATUSES)[number];

/** Why a `SEEN` transfer in a final block waits. */
export const HOLDS = ['DISPUTED', 'AWAITING_QUORUM', 'AWAITING_CONFIRMATIONS', 'AWAITING_BALANCE'] as const;
export type Hold = (typeof HOLDS)[number];

export const REVERT_REASONS = ['REORG', 'NOT_ON_CHAIN', 'REPORTED', 'REJECTED'] as const;
export type RevertReason = (typeof REVERT_REASONS)[number];

export const DIRECTIONS = ['INBOUND', 'OUTBOUND', 'SELF'] as const;
export type Direction = (typeof DIRECTIONS)[number];

/** What a confirmed transfer was for. `INTERNAL` is change, rent, or a payment between the business's own wallets. */
export const TRANSFER_PURPOSES = [
  'DEPOSIT',
  'WITHDRAWAL',
  'SWEEP',
  'GAS_TOP_UP',
  'INTERNAL',
  'OTHER',
] as const;
export type TransferPurpose = (typeof TRANSFER_PURPOSES)[number];

export const MEMO_TYPES = ['id', 'text', 'bytes'] as const;

/** A note on a payment that tells apart the customers who share its recipient's address. Bytes are in hex. */
export interface Memo {
  type: (typeof MEMO_TYPES)[number];
  value: string;
}

/** What a bridge or a pushing system says of one transfer. */
export interface Report {
  txHash: string;
  eventIndex: number;
  address: string;
  asset: string;
  /** The amount in the asset's units, exactly as it was written. */
  amount: string;
  blockHeight: number;
  blockHash: string | null;
  confirmations: number;
  direction: Direction;
  status: TransferStatus;
  /** Rises with each change of this transfer, where the source numbers them. */
  sequence?: number | null;
  /** The address on the other side. */
  counterparty?: string | null;
  /** The address that sent the transaction. */
  initiator?: string | null;
  blockTimeMs?: number | null;
}
