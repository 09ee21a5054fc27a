import type { VNode } from 'preact';
import { Action } from '../ui/action';
import { Tick } from '../ui/fields';

interface RecoverProps {
  chainId: string;
  txHash: string;
  addressId: string;
  blockHeight: number | null;
}

export function RecoverAction({ txHash, ...body }: RecoverProps): VNode {
  return (
    <Action
      name="Recover"
      needs="OPERATOR"
      question="Recover this transaction?"
      perform={(api) => api.post(`transactions/${encodeURIComponent(txHash)}/recover`, body)}
    >
      <p>
        All of its transfers at this address are verified and announced, and your system then credits them.
      </p>
      <Tick name="isSure" title="It has not been credited some other way" required />
    </Action>
  );
}
