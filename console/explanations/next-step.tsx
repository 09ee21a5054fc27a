import type { ComponentChildren, VNode } from 'preact';
import { SwitchAddressAction } from '../accounts/address-actions';
import { RegisterAction } from '../accounts/register-action';
import type { Chain, Explanation, Movement, Role } from '../api/types';
import { ListAssetAction, SwitchAssetAction } from '../assets/asset-actions';
import { chainPath, isFollowed } from '../chains/chains';
import { ReconcileAction } from '../reconciliations/reconciliation-actions';
import { href } from '../route';
import { RecoverAction } from '../transfers/recover-action';
import { NeedsRole } from '../ui/action';

interface StepProps {
  movement: Movement;
  explanation: Explanation;
  chain: Chain;
}

/** The controls for what a movement's advice says to do. */
export function NextStep(props: StepProps): VNode {
  const { transferId } = props.movement;
  const step = stepFor(props);
  return (
    <>
      {transferId !== null && <a href={href(`transfers/${transferId}`)}>Open the transfer</a>}
      {step?.control}
      {step && <NeedsRole role={step.needs} />}
    </>
  );
}

function stepFor({
  movement,
  explanation,
  chain,
}: StepProps): { control: ComponentChildren; needs: Role } | undefined {
  const { verdict, addressId, accountId, amount, asset, contract, to, memo } = movement;
  if (!isFollowed(chain)) return undefined;
  // An address is registered without a memo first.
  if (addressId === null || accountId === null)
    return { control: <RegisterAction chains={[chain]} address={to} />, needs: 'OPERATOR' };

  const { blockHeight } = explanation;
  const recover = (
    <>
      {movement.hasUnknownMemo && movement.transferId === null && (
        <RegisterAction chains={[chain]} address={to} memo={memo} />
      )}
      <RecoverAction
        {...explanation}
        addressId={addressId}
        accountId={accountId}
        amount={amount ?? movement.rawAmount}
        asset={asset}
      />
    </>
  );
  switch (verdict) {
    case 'BEFORE_FROM_BLOCK':
    case 'BELOW_MINIMUM':
    case 'ASSET_NOT_WATCHED':
      return { control: recover, needs: 'OPERATOR' };
    case 'MISSED':
      return {
        control: (
          <>
            {recover}
            <ReconcileAction chainIds={[chain.id]} />
          </>
        ),
        needs: 'OPERATOR',
      };
    case 'NOT_READ_YET':
      if ((blockHeight ?? Infinity) <= (chain.confirmedHeight ?? -1))
        return { control: recover, needs: 'OPERATOR' };
      return { control: <a href={href(chainPath(chain.id))}>Open the chain</a>, needs: 'READ' };
    case 'ADDRESS_DISABLED':
      return { control: <SwitchAddressAction chain={chain} id={addressId} enables />, needs: 'OPERATOR' };
    case 'ASSET_NOT_LISTED':
      return {
        control:
          asset === null ? (
            <ListAssetAction chain={chain} contract={contract} />
          ) : (
            <SwitchAssetAction chain={chain} symbol={asset} enables />
          ),
        needs: 'ADMIN',
      };
    default:
      return undefined;
  }
}
