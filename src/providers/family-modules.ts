import { AlchemyModule } from './alchemy/alchemy.module';
import { BitcoinModule } from './bitcoin/bitcoin.module';
import { BridgeModule } from './bridge/bridge.module';
import type { FamilyModule } from './chain-family';
import { EvmModule } from './evm/evm.module';
import { PushModule } from './push/push.module';
import { SolanaModule } from './solana/solana.module';
import { StellarModule } from './stellar/stellar.module';
import { TronModule } from './tron/tron.module';

/** The only place outside a family's folder that names it. */
export const FAMILY_MODULES: FamilyModule[] = [
  EvmModule,
  AlchemyModule,
  StellarModule,
  BitcoinModule,
  TronModule,
  SolanaModule,
  BridgeModule,
  PushModule,
];

export const DEADLINES = FAMILY_MODULES.flatMap(({ family }) => family.deadline ?? []);
