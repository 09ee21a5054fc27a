import type { VNode } from 'preact';
import { saveChanges } from '../api/changes';
import { Api } from '../api/client';
import type { Address, Chain } from '../api/types';
import { whatEnablingDoes } from '../chains/chains';
import { SyncAction } from '../runs/run-actions';
import { Action, SwitchAction } from '../ui/action';
import { Field, Ticks } from '../ui/fields';
import { Form } from '../ui/form';
import { findAccount, noSuchAccount } from './find-account';

export function AddressActions({ address, chain }: { address: Address; chain: Chain }): VNode {
  return (
    <>
      {chain.enabled && chain.source !== 'pushed' && <SyncAction what="address" id={address.id} />}
      <EditAction address={address} />
      <ChooseAssetsAction address={address} chain={chain} />
      <MoveAction address={address} chain={chain} />
      <SwitchAddressAction chain={chain} id={address.id} enables={address.status === 'DISABLED'} />
    </>
  );
}

function EditAction({ address }: { address: Address }): VNode {
  const save = (api: Api, form: Form): Promise<void> =>
    saveChanges(api, `addresses/${address.id}`, address, {
      label: form.text('label') ?? null,
      fromBlock: form.number('fromBlock'),
    });
  return (
    <Action name="Edit" needs="OPERATOR" question="Change this address?" perform={save}>
      <p>
        Lowering “From block” announces the deposits that it then covers, even those that you credited by
        hand.
      </p>
      <Field name="label" title="Label" value={address.label} ifEmpty="None" />
      <Field kind="number" name="fromBlock" title="From block" value={address.fromBlock} />
    </Action>
  );
}

function ChooseAssetsAction({ address, chain }: { address: Address; chain: Chain }): VNode {
  const save = (api: Api, form: Form): Promise<void> => {
    const assets = form.list('assets');
    return saveChanges(
      api,
      `addresses/${address.id}`,
      address,
      { assets: assets.length > 0 ? assets : null },
      { assetsFromBlock: form.number('assetsFromBlock') },
    );
  };
  return (
    <Action
      name="Choose assets"
      needs="OPERATOR"
      question="Which assets does this address take?"
      perform={save}
    >
      <Ticks
        name="assets"
        title="With none ticked it takes all, future ones too"
        values={chain.assets.map(({ symbol }) => symbol)}
        ticked={address.assets}
      />
      <Field
        kind="number"
        name="assetsFromBlock"
        title="Added assets’ first block"
        ifEmpty={chain.source === 'reports' ? 'Needed to add one' : 'From now on'}
      />
    </Action>
  );
}

function MoveAction({ address, chain }: { address: Address; chain: Chain }): VNode {
  const move = async (api: Api, form: Form): Promise<void> => {
    const account = await findAccount(api, form.text('accountId') ?? '');
    if (!account) throw noSuchAccount();
    await api.patch(`addresses/${address.id}`, {
      accountId: account.id,
      accountFromBlock: form.number('accountFromBlock'),
    });
  };
  return (
    <Action name="Move" needs="OPERATOR" question="Move this address to another account?" perform={move}>
      <p>
        Later deposits are announced for the new account. Earlier ones stay with the old account, so move
        those in your own ledger.
      </p>
      <Field name="accountId" title="New account’s reference or id" />
      <Field
        kind="number"
        name="accountFromBlock"
        title="New account’s first block"
        ifEmpty={chain.source === 'reports' ? undefined : 'From now on'}
      />
    </Action>
  );
}

export function SwitchAddressAction({
  chain,
  id,
  enables,
}: {
  chain: Chain;
  id: string;
  enables: boolean;
}): VNode {
  return (
    <SwitchAction
      what="this address"
      enables={enables}
      needs="OPERATOR"
      perform={(api) => api.patch(`addresses/${id}`, { status: enables ? 'ACTIVE' : 'DISABLED' })}
      ifEnabled={whatEnablingDoes(chain)}
      ifDisabled="No deposit at it is found until it is enabled again."
    />
  );
}
