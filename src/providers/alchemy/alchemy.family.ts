import { Injectable } from '@nestjs/common';
import type { ForkingAdapter, TraitsOf } from '../adapter';
import type { OpenEndpoints } from '../chain-family';
import type { EvmChain } from '../evm/evm-settings';
import { EVM_TRAITS, EvmFamily } from '../evm/evm.family';
import { withKeyInHeader } from './alchemy-key';
import { AlchemyRanges } from './alchemy-ranges';

/** EVM chains through Alchemy, whose index finds one address's history with far fewer calls. */
@Injectable()
export class AlchemyFamily extends EvmFamily {
  override readonly name = 'alchemy';
  override readonly traits: TraitsOf<ForkingAdapter> = { ...EVM_TRAITS, rejectedKeyStopsStart: true };
  override readonly presets = {};
  protected override readonly rangeReader = AlchemyRanges;

  override createAdapter(chain: EvmChain, openEndpoints: OpenEndpoints): ForkingAdapter {
    return super.createAdapter(chain, () => openEndpoints({ rewrite: withKeyInHeader }));
  }
}
