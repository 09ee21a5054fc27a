import type { ComponentChildren, VNode } from 'preact';
import { useLive } from '../api/live';
import type { Chain, Transfer } from '../api/types';
import { chainPath } from '../chains/chains';
import { counted, integer } from '../format';
import { Time, type Tone } from '../ui/values';

function Step({ tone, name, children }: { tone: Tone; name: string; children: ComponentChildren }): VNode {
  return (
    <li>
      <span class={`dot ${tone}`} />
      <strong>{name}</strong>
      <small>{children}</small>
    </li>
  );
}

function reasonOfHold({ hold, confirmations, requiredConfirmations }: Transfer): string {
  if (hold === 'DISPUTED') return 'The endpoints disagree about it. Do not credit it.';
  if (hold === 'AWAITING_QUORUM') return 'Too few endpoints can verify it.';
  return `It has ${integer(confirmations)} of ${counted(requiredConfirmations ?? 0, 'confirmation')}.`;
}

/** Says what a seen transfer waits for, which may be its chain and not more blocks. */
function Outlook({ transfer: { chainId, blockHeight } }: { transfer: Transfer }): VNode | null {
  const chain = useLive<Chain>(chainPath(chainId)).data;
  if (!chain) return null;
  if (!chain.enabled) return <>{chainId} is disabled.</>;
  if (chain.status === 'HALTED' || chain.status === 'DOWN')
    return <>{`${chainId} is ${chain.status.toLowerCase()}.`}</>;
  if (chain.confirmedHeight === null) return <>Its source has yet to report it as final.</>;
  return <>{counted(Math.max(1, blockHeight - chain.confirmedHeight), 'more block')} must become final.</>;
}

export function Timeline({ transfer }: { transfer: Transfer }): VNode {
  const { blockHeight, blockTime, firstSeenAt, confirmedAt, revertedAt, status } = transfer;
  const steps = [
    { name: `In block ${integer(blockHeight)}`, tone: 'busy', at: blockTime },
    { name: 'First seen', tone: 'busy', at: firstSeenAt },
    { name: 'Confirmed', tone: 'good', at: confirmedAt },
    { name: 'Reverted', tone: 'bad', at: revertedAt },
  ] as const;
  return (
    <ol class="timeline">
      {steps
        .filter(({ at }) => at !== null)
        .map(({ name, tone, at }) => (
          <Step key={name} name={name} tone={tone}>
            <Time at={at} exact />
          </Step>
        ))}
      {transfer.hold !== null && (
        <Step name="Held" tone="warn">
          {reasonOfHold(transfer)}
        </Step>
      )}
      {status === 'SEEN' && transfer.hold === null && (
        <Step name="Not final yet" tone="plain">
          <Outlook transfer={transfer} />
        </Step>
      )}
    </ol>
  );
}
