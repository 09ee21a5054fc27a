import {
  amountRuleFaults,
  type AssetConfig,
  type Chain,
  InvalidInputError,
  isFollowed,
  type LargeAmounts,
} from '../../domain';
import { listIssues } from '../../platform/config';
import { largeSetting } from '../../providers';

/** Checks the `minAmount`, `reviewFrom` and `large` of a request, and gives the asset with them as they are stored. */
export function withCheckedAmountRules(chain: Chain, asset: AssetConfig): AssetConfig {
  const checked = { ...asset, large: asset.large && parseLarge(chain, asset.large) };
  const faults = amountRuleFaults(checked);
  if (faults.length > 0) throw new InvalidInputError(faults);
  return checked;
}

function parseLarge({ config }: Chain, large: LargeAmounts): LargeAmounts {
  if (!isFollowed(config)) throw InvalidInputError.at('large', 'is only for chains whose blocks we read');
  // The schema is that of the chains file, where every value is text.
  const parsed = largeSetting.safeParse({ ...large, confirmations: String(large.confirmations) });
  if (parsed.success) return parsed.data;
  throw new InvalidInputError(
    listIssues(parsed.error, ['large']).map(({ path, message }) => ({ field: path, message })),
  );
}
