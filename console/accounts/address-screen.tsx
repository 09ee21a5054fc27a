import type { VNode } from 'preact';
import { SLOW_MS, useLive } from '../api/live';
import type { Address } from '../api/types';
import { BalancesOf } from '../balances/balances-of';
import { ChainLink } from '../chains/chain-link';
import { useChains } from '../chains/chains';
import { integer, shortened } from '../format';
import { TransfersOf } from '../transfers/transfers-of';
import { Facts, Screen } from '../ui/layout';
import { Found } from '../ui/states';
import { Badge, Copyable, Time } from '../ui/values';
import { AddressActions } from './address-actions';
import { AccountLinkById } from './links';

export function AddressScreen({ id }: { id: string }): VNode {
  const live = useLive<Address>(`addresses/${id}`, SLOW_MS);
  const chain = useChains(SLOW_MS).data?.find((each) => each.id === live.data?.chainId);

  return (
    <Found live={live}>
      {(address) => (
        <Screen
          kind="Address"
          title={address.label || shortened(address.address)}
          status={<Badge status={address.status} />}
          actions={chain && <AddressActions address={address} chain={chain} />}
        >
          <div class="card">
            <Facts
              of={{
                Address: <Copyable text={address.address} />,
                Memo: address.memo,
                Account: <AccountLinkById id={address.accountId} />,
                'Moved here at':
                  address.accountFromBlock !== null && `Block ${integer(address.accountFromBlock)}`,
                Chain: <ChainLink id={address.chainId} />,
                Assets: address.assets?.join(', ') ?? 'All',
                'From block': [
                  integer(address.fromBlock),
                  ...Object.entries(address.assetFromBlocks).map(
                    ([symbol, block]) => `${symbol} from ${integer(block)}`,
                  ),
                ].join('; '),
                Registered: <Time at={address.createdAt} exact />,
                Id: <Copyable text={id} />,
              }}
            />
          </div>
          <BalancesOf owner={{ addressId: id }} />
          <TransfersOf owner={{ addressId: id }} />
        </Screen>
      )}
    </Found>
  );
}
