import { routesOf } from '../../../support/routes';
import { ballastAddress, ballastId, type Load } from './ballast';
import type { World } from './world';

/** Calls every GET route that the API's document has: bare, with each value of each filter, and for a second page. */
export async function readEverything({ api }: World, load: Load, wallet: any): Promise<void> {
  const accounts = [ballastId('account', load, 0), ballastId('account', load, 5), wallet.accountId];
  const addresses = [ballastId('address', load, 0), ballastId('address', load, 5), wallet.id];
  const hash = `0xa${load.number}${'5'.padStart(62, '0')}`;
  const heights = [load.number * 10 + 5, 32];
  const times = heights.map((height) => new Date((1_700_000_000 + 12 * height) * 1000).toISOString());

  /** By what comes before them in the path. */
  const ids: Record<string, string[]> = {
    accounts,
    addresses,
    chains: ['model'],
    deliveries: [(await api.get('deliveries?limit=1')).items[0].id],
    deposits: [ballastId('other', load, 5)],
    reconciliations: [ballastId('reconciliation', load, 0)],
    'sync-runs': [ballastId('run', load, 0)],
    transfers: [ballastId('transfer', load, 5)],
    users: ['admin'],
    'watched-transactions': [ballastId('other', load, 5)],
    withdrawals: [ballastId('other', load, 5)],
    webhooks: [ballastId('webhook', load, 0)],
  };
  const samples: Record<string, unknown[]> = {
    accountId: accounts,
    action: ['address.create', 'webhook.create'],
    actor: [`ballast ${load.number}`, 'nobody'],
    address: [ballastAddress(load, 5)],
    addressId: addresses,
    asset: ['T', 'ETH'],
    at: times,
    atBlock: heights,
    chainId: ['model', 'pushed'],
    externalRef: ['Renamed'],
    from: times,
    fromBlock: heights,
    memo: ['7'],
    min: ['1'],
    minutes: [60],
    reference: ['ballast', 'none'],
    replacedBy: [hash],
    sender: [ballastAddress(load, 0), ballastAddress(load, 5), ballastAddress(load, 6)],
    targetId: [ballastId('account', load, 0), ballastId('bridged', load, 1), wallet.id],
    to: times,
    toBlock: heights,
    txHash: [hash, `${hash}&ignoreCase=true`],
  };
  samples.address!.push(`${ballastAddress(load, 5)}&ignoreCase=true`);
  samples.externalRef!.push('renamed&ignoreCase=true');

  const read = async (path: string, query: string, isPaged: boolean): Promise<void> => {
    const first = `${path}?${query}${isPaged ? '&limit=2' : ''}`;
    const { status, body } = await api.request('GET', first);
    // Some filters are refused without another.
    if (status === 400) return;
    expect({ first, status }).toEqual({ first, status: 200 });
    if (body.nextCursor)
      await api.get(`${first}&${path === 'events' ? 'after' : 'cursor'}=${body.nextCursor}`);
  };

  for (const { route, operation } of await routesOf(api)) {
    const [method, template] = route.split(' ') as [string, string];
    if (method !== 'GET') continue;
    const parameters: any[] = (operation.parameters ?? []).filter((each: any) => each.in === 'query');
    const has = (name: string) => parameters.some((each) => each.name === name);
    const filters = parameters
      .filter(({ name }) => !['limit', 'cursor', 'after', 'ignoreCase'].includes(name))
      .flatMap(({ name, schema }) => {
        const isPayee = name === 'to' && template.startsWith('withdrawals');
        const values =
          (isPayee ? [ballastAddress(load, 0), ballastAddress(load, 5)] : samples[name]) ??
          schema.enum ??
          (schema.type === 'boolean' ? [true, false] : undefined);
        if (!values && !template.includes('{hash}') && name !== 'transferId')
          throw new Error(`Add a sample of ${name}.`);
        return (values ?? ids.transfers).map((value: unknown) => `${name}=${String(value)}`);
      });
    // An export runs its list's statements until all is read, so it gets only a narrow filter.
    const queries = template.endsWith('.csv')
      ? filters.filter((filter) => [wallet.id, ballastAddress(load, 5)].includes(filter.split('=')[1]))
      : ['', ...filters].map((filter) =>
          has('chainId') && /^(at|min|asset|status)/.test(filter) ? `chainId=model&${filter}` : filter,
        );
    const paths = template.includes('{')
      ? (ids[template.split('/')[0]!] ?? []).map((id) => template.replace(/\{\w+\}/, id))
      : [template];
    for (const path of paths) for (const query of queries) await read(path, query, has('limit'));
  }
}
