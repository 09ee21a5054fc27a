import type { VNode } from 'preact';
import { ONCE, useLive } from '../api/live';
import type { Chain, Transfer } from '../api/types';
import { ChainLink } from '../chains/chain-link';
import { chainPath, isFollowed } from '../chains/chains';
import { integer } from '../format';
import { href } from '../route';
import { NeedsRole } from '../ui/action';
import { Notice } from '../ui/states';
import { RecoverAction } from './recover-action';

/** Says why a stored transfer was never announced, and offers what announces it. */
export function Unannounced({ transfer }: { transfer: Transfer }): VNode {
  const { chainId, addressId, blockHeight, historical, status } = transfer;
  const chain = useLive<Chain>(chainPath(chainId), ONCE).data;
  const canRecover = chain && isFollowed(chain) && status !== 'REVERTED';
  return (
    <Notice tone="warn">
      <p>
        {historical
          ? 'This transfer came before its address or its asset was watched'
          : 'This transfer is below its asset’s minimum'}
        , so it was never announced. {canRecover && 'Recover it to have it credited.'}
        {chain && !isFollowed(chain) && historical && (
          <>
            To announce it, lower “From block” of <a href={href(`addresses/${addressId}`)}>the address</a>, or
            of the asset on <ChainLink id={chainId} />, to {integer(blockHeight)}. That also announces every
            other transfer from that block on, so check those first.
          </>
        )}
      </p>
      {canRecover && (
        <>
          <RecoverAction {...transfer} />
          <NeedsRole role="OPERATOR" />
        </>
      )}
    </Notice>
  );
}
