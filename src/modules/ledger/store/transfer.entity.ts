import { Column, Entity, PrimaryColumn } from 'typeorm';
import {
  type Direction,
  DIRECTIONS,
  type Hold,
  type RevertReason,
  TRANSFER_STATUSES,
  TRANSFER_PURPOSES,
  type TransferPurpose,
  type TransferStatus,
} from '../../../domain';
import type { Evidence, StoredAnswers } from '../../chains';
import type { Origin } from '../ingestion/origin';

@Entity('transfers')
export class TransferEntity {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid') accountId!: string;
  @Column('uuid') addressId!: string;
  @Column('int4') assetId!: number;
  @Column('enum', { enum: TRANSFER_STATUSES, enumName: 'transfer_status' }) status!: TransferStatus;
  @Column('enum', { enum: DIRECTIONS, enumName: 'transfer_direction' }) direction!: Direction;
  /** Stored and not announced, as for a transfer below its address's `fromBlock`. */
  @Column('bool') historical!: boolean;
  @Column('int8') eventIndex!: number;
  @Column('int8') blockHeight!: number;
  @Column('timestamptz') blockTime!: Date;
  @Column('timestamptz') firstSeenAt!: Date;
  @Column('timestamptz', { nullable: true }) confirmedAt!: Date | null;
  @Column('timestamptz', { nullable: true }) revertedAt!: Date | null;
  @Column('uuid', { nullable: true }) counterpartyAccountId!: string | null;
  /** The reverted transfer that this one was before it was mined again. */
  @Column('uuid', { nullable: true }) replaces!: string | null;
  /** In base units. */
  @Column('numeric') amount!: string;
  @Column('text') txHash!: string;
  @Column('text') address!: string;
  @Column('text', { nullable: true }) blockHash!: string | null;
  @Column('text', { nullable: true }) counterparty!: string | null;
  @Column('text', { nullable: true }) memo!: string | null;
  @Column('text', { nullable: true }) memoType!: string | null;
  @Column('int2', { nullable: true }) verifiedBy!: number | null;
  /** The `endpointId` of the endpoint that gave the transfer. */
  @Column('int4', { nullable: true }) readBy!: number | null;
  /** The confirmations that the transfer needs whatever the chain's finality, as a block's reward may. */
  @Column('int4', { nullable: true }) minConfirmations!: number | null;
  @Column('bool') belowMinimum!: boolean;
  @Column('bool', { nullable: true }) needsTrace!: boolean | null;
  @Column('text', { nullable: true }) initiator!: string | null;
  @Column('uuid', { nullable: true }) initiatorAccountId!: string | null;
  @Column('text', { nullable: true }) revertReason!: RevertReason | null;
  /** A confirmed transfer has a hold only while it is disputed, and the API does not show that one. */
  @Column('text', { nullable: true }) hold!: Hold | null;
  @Column('timestamptz', { nullable: true }) heldAt!: Date | null;
  @Column('timestamptz', { nullable: true }) nextCheckAt!: Date | null;
  /** What its last dispute was about, and what each endpoint said. */
  @Column('text', { nullable: true }) disputeEvidence!: Evidence | null;
  @Column('jsonb', { nullable: true }) disputeAnswers!: StoredAnswers | null;
  /** Why the last check of a held transfer came to nothing, and since when checks do. */
  @Column('text', { nullable: true }) checkError!: string | null;
  @Column('timestamptz', { nullable: true }) failingSince!: Date | null;
  /** The count that the transfer's reports gave, where their source names no head to count from. */
  @Column('int8', { nullable: true }) reportedConfirmations!: number | null;
  @Column('jsonb', { nullable: true }) origin!: Origin | null;
  /** Set when the transfer is announced as confirmed, once deposits have been started. */
  @Column('enum', { enum: TRANSFER_PURPOSES, enumName: 'transfer_purpose', nullable: true })
  purpose!: TransferPurpose | null;
}
