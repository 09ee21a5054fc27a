import { Entity, PrimaryColumn } from 'typeorm';

/** Finds a deposit by one of its `otherSenders`. A row stays when its deposit changes, so a search checks it. */
@Entity('deposit_senders')
export class DepositSenderEntity {
  @PrimaryColumn('text') sender!: string;
  @PrimaryColumn('timestamptz') blockTime!: Date;
  @PrimaryColumn('uuid') id!: string;
}
