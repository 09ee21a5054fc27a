// On Celo the coin is a token too. The books keep each asset's transfers apart, but the chain has one balance for both.
// That balance is compared, opened and adjusted under the coin.
import type { Asset, Chain } from './chain';

/** Undefined on a chain whose assets each have a balance of their own. */
export function sharedBalanceOf({ config, assets }: Chain): { coin: Asset; token: Asset } | undefined {
  const coin = assets.find(({ native }) => native);
  const token = assets.find(({ contract }) => contract === config.coinContract);
  return coin && token && { coin, token };
}

/** The assets whose rows add up to this one's balance on the chain. */
export function assetsInBalance(chain: Chain, asset: Asset): Asset[] {
  const shared = sharedBalanceOf(chain);
  return asset.id === shared?.coin.id ? [asset, shared.token] : [asset];
}

/** The id of the asset under which this one's rows are compared. */
export function comparedUnder(chain: Chain, assetId: number): number {
  const shared = sharedBalanceOf(chain);
  return assetId === shared?.token.id ? shared.coin.id : assetId;
}

/** Whether two assets are one, or are a coin's two symbols. */
export function isSameMoney(chain: Chain, a: number, b: number): boolean {
  return comparedUnder(chain, a) === comparedUnder(chain, b);
}
