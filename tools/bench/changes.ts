import { randomUUID } from 'node:crypto';
import { ModelChain } from '../../test/support/model-chain';
import { modelChainConfig, ModelNode } from '../../test/support/model-node';
import { HttpServer, type Reply } from '../devkit/http-server';
import { until } from '../devkit/wait';
import { addTransfers, CHAINS, inParts, registerWallets, reportOf, type Wallet } from './history';
import { check, type Lab, type RunningService } from './lab';
import type { Measure } from './report';
import { register } from './workload';

const [FEW, MANY] = [10_000, 1_000_000];
const HEIGHT = 1000;

class Sink extends HttpServer {
  protected handle(): Promise<Reply> {
    return Promise.resolve({ status: 204 });
  }
}

interface Filled {
  /** The first has half of all transfers, which are historical. The second's account has all of the model's addresses. */
  wallets: [Wallet, Wallet, Wallet];
  webhook: string;
}

/** Gives the service `rows` each of addresses, transfers, events, dead deliveries and audit entries. */
async function fill(
  service: RunningService,
  url: string,
  rows: number,
  receiverUrl: string,
): Promise<Filled> {
  const wallets = (await registerWallets(service, rows + 1)) as Filled['wallets'];
  await register(service, {
    count: rows,
    chainId: 'model',
    accountId: wallets[1].accountId,
    fromBlock: HEIGHT - 1,
  });
  await addTransfers(url, rows);
  const { id } = await service.post('webhooks', { url: receiverUrl });
  await inParts(
    url,
    rows,
    (series) =>
      `WITH event AS (
         INSERT INTO events (id, type, transfer_id, confirmations)
         SELECT gen_random_uuid(), 'transfer.confirmed', lpad(to_hex(n), 32, '0')::uuid, 3 FROM ${series} RETURNING seq, transfer_id
       ), dead AS (
         INSERT INTO deliveries (webhook_id, event_seq, transfer_id, status, tries) SELECT '${id}', seq, transfer_id, 'DEAD', 10 FROM event
       ) UPDATE webhooks SET fanned_out_seq = (SELECT max(seq) FROM event);
       INSERT INTO audit_log (actor, action, target_id) SELECT 'user-' || n % 10, 'account.create', md5(n::text) FROM ${series}`,
  );
  return { wallets, webhook: `webhooks/${id}` };
}

/** The milliseconds of one request to each route whose work could grow with the data. What each leaves to a job goes on meanwhile. */
async function timeRoutes(api: RunningService, chain: ModelChain, { wallets, webhook }: Filled) {
  const times: Record<string, number> = {};
  async function time(name: string, method: string, path: string, body?: object): Promise<void> {
    const startedAt = performance.now();
    const answer = await api.request(method, path, body);
    times[name] = performance.now() - startedAt;
    check(`${name}: ${JSON.stringify(answer.body)}`, answer.status < 300, true);
  }
  const [large, many, other] = wallets;
  await api.post('observed-events', reportOf('wallet-0', randomUUID()));
  await time('Push a report', 'POST', 'observed-events', reportOf('wallet-0', randomUUID()));
  await time('List addresses', 'GET', 'addresses?status=DISABLED');
  await time('List the audit log', 'GET', 'audit-log?actor=admin');
  const [dead] = (await api.get('deliveries?status=DEAD')).items;
  await time('Retry a delivery', 'POST', `deliveries/${dead.id}/retry`);
  await time('Replay all events', 'POST', `${webhook}/replay`, { since: '2000-01-01' });
  await time('Disable a webhook during that replay', 'PATCH', webhook, { enabled: false });
  await time('Remove a webhook', 'DELETE', webhook);
  await time('Move a wallet with half of all transfers', 'PATCH', `addresses/${large.id}`, {
    accountId: other.accountId,
  });
  await time('Erase its former account', 'POST', `accounts/${large.accountId}/erase`);
  await time('Lower its `fromBlock` over them', 'PATCH', `addresses/${large.id}`, { fromBlock: 0 });

  // A fork below the hashes that the service keeps halts the chain.
  chain.rewind(HEIGHT / 2);
  chain.mineEmpty(HEIGHT / 2 + 1);
  await until(async () => (await api.get('chains/model')).status === 'HALTED');
  await time('Resume a chain below every `fromBlock`', 'POST', 'chains/model/resume', {
    fromBlock: HEIGHT / 2,
  });

  const { id } = await api.post(`accounts/${many.accountId}/sync`, { fromBlock: 1 });
  await until(async () => (await api.get(`sync-runs/${id}`)).startedAt);
  await time('Cancel a sync of all addresses that has just started', 'POST', `sync-runs/${id}/cancel`);
  return times;
}

async function timesAt(lab: Lab, rows: number): Promise<Record<string, number>> {
  const chain = new ModelChain(HEIGHT);
  const [node, receiver] = [await new ModelNode(chain).listen(), await new Sink().listen()];
  const times = await lab.withNewService(
    { ...CHAINS, model: modelChainConfig([node]) },
    async (service, url) => timeRoutes(service, chain, await fill(service, url, rows, receiver.url)),
  );
  await Promise.all([node.stop(), receiver.stop()]);
  return times;
}

export async function changes(lab: Lab): Promise<Measure[]> {
  const [small, large] = [await timesAt(lab, FEW), await timesAt(lab, MANY)];
  return Object.entries(large).map(([name, ours]) => ({ name, unit: ' ms', ours, against: small[name]! }));
}
