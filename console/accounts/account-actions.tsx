import type { VNode } from 'preact';
import { saveChanges } from '../api/changes';
import { SLOW_MS } from '../api/live';
import type { Account } from '../api/types';
import { useChains } from '../chains/chains';
import { SyncAction } from '../runs/run-actions';
import { Action } from '../ui/action';
import { Field, Tick } from '../ui/fields';
import { accountName } from './links';
import { RegisterAction } from './register-action';

export function AccountActions({ account }: { account: Account }): VNode | null {
  const chains = useChains(SLOW_MS).data;
  if (account.erasedAt !== null) return null;
  const path = `accounts/${account.id}`;
  return (
    <>
      <SyncAction what="account" id={account.id} />
      {chains && <RegisterAction chains={chains} account={account} />}
      <Action
        name="Rename"
        needs="OPERATOR"
        question={`Rename ${accountName(account)}?`}
        perform={(api, form) =>
          saveChanges(api, path, account, { externalRef: form.text('externalRef') ?? null })
        }
      >
        <p>Its transfers and their events then show the new reference, past ones too.</p>
        <Field name="externalRef" title="Reference" value={account.externalRef} ifEmpty="None" />
      </Action>
      <Action
        name="Erase"
        needs="ADMIN"
        question={`Erase ${accountName(account)}?`}
        danger
        perform={(api) => api.post(`${path}/erase`)}
      >
        <p>Its reference and labels are deleted, and its addresses are disabled. Its transfers stay.</p>
        <Tick name="isSure" title="I know that this cannot be undone" required />
      </Action>
    </>
  );
}
