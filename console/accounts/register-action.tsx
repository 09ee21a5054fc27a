import type { VNode } from 'preact';
import { Api, ApiError } from '../api/client';
import { ONCE } from '../api/live';
import type { Account, Address } from '../api/types';
import { useChains } from '../chains/chains';
import { navigate } from '../route';
import { Action } from '../ui/action';
import { Field, SelectField, Tick } from '../ui/fields';
import { Form } from '../ui/form';
import { Loaded } from '../ui/states';
import { byId } from '../ui/table';
import { findAccount, noSuchAccount } from './find-account';
import { accountName } from './links';

interface RegisterProps {
  /** Without it, the dialog asks whose the address is. */
  account?: Account;
  chainId?: string;
  address?: string | null;
  memo?: string | null;
  /** Goes to the address's page afterwards. */
  opensIt?: boolean;
}

async function ownerOf(api: Api, form: Form, address: object): Promise<Account> {
  const externalRef = form.text('accountId') ?? '';
  const account = await findAccount(api, externalRef);
  if (account) return account;
  // Otherwise a typo would make an account that nobody's deposits belong to.
  if (!form.isTicked('isNewAccount')) throw noSuchAccount();
  // An account cannot be removed, so none is made for an address that would be refused.
  await api
    .post('addresses/bulk?dryRun=true', { addresses: [{ ...address, externalRef }] })
    .catch(asOfOneAddress);
  return api.post<Account>('accounts', { externalRef });
}

/** A bulk request names a field with its item, as `addresses[0].address`. */
function asOfOneAddress(error: unknown): never {
  const [first] = error instanceof ApiError ? error.fields : [];
  throw first ? ApiError.at(first.field.replace(/^.*\./, ''), first.message) : error;
}

export function RegisterAction({ account, chainId, address, memo, opensIt }: RegisterProps): VNode {
  const register = async (api: Api, form: Form): Promise<void> => {
    const fields = {
      chainId: form.text('chainId'),
      address: form.text('address'),
      memo: form.exact('memo'),
      label: form.text('label'),
      fromBlock: form.number('fromBlock'),
    };
    const owner = account ?? (await ownerOf(api, form, fields));
    const { id } = await api.post<Address>(`accounts/${owner.id}/addresses`, fields);
    if (opensIt) navigate(`addresses/${id}`);
  };
  return (
    <Action
      name="Register address"
      needs="OPERATOR"
      question={account ? `Register an address for ${accountName(account)}?` : 'Register an address?'}
      perform={register}
    >
      <p>Deposits at it are announced for its account. Register only addresses whose keys you hold.</p>
      {!account && (
        <>
          <Field name="accountId" title="Account’s reference or id" />
          <Tick name="isNewAccount" title="Create it if it is new" />
        </>
      )}
      <ChainField chainId={chainId} />
      <Field name="address" title="Address" value={address} />
      <Field name="memo" title="Memo" value={memo} ifEmpty="None" />
      <Field name="label" title="Label" ifEmpty="None" />
      <Field kind="number" name="fromBlock" title="From block" ifEmpty="From now on" />
    </Action>
  );
}

function ChainField({ chainId }: { chainId: string | undefined }): VNode {
  return (
    <Loaded live={useChains(ONCE)}>
      {(chains) => <SelectField name="chainId" title="Chain" values={chains.map(byId)} value={chainId} />}
    </Loaded>
  );
}
