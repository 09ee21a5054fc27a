import type { VNode } from 'preact';
import { SLOW_MS, useLive } from '../api/live';
import type { Address } from '../api/types';
import { useChains } from '../chains/chains';
import { integer, shortened } from '../format';
import { SyncAction } from '../runs/run-actions';
import { TransfersOf } from '../transfers/transfers-of';
import { Facts, Screen } from '../ui/layout';
import { Found } from '../ui/states';
import { Badge, Copyable, Time } from '../ui/values';
import { AccountLinkById } from './links';

export function AddressScreen({ id }: { id: string }): VNode {
  const live = useLive<Address>(`addresses/${id}`, SLOW_MS);
  const chain = useChains(SLOW_MS).data?.find((each) => each.id === live.data?.chainId);
  const hasHistory = chain?.enabled && chain.source !== 'pushed';
  return (
    <Found live={live}>
      {(address) => (
        <Screen
          kind="Address"
          title={address.label ?? shortened(address.address)}
          status={<Badge status={address.status} />}
          actions={hasHistory && <SyncAction path={`addresses/${id}`} what="address" />}
        >
          <div class="card">
            <Facts
              of={{
                Address: <Copyable text={address.address} />,
                Memo: address.memo,
                Account: <AccountLinkById id={address.accountId} />,
                Chain: address.chainId,
                Assets: address.assets?.join(', ') ?? 'All',
                'From block': integer(address.fromBlock),
                Registered: <Time at={address.createdAt} exact />,
                Id: <Copyable text={id} />,
              }}
            />
          </div>
          <TransfersOf owner={{ addressId: id }} />
        </Screen>
      )}
    </Found>
  );
}
