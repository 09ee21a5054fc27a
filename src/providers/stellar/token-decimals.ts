import type { AssetConfig } from '../../domain';
import type { Call } from '../call';
import { MisconfiguredError } from '../provider-error';
import { DecimalsCheck } from '../reading/decimals-check';
import type { JsonRpc } from '../transport/json-rpc';
import { RpcRefusalError } from '../transport/rpc-replies';
import { parseSimulation, simulationOf } from './contract-calls';

/**
 * Checks contract tokens' decimals at one endpoint. Only a contract that tells other decimals makes the endpoint unfit:
 * following needs no simulations, and a classic asset that is listed by its contract moves before that is deployed.
 */
export class TokenDecimals {
  private readonly check = new DecimalsCheck((contract, call) => this.readIfOffered(contract, call), {
    mustTell: false,
  });

  constructor(
    private readonly rpc: JsonRpc,
    private readonly passphrase: string,
  ) {}

  async assert(assets: AssetConfig[], call: Call): Promise<void> {
    for (const token of assets.filter(needsCheck)) await this.check.assert(token, call);
  }

  async warnings(assets: AssetConfig[], call: Call): Promise<string[]> {
    const warnings: string[] = [];
    for (const { symbol, contract } of assets.filter(needsCheck))
      if ((await this.readIfOffered(String(contract), call)) === null)
        warnings.push(
          `The decimals of ${symbol} could not be checked: the provider does not simulate calls, or the contract does not answer decimals().`,
        );
    return warnings;
  }

  /** Null if the contract does not tell. */
  async read(contract: string, call: Call): Promise<number | null> {
    const answer = await this.rpc.call(simulationOf(this.passphrase, contract, 'decimals'), call);
    const { value } = parseSimulation(answer);
    return value === null ? null : Number(value);
  }

  /** The key has passed by now, so a gateway that rejects this call forbids the method. */
  private readIfOffered(contract: string, call: Call): Promise<number | null> {
    return this.read(contract, call).catch((error: unknown) => {
      const isForbidden = error instanceof MisconfiguredError && error.reason === 'rejected';
      if (isForbidden || error instanceof RpcRefusalError) return null;
      throw error;
    });
  }
}

/** The decimals of the coin and of a classic asset, which has a full name, are fixed. */
function needsCheck({ enabled, native, fullName, checkDecimals }: AssetConfig): boolean {
  return enabled && !native && !fullName && checkDecimals !== false;
}
