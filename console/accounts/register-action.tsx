import type { VNode } from 'preact';
import { useContext, useRef, useState } from 'preact/hooks';
import { Api } from '../api/client';
import type { Account, Chain } from '../api/types';
import { isFollowed } from '../chains/chains';
import { navigate } from '../route';
import { Action } from '../ui/action';
import { Field, FieldFaults, SelectField, Tick } from '../ui/fields';
import { Form } from '../ui/form';
import { Notice } from '../ui/states';
import { byId } from '../ui/table';
import { accountName } from './links';
import { register } from './registering';

interface Prefilled {
  /** Those to choose from. */
  chains: Chain[];
  address?: string | null;
  memo?: string | null;
}

interface RegisterProps extends Prefilled {
  /** Without it, the dialog asks whose the address is. */
  account?: Account;
  /** Goes to the address's page afterwards. */
  opensIt?: boolean;
}

export function RegisterAction({ account, opensIt, ...prefilled }: RegisterProps): VNode {
  const perform = async (api: Api, form: Form): Promise<void> => {
    const { id } = await register(api, form, account);
    if (opensIt) navigate(`addresses/${id}`);
  };
  return (
    <Action
      name={prefilled.memo ? 'Register memo' : 'Register address'}
      needs="OPERATOR"
      question={account ? `Register an address for ${accountName(account)}?` : 'Register an address?'}
      perform={perform}
    >
      <p>Deposits at it are announced for its account. Register only addresses whose keys you hold.</p>
      {!account && (
        <>
          <Field name="accountId" title="Account’s reference or id" />
          <Tick name="isNewAccount" title="Create it if it is new" />
        </>
      )}
      <AddressFields {...prefilled} />
    </Action>
  );
}

function AddressFields({ chains, address, memo }: Prefilled): VNode {
  const [chosen, choose] = useState<string>();
  const [hasMemo, setHasMemo] = useState(Boolean(memo));
  const noteMemo = ({ target }: Event): void => {
    if (target instanceof HTMLInputElement && target.name === 'memo') setHasMemo(target.value !== '');
  };
  const chain = chains.length === 1 ? chains[0] : chains.find(({ id }) => id === chosen);
  const isReported = chain !== undefined && !isFollowed(chain);
  return (
    <div class="stack" onInput={noteMemo}>
      <SelectField name="chainId" title="Chain" values={chains.map(byId)} onChoose={choose} />
      <Field name="address" title="Address" value={address} />
      {chain?.hasMemos && <Field name="memo" title="Memo" value={memo} ifEmpty="None" />}
      {chain?.hasMemos && !hasMemo && <BareAddressWarning />}
      <Field name="label" title="Label" ifEmpty="None" />
      {/* The service does not know how far a reported chain has come, and by default announces all of its past. */}
      <Field
        kind="number"
        name="fromBlock"
        title="From block"
        ifEmpty={isReported ? undefined : 'From now on'}
      />
      {isReported && (
        <p>
          Deposits from this block on are announced. Give 0 for a new address, and otherwise the first block
          that you have not credited.
        </p>
      )}
      <OtherOwner />
    </div>
  );
}

function BareAddressWarning(): VNode {
  return (
    <>
      <Notice tone="warn">
        Without a memo, the account gets every payment to this address that has no memo or an unknown one. If
        customers share the address, register it for an account of your own, and then each customer’s memo.
      </Notice>
      <Tick name="takesUnknownMemos" title="This account should get those payments" required />
    </>
  );
}

/** Shows once the address has turned out to be another account's on another chain. */
function OtherOwner(): VNode {
  const fault = useContext(FieldFaults).mayHaveOtherOwner;
  // It stays, so that the box is never ticked and out of sight.
  const warning = useRef<string | undefined>(undefined);
  warning.current = fault ?? warning.current;
  return (
    <div class="stack" hidden={warning.current === undefined}>
      {warning.current && <Notice tone="bad">{warning.current}</Notice>}
      <Tick name="mayHaveOtherOwner" title="Give it to another account all the same" />
    </div>
  );
}
