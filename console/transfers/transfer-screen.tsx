import type { VNode } from 'preact';
import { AccountLink, AccountLinkById } from '../accounts/links';
import { withQuery } from '../api/client';
import { ONCE, useLive } from '../api/live';
import type { Page, Transfer } from '../api/types';
import { ChainLink } from '../chains/chain-link';
import { DeliveryList } from '../deliveries/delivery-list';
import { counted, integer, label } from '../format';
import { href } from '../route';
import { Card, Facts, Screen } from '../ui/layout';
import { Found, Loaded } from '../ui/states';
import { byId, Table, without } from '../ui/table';
import { Badge, Copyable } from '../ui/values';
import { useEndpoints } from '../webhooks/endpoints';
import { confirmationsOf, signedAmount, SignedAmount, TRANSFER_COLUMNS } from './columns';
import { Timeline } from './timeline';
import { Unannounced } from './unannounced';

const KIN_COLUMNS = without(TRANSFER_COLUMNS, 'Chain').toSpliced(3, 0, {
  name: 'Block',
  cell: ({ blockHeight }) => integer(blockHeight),
});

export function TransferScreen({ id }: { id: string }): VNode {
  const endpoints = useEndpoints().data ?? [];
  return (
    <Found live={useLive<Transfer>(`transfers/${id}`)}>
      {(transfer) => (
        <Screen
          kind={`${label(transfer.direction)} transfer`}
          title={signedAmount(transfer)}
          heading={<SignedAmount of={transfer} />}
          status={<Badge status={transfer.status} />}
        >
          {(transfer.historical || transfer.belowMinimum) && <Unannounced transfer={transfer} />}
          <div class="with-aside">
            <Card title="Details">
              <Details {...transfer} />
            </Card>
            <Card title="Timeline">
              <Timeline transfer={transfer} />
            </Card>
          </div>
          {transfer.replaces !== null && <Replaces id={transfer.replaces} />}
          {transfer.status === 'REVERTED' && <ReplacedBy {...transfer} />}
          <Card title="Webhook deliveries">
            <DeliveryList
              endpoints={endpoints}
              path={withQuery('deliveries', { transferId: id })}
              omits="Transfer"
              empty="No webhook deliveries are on record for this transfer."
            />
          </Card>
        </Screen>
      )}
    </Found>
  );
}

function Details(transfer: Transfer): VNode {
  const { memo, memoType, counterparty, counterpartyAccountId, blockHash, initiator, verifiedBy } = transfer;
  return (
    <Facts
      of={{
        Confirmations: confirmationsOf(transfer).replace(/ confirmations?$/, ''),
        Account: <AccountLink id={transfer.accountId} externalRef={transfer.externalRef} />,
        Chain: <ChainLink id={transfer.chainId} />,
        Address: <Copyable text={transfer.address} href={href(`addresses/${transfer.addressId}`)} />,
        Memo: memo !== null && (
          <>
            {memo} <span class="muted">{memoType}</span>
          </>
        ),
        Counterparty: counterparty !== null && <Copyable text={counterparty} />,
        'Its account': counterpartyAccountId !== null && <AccountLinkById id={counterpartyAccountId} />,
        Initiator: initiator !== null && <Copyable text={initiator} />,
        'Verified by': verifiedBy !== null && counted(verifiedBy, 'endpoint'),
        Transaction: <Copyable text={transfer.txHash} href={href('search', { q: transfer.txHash })} />,
        'Event index': transfer.eventIndex,
        'Block hash': blockHash !== null && <Copyable text={blockHash} />,
        'Base units': <Copyable text={transfer.rawAmount} />,
        Id: <Copyable text={transfer.id} />,
      }}
    />
  );
}

function Replaces({ id }: { id: string }): VNode {
  return (
    <Card title="Replaces">
      <Loaded live={useLive<Transfer>(`transfers/${id}`, ONCE)}>
        {(old) => <Table items={[old]} columns={KIN_COLUMNS} keyOf={byId} />}
      </Loaded>
    </Card>
  );
}

/** The link is stored only on the successor, which has the same hash. */
function ReplacedBy({ id, txHash, addressId }: Transfer): VNode {
  return (
    <Loaded live={useLive<Page<Transfer>>(withQuery('transfers', { txHash, addressId, limit: 1000 }))}>
      {({ items }) => {
        const successors = items.filter(({ replaces }) => replaces === id);
        if (successors.length === 0) return null;
        return (
          <Card title="Replaced by">
            <Table items={successors} columns={KIN_COLUMNS} keyOf={byId} />
          </Card>
        );
      }}
    </Loaded>
  );
}
