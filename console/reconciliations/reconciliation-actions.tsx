import type { VNode } from 'preact';
import { Api } from '../api/client';
import type { Difference, Reconciliation } from '../api/types';
import { chainPath } from '../chains/chains';
import { shortened } from '../format';
import { navigate } from '../route';
import { Action } from '../ui/action';
import { Field, SelectField } from '../ui/fields';
import { Form } from '../ui/form';

export function ReconcileAction({ chainIds }: { chainIds: string[] }): VNode {
  const start = async (api: Api, form: Form): Promise<void> => {
    const { id } = await api.post<Reconciliation>(`${chainPath(form.text('chainId') ?? '')}/reconciliations`);
    navigate(`reconciliations/${id}`);
  };
  return (
    <Action name="Reconcile" needs="OPERATOR" question="Compare the books with the chain?" perform={start}>
      <p>
        Each active address’s balance is compared. Where one differs, its blocks are read again, and a deposit
        that was missed is announced.
      </p>
      <SelectField name="chainId" title="Chain" values={chainIds} />
    </Action>
  );
}

export function CancelReconciliationAction({ id }: { id: string }): VNode {
  return (
    <Action
      name="Cancel"
      needs="OPERATOR"
      question="Cancel this reconciliation?"
      danger
      perform={(api) => api.post(`reconciliations/${id}/cancel`)}
    >
      <p>It ends as failed. What it has healed stays.</p>
    </Action>
  );
}

/** For the differences of one address, or else for all. */
export function AcceptAction({ id, of }: { id: string; of?: Difference }): VNode {
  return (
    <Action
      name={of ? 'Accept' : 'Accept all'}
      needs="ADMIN"
      question={of ? `Accept the differences at ${shortened(of.address)}?` : 'Accept all differences?'}
      danger
      perform={(api, form) =>
        api.post(`reconciliations/${id}/accept`, {
          reason: form.text('reason'),
          addressIds: of && [of.addressId],
        })
      }
    >
      <p>
        Each{of && ', in every asset,'} is booked as an adjustment, so that the books match the chain. No
        customer is credited. An adjustment cannot be taken back.
      </p>
      <Field name="reason" title="Reason" />
    </Action>
  );
}
