import { setTimeout as sleep } from 'node:timers/promises';
import { callData } from '../devkit/anvil';
import { HttpServer, type Reply, type Request } from '../devkit/http-server';
import { runSql } from '../devkit/postgres-cluster';
import { until } from '../devkit/wait';
import { timeCatchUp } from './catch-up';
import { check, type Lab, median, percentile, type RunningService, sideBySide } from './lab';
import { addressAt } from './provider/busy-chain';
import type { Measure } from './report';
import { register, WATCHED, Workload } from './workload';

const POLL_MS = 100;
const SAMPLES = 150;
const BACKLOG_BLOCKS = 1200;

class Sink extends HttpServer {
  status = 204;
  arrivals: { at: number; body: string }[] = [];

  /** No request is taken in until this resolves. */
  opens: Promise<unknown> | undefined;

  protected async handle({ body }: Request): Promise<Reply> {
    if (this.opens) await this.opens;
    this.arrivals.push({ at: Date.now(), body });
    return { status: this.status };
  }

  /** From the first arrival to the last. */
  async perSecond(count: number): Promise<{ perSecond: number }> {
    await until(() => this.arrivals.length >= count, 300_000);
    return { perSecond: (1000 * count) / (this.arrivals[count - 1]!.at - this.arrivals[0]!.at) };
  }
}

/** Mines one deposit at a time, at no fixed phase of the polls, and times its webhook. */
async function sampleLatency(service: RunningService, workload: Workload, sink: Sink) {
  const { anvil, token } = workload;
  await service.post('webhooks', { url: sink.url, eventTypes: ['transfer.*'] });
  const [fromBlock, fromCommit]: [number[], number[]] = [[], []];
  for (let sample = 0; sample < SAMPLES; sample++) {
    sink.arrivals = [];
    const hash = await anvil.submit({
      to: token,
      data: callData('Token', 'mint', addressAt('watched', sample), 1n),
    });
    await sleep(Math.random() * POLL_MS);
    const minedAt = Date.now();
    await anvil.mine();
    const { at, body } = await until(() => sink.arrivals[0]);
    const event = JSON.parse(body);
    check('the webhook', event.data.txHash, hash);
    fromBlock.push(at - minedAt - POLL_MS);
    // An event is stamped just before its commit.
    fromCommit.push(at - Date.parse(event.timestamp));
  }
  return { beyondPollMs: Math.max(0, percentile(fromBlock, 0.99)), fromCommitMs: median(fromCommit) };
}

export async function latency(lab: Lab): Promise<Measure[]> {
  const workload = await Workload.start();
  await workload.anvil.rpc('evm_setAutomine', false);
  const [sink, dead] = await Promise.all([new Sink().listen(), new Sink().listen()]);
  dead.status = 503;
  const measure = (backlog: number) =>
    lab.withNewService(workload.chains(undefined, { pollInterval: `${POLL_MS}ms` }), async (service, url) => {
      await register(service, { count: WATCHED });
      if (backlog > 0) {
        await service.post('webhooks', { url: dead.url });
        await runSql(
          url,
          `INSERT INTO events (id, type, data) SELECT gen_random_uuid(), 'sync_run.succeeded', '{}' FROM generate_series(1, ${backlog})`,
        );
        await until(
          async () =>
            Number((await runSql<any>(url, 'SELECT count(*) FROM deliveries'))[0].count) === backlog,
        );
      }
      return sampleLatency(service, workload, sink);
    });
  const { alone, besideDead } = await sideBySide({
    alone: () => measure(0),
    besideDead: () => measure(100_000),
  });
  await Promise.all([workload.anvil.stop(), sink.stop(), dead.stop()]);
  return [
    {
      name: 'Block mined to webhook, 99th percentile, beyond `pollInterval`',
      unit: ' ms',
      ours: alone.beyondPollMs,
      must: 500,
      aim: 100,
    },
    { name: 'Commit to webhook, median', unit: ' ms', ours: alone.fromCommitMs, must: 100 },
    {
      name: 'The same beside a dead endpoint with 100,000 waiting',
      unit: ' ms',
      ours: besideDead.fromCommitMs,
      against: alone.fromCommitMs,
    },
  ];
}

export async function delivery(lab: Lab): Promise<Measure[]> {
  const [workload, sink] = await Promise.all([Workload.start(), new Sink().listen()]);
  await workload.mineUpTo(BACKLOG_BLOCKS);
  const [count, sum] = Workload.expected(BACKLOG_BLOCKS);
  let body = '';
  // The receiver keeps its first requests waiting until the events are stored, so that only their delivery is timed.
  const deliver = async (service: RunningService, url: string) => {
    sink.arrivals = [];
    await service.post('webhooks', { url: sink.url, eventTypes: ['transfer.confirmed'] });
    sink.opens = timeCatchUp(service, url, { count: WATCHED, fromBlock: workload.firstBlock }, [count, sum]);
    await sink.opens;
    sink.opens = undefined;
    const rate = await sink.perSecond(count);
    const amounts = sink.arrivals.map((each) => Number(JSON.parse(each.body).data.rawAmount));
    check(
      'delivered amounts',
      amounts.reduce((total, amount) => total + amount),
      sum,
    );
    body = sink.arrivals[0]!.body;
    return rate;
  };
  const { ours, bare } = await sideBySide({
    ours: () => lab.withNewService(workload.chains(), deliver),
    bare: async () => {
      sink.arrivals = [];
      await lab.peer('bare-poster.mjs', [sink.url, String(count), body]).exited;
      return sink.perSecond(count);
    },
  });
  await workload.anvil.stop();
  await sink.stop();
  return [
    {
      name: 'Webhooks a second, against a bare keep-alive client',
      unit: '/s',
      ours: ours.perSecond,
      against: bare.perSecond,
      must: 0.38,
      aim: 0.7,
    },
  ];
}
