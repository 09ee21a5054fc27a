import type { ComponentChildren, VNode } from 'preact';
import { useLive } from '../api/live';
import type { Chain, Transfer } from '../api/types';
import { ChainLink } from '../chains/chain-link';
import { chainPath, isFollowed, statusOf } from '../chains/chains';
import { counted, integer } from '../format';
import { Time, type Tone } from '../ui/values';
import { confirmationsOf } from './columns';
import { ADVICE_ON_BALANCE, ADVICE_ON_DISPUTES } from './held-transfers';

function Step({ tone, name, children }: { tone: Tone; name: string; children: ComponentChildren }): VNode {
  return (
    <li>
      <span class={`dot ${tone}`} />
      <strong>{name}</strong>
      <small>{children}</small>
    </li>
  );
}

const REASONS_OF_REVERT: Record<NonNullable<Transfer['revertReason']>, string> = {
  REORG: 'Its block left the chain in a reorg. If it is mined again, it shows as a new transfer.',
  NOT_ON_CHAIN: 'An endpoint gave this transfer, and its block was shown not to hold it.',
  REPORTED: 'Its source reported it as reverted, or replaced it.',
  REJECTED: 'An admin decided that the payment never happened.',
};

function reasonOfHold(transfer: Transfer): string {
  if (transfer.hold === 'DISPUTED') return `Do not credit it. ${ADVICE_ON_DISPUTES}`;
  if (transfer.hold === 'AWAITING_BALANCE') return ADVICE_ON_BALANCE;
  return transfer.hold === 'AWAITING_QUORUM'
    ? 'Too few endpoints can verify it.'
    : `It has ${confirmationsOf(transfer)}.`;
}

/** Says what a seen transfer waits for, which may be its chain and not more blocks. */
function Outlook({ transfer }: { transfer: Transfer }): VNode | null {
  const { chainId, blockHeight } = transfer;
  const chain = useLive<Chain>(chainPath(chainId)).data;
  if (!chain) return null;
  if (!['UP', 'STARTING'].includes(statusOf(chain)))
    return (
      <>
        <ChainLink id={chainId} /> is {statusOf(chain).toLowerCase()}.
      </>
    );
  if (!isFollowed(chain) || chain.confirmedHeight === null)
    return <>It has {confirmationsOf(transfer)}, as its source last reported.</>;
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
            {name === 'Reverted' && (
              <p>
                {transfer.revertReason ? REASONS_OF_REVERT[transfer.revertReason] : 'No reason is on record.'}
              </p>
            )}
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
