import { randomUUID } from 'node:crypto';
import { ModelChain } from '../../test/support/model-chain';
import { modelChainConfig, ModelNode } from '../../test/support/model-node';
import { runSql } from '../devkit/postgres-cluster';
import { until } from '../devkit/wait';
import { check, type Lab, type RunningService } from './lab';
import { CHAINS, fill } from './reads';
import type { Measure } from './report';

const ID_OF = (name: string) => `md5('${name}')::uuid`;

/** Adds to the transfers as many addresses, events, dead deliveries and audit entries. The large wallet's transfers are historical. */
async function fillRest(url: string, rows: number, webhookId: string): Promise<void> {
  const series = `generate_series(1, ${rows}) n`;
  await runSql(
    url,
    `INSERT INTO addresses (id, account_id, chain_id, address, from_block) VALUES (${ID_OF('address0')}, ${ID_OF('account0')}, 'main', 'wallet-0', ${rows + 1});
     INSERT INTO addresses (account_id, chain_id, address, from_block) SELECT ${ID_OF('account1')}, 'model', '0x' || md5(n::text) || '00000000', 19 FROM ${series};
     UPDATE transfers SET historical = true WHERE address = 'wallet-0';
     INSERT INTO events (id, type, transfer_id, confirmations) SELECT gen_random_uuid(), 'transfer.confirmed', id, 3 FROM transfers;
     INSERT INTO deliveries (webhook_id, event_seq, transfer_id, status, tries) SELECT '${webhookId}', seq, transfer_id, 'DEAD', 10 FROM events;
     INSERT INTO audit_log (actor, action, target_id) SELECT 'user-' || n % 10, 'account.create', md5(n::text) FROM ${series}`,
  );
  await runSql(url, 'VACUUM ANALYZE');
}

/** The milliseconds of one request to each route whose work could grow with the data. */
async function timeRoutes(
  api: RunningService,
  url: string,
  webhook: string,
  startWorker: () => Promise<unknown>,
) {
  const times: Record<string, number> = {};
  async function time(name: string, method: string, path: string, body?: object): Promise<any> {
    const startedAt = performance.now();
    const answer = await api.request(method, path, body);
    times[name] = performance.now() - startedAt;
    check(`${name}: ${JSON.stringify(answer.body)}`, answer.status < 300, true);
    return answer.body;
  }
  const [ids] = await runSql<Record<string, string>>(
    url,
    `SELECT ${ID_OF('address0')} AS wallet, ${ID_OF('account0')} AS owner, ${ID_OF('account1')} AS many, ${ID_OF('account2')} AS other`,
  );
  const { wallet, owner, many, other } = ids!;
  const report = () => ({
    chainId: 'main',
    txHash: randomUUID(),
    eventIndex: 0,
    address: 'wallet-0',
    asset: 'USDC',
    amount: '1',
    blockHeight: 5,
    confirmations: 1,
    direction: 'INBOUND',
    status: 'SEEN',
  });
  await api.post('observed-events', report());
  await time('Push a report', 'POST', 'observed-events', report());
  await time('List addresses', 'GET', 'addresses?status=DISABLED');
  await time('List the audit log', 'GET', 'audit-log?actor=admin');
  await time(
    'Retry a delivery',
    'POST',
    `deliveries/${(await api.get('deliveries?status=DEAD')).items[0].id}/retry`,
  );
  await time('Replay all events', 'POST', `${webhook}/replay`, { since: '2000-01-01' });
  await time('Disable a webhook that is owed all events', 'PATCH', webhook, { enabled: false });
  await time('Remove a webhook', 'DELETE', webhook);
  await time('Move a wallet with half of all transfers', 'PATCH', `addresses/${wallet}`, {
    accountId: other,
  });
  await time('Erase its former account', 'POST', `accounts/${owner}/erase`);
  await time('Lower its `fromBlock` over them', 'PATCH', `addresses/${wallet}`, { fromBlock: 0 });
  await runSql(url, `UPDATE chains SET status = 'HALTED' WHERE id = 'model'`);
  await time('Resume a chain below every `fromBlock`', 'POST', 'chains/model/resume', { fromBlock: 10 });

  await runSql(
    url,
    'DELETE FROM pending_announcements; DELETE FROM webhook_chores; DELETE FROM pending_rewinds',
  );
  const { id } = await api.post(`accounts/${many}/sync`);
  await startWorker();
  await until(async () => (await api.get(`sync-runs/${id}`)).status === 'RUNNING');
  await time('Cancel a sync of all addresses that has just started', 'POST', `sync-runs/${id}/cancel`);
  return times;
}

async function timesAt(lab: Lab, rows: number): Promise<Record<string, number>> {
  const node = await new ModelNode(new ModelChain(20)).listen();
  const chains = { ...CHAINS, model: modelChainConfig([node]) };
  const url = await fill(lab, rows);
  const { id } = await lab.withService(url, chains, async (service) => {
    await until(async () => (await service.get('chains/model')).status === 'UP');
    return service.post('webhooks', { url: 'http://127.0.0.1:1/' });
  });
  await fillRest(url, rows, id);

  let endWorker = () => {};
  let worker: Promise<void> | undefined;
  const startWorker = () =>
    new Promise<void>((started) => {
      worker = lab.withService(
        url,
        chains,
        () =>
          new Promise<void>((end) => {
            endWorker = end;
            started();
          }),
      );
    });
  const times = await lab.withService(
    url,
    chains,
    (api) => timeRoutes(api, url, `webhooks/${id}`, startWorker),
    { ASSET_SYNC_ROLE: 'api' },
  );
  endWorker();
  await worker;
  await node.stop();
  return times;
}

export async function changes(lab: Lab): Promise<Measure[]> {
  const [small, large] = [await timesAt(lab, 10_000), await timesAt(lab, 1_000_000)];
  return Object.entries(large).map(([name, ours]) => ({ name, unit: ' ms', ours, against: small[name]! }));
}
