import type { AssetConfig } from '../../domain';
import type { Call } from '../call';
import { MisconfiguredError } from '../provider-error';

/** Checks each listed token's decimals at one endpoint. A token that has passed costs no further call. */
export class DecimalsCheck {
  private readonly passed = new Set<string>();

  /** `read` gives null if the contract does not tell. With `mustTell`, that fails the check too. */
  constructor(
    private readonly read: (contract: string, call: Call) => Promise<number | null>,
    private readonly options = { mustTell: true },
  ) {}

  async assert({ symbol, contract, decimals, checkDecimals }: AssetConfig, call: Call): Promise<void> {
    const key = `${String(contract)} ${decimals}`;
    if (contract === null || checkDecimals === false || this.passed.has(key)) return;
    const actual = await this.read(contract, call);
    if (actual === null) {
      if (!this.options.mustTell) return;
      throw new MisconfiguredError(
        'unfit',
        `The contract of ${symbol} does not answer decimals(): is its address right? If so, set checkDecimals: false for it.`,
      );
    }
    if (actual !== decimals) {
      throw new MisconfiguredError(
        'unfit',
        `${symbol} has ${actual} decimals on the chain, not the configured ${decimals}.`,
      );
    }
    this.passed.add(key);
  }
}
