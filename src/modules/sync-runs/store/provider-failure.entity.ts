import { Entity, PrimaryColumn } from 'typeorm';

/** An address whose own run has failed to fetch it since its bridge last gave a page. */
@Entity('provider_failures')
export class ProviderFailureEntity {
  @PrimaryColumn('text') chainId!: string;
  @PrimaryColumn('uuid') addressId!: string;
}
