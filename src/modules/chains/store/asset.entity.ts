import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';

@Entity('assets')
export class AssetEntity {
  @PrimaryGeneratedColumn('identity', { type: 'int4', generatedIdentity: 'ALWAYS' }) id!: number;
  @Column('text') chainId!: string;
  @Column('text') symbol!: string;
  @Column('text', { nullable: true }) contract!: string | null;
  @Column('bool') native!: boolean;
  @Column('int2') decimals!: number;
  @Column('bool') enabled!: boolean;
}
