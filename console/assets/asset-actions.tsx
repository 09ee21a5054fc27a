import type { VNode } from 'preact';
import { changesTo } from '../api/changes';
import { Api } from '../api/client';
import type { Asset, Chain } from '../api/types';
import { chainPath, isFollowed, whatEnablingDoes } from '../chains/chains';
import { Action, SwitchAction } from '../ui/action';
import { Field, Tick } from '../ui/fields';
import { Form } from '../ui/form';

function assetPath(chainId: string, symbol: string): string {
  return `${chainPath(chainId)}/assets/${encodeURIComponent(symbol)}`;
}

function listAsset(api: Api, chainId: string, form: Form): Promise<Asset> {
  return api.post(`${chainPath(chainId)}/assets`, {
    symbol: form.text('symbol'),
    contract: form.text('contract'),
    native: form.isTicked('native') || undefined,
    code: form.text('code'),
    issuer: form.text('issuer'),
    decimals: form.number('decimals'),
    checkDecimals: form.isTicked('checkDecimals') ? false : undefined,
    fromBlock: form.number('fromBlock'),
    minAmount: form.text('minAmount'),
  });
}

/** A `contract` of null stands for the chain's own coin. */
export function ListAssetAction({ chain, contract }: { chain: Chain; contract?: string | null }): VNode {
  return (
    <Action
      name="List asset"
      needs="ADMIN"
      question={`List an asset on ${chain.id}?`}
      perform={(api, form) => listAsset(api, chain.id, form)}
    >
      <p>
        Its deposits are then announced under this symbol. Anyone can make a token of any name, so check the
        contract with its issuer first.
      </p>
      <Field name="symbol" title="Symbol" />
      {isFollowed(chain) ? (
        <>
          <Field name="contract" title="Contract" value={contract} ifEmpty="None" />
          <Tick name="native" title="It is the chain’s own coin" isTicked={contract === null} />
          <Field
            kind="number"
            name="decimals"
            title="Decimals"
            ifEmpty="As the chain tells, except on Stellar"
          />
        </>
      ) : (
        <Field kind="number" name="decimals" title="Decimals" />
      )}
      <Field name="minAmount" title="Minimum to announce" ifEmpty="None" />
      {isFollowed(chain) && (
        <details>
          <summary>More</summary>
          <div class="stack">
            <Field kind="number" name="fromBlock" title="From block" ifEmpty="From now on" />
            <Tick name="checkDecimals" title="Trust these decimals" />
            <Field name="code" title="Code, on Stellar" ifEmpty="None" />
            <Field name="issuer" title="Issuer, on Stellar" ifEmpty="None" />
          </div>
        </details>
      )}
    </Action>
  );
}

export function EditAssetAction({ chainId, asset }: { chainId: string; asset: Asset }): VNode {
  const save = (api: Api, form: Form): Promise<void> =>
    api.patch(
      assetPath(chainId, asset.symbol),
      changesTo(asset, { fromBlock: form.number('fromBlock'), minAmount: form.text('minAmount') ?? null }),
    );
  return (
    <Action name="Edit" needs="ADMIN" question={`Change ${asset.symbol} on ${chainId}?`} perform={save}>
      <p>
        Lowering “From block” announces the deposits that it then covers, even those that you credited by
        hand.
      </p>
      <Field kind="number" name="fromBlock" title="From block" value={asset.fromBlock} />
      <Field name="minAmount" title="Minimum to announce" value={asset.minAmount} ifEmpty="None" />
    </Action>
  );
}

export function SwitchAssetAction({
  chain,
  symbol,
  enables,
}: {
  chain: Chain;
  symbol: string;
  enables: boolean;
}): VNode {
  return (
    <SwitchAction
      what={`${symbol} on ${chain.id}`}
      enables={enables}
      needs="ADMIN"
      perform={(api) => api.patch(assetPath(chain.id, symbol), { enabled: enables })}
      ifEnabled={whatEnablingDoes(chain)}
      ifDisabled="No deposit of it is found until it is enabled again."
    />
  );
}
