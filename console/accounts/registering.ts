import { Api, ApiError } from '../api/client';
import type { Account, Address, Page } from '../api/types';
import { Form } from '../ui/form';
import { findAccount, noSuchAccount } from './find-account';
import { accountName } from './links';

interface NewAddress {
  chainId: string | undefined;
  address: string | undefined;
  memo: string | undefined;
}

/** Registers the address of a filled-in dialog. Without `account`, the dialog has asked for one. */
export async function register(api: Api, form: Form, account: Account | undefined): Promise<Address> {
  const address = {
    chainId: form.text('chainId'),
    address: form.text('address'),
    memo: form.exact('memo'),
    label: form.text('label'),
    fromBlock: form.number('fromBlock'),
  };
  const externalRef = form.text('accountId') ?? '';
  let owner = account ?? (await findAccount(api, externalRef));
  // Otherwise a typo would make an account that nobody's deposits belong to.
  if (!owner && !form.isTicked('isNewAccount')) throw noSuchAccount();
  if (!form.isTicked('mayHaveOtherOwner')) await refuseOtherOwner(api, address, owner);
  if (!owner) {
    // An account cannot be removed, so none is made for an address that would be refused.
    await api
      .post('addresses/bulk?dryRun=true', { addresses: [{ ...address, externalRef }] })
      .catch(asOfOneAddress);
    owner = await api.post<Account>('accounts', { externalRef });
  }
  return api.post<Address>(`accounts/${owner.id}/addresses`, address);
}

/** A deposit on the wrong chain belongs to the address's owner, who need not be the person who asks for it. */
async function refuseOtherOwner(
  api: Api,
  { chainId, address, memo }: NewAddress,
  owner: Account | undefined,
): Promise<void> {
  const { items } = await api.get<Page<Address>>('addresses', { address, memo });
  const other = items.find(
    (each) => each.chainId !== chainId && each.memo === (memo ?? null) && each.accountId !== owner?.id,
  );
  if (!other) return;
  const name = accountName(await api.get<Account>(`accounts/${other.accountId}`));
  throw ApiError.at(
    'mayHaveOtherOwner',
    `On ${other.chainId} this address belongs to ${name}. Its deposits here are most likely theirs too.`,
  );
}

/** A bulk request names a field with its item, as `addresses[0].address`. */
function asOfOneAddress(error: unknown): never {
  const [first] = error instanceof ApiError ? error.fields : [];
  throw first ? ApiError.at(first.field.replace(/^.*\./, ''), first.message) : error;
}
