import type { VNode } from 'preact';
import { inPlainWords } from '../api/plain-words';
import type { Chain } from '../api/types';
import { Assets } from '../assets/assets';
import { counted } from '../format';
import { ReconcileAction } from '../reconciliations/reconciliation-actions';
import { href } from '../route';
import { HeldTransfers } from '../transfers/held-transfers';
import { Facts, Screen } from '../ui/layout';
import { Loaded, NotFound, Notice } from '../ui/states';
import { Badge, Height } from '../ui/values';
import { ChainActions } from './chain-actions';
import { ADVICE_ON_STALLS, isFollowed, isReadable, statusOf, useChains } from './chains';
import { lagOf } from './columns';
import { UnreadBlocks } from './unread-blocks';

export function ChainScreen({ id }: { id: string }): VNode {
  return (
    <Loaded live={useChains()}>
      {(chains) => {
        const chain = chains.find((each) => encodeURIComponent(each.id) === id);
        return chain ? <Details chain={chain} /> : <NotFound />;
      }}
    </Loaded>
  );
}

function Details({ chain }: { chain: Chain }): VNode {
  const { id, finality, lastError } = chain;
  const actions = (
    <>
      {isReadable(chain) && <ReconcileAction chainIds={[id]} />}
      <ChainActions chain={chain} />
    </>
  );
  return (
    <Screen kind="Chain" title={id} status={<Badge status={statusOf(chain)} />} actions={actions}>
      {!chain.enabled && <Notice tone="warn">This chain is disabled, so no deposit on it is found.</Notice>}
      {statusOf(chain) === 'STALLED' && <Notice tone="bad">{ADVICE_ON_STALLS}</Notice>}
      {chain.enabled && lastError && (
        <Notice tone={chain.status === 'UP' ? 'warn' : 'bad'}>{inPlainWords(lastError)}</Notice>
      )}
      <div class="card">
        <Facts
          of={{
            Provider: chain.provider,
            Head: <Height of={chain.headHeight} />,
            'Confirmed up to': <Height of={chain.confirmedHeight} />,
            Lag: lagOf(chain),
            'Final when':
              typeof finality === 'number'
                ? counted(finality, 'confirmation')
                : `The node calls it ${finality}`,
            Quorum: isFollowed(chain) && `${counted(chain.quorum, 'endpoint')} must vouch for a transfer`,
            See: (
              <span class="row">
                <a href={href('transfers', { chainId: id })}>Transfers</a>
                <a href={href('balances', { chainId: id })}>Balances</a>
                {isFollowed(chain) && <a href={href('reconciliations', { chainId: id })}>Reconciliations</a>}
              </span>
            ),
          }}
        />
      </div>
      <UnreadBlocks chain={chain} />
      {isFollowed(chain) && <HeldTransfers chainId={id} />}
      <Assets chain={chain} />
    </Screen>
  );
}
