import { parse } from 'yaml';
import { randomAddress } from '../../../tools/devkit/anvil';
import { until } from '../../../tools/devkit/wait';
import { started } from '../../support/cleanup';
import { Devnet } from '../../support/devnet';
import { ModelChain } from '../../support/model-chain';
import { modelChainConfig, ModelNode } from '../../support/model-node';
import { push, PUSH_CHAINS } from '../../support/push-chain';
import { read } from '../../support/repository-files';
import { Service } from '../../support/service';

const groupsOf = (text: string, pattern: RegExp): string[] => [...text.matchAll(pattern)].map((m) => m[1]!);

const { groups } = parse(read('deploy/prometheus/alerts.yaml'));
const rules: { alert: string; expr: string }[] = groups.flatMap((group: any) => group.rules);
const alerts = rules.map(({ alert }) => alert).sort();
const dashboardQueries: string[] = JSON.parse(read('deploy/grafana/asset-sync.json')).panels.flatMap(
  ({ targets = [] }: any) => targets.map(({ expr }: any) => expr),
);
const manual = read('docs/operations.md');

/** Prometheus adds these when it scrapes. */
const TARGET_LABELS = ['job', 'instance', 'namespace', 'role'];
const LABEL_LISTS = /\b(?:by|on|ignoring) \(([^)]*)\)/g;

interface Series {
  name: string;
  labels: Record<string, string>;
}

/** Parses a line of a scrape or a selector of a query. A label with an operator other than `=` gets the value ''. */
function parseSeries(text: string): Series {
  const matchers = [...text.matchAll(/(\w+)(=~|!~|!=|=)"([^"]*)"/g)]
    .filter(([, label]) => !TARGET_LABELS.includes(label!))
    .map(([, label, operator, value]) => [label, operator === '=' ? value : '']);
  return { name: /^\w+/.exec(text)![0], labels: Object.fromEntries(matchers) };
}

/** The metrics that a query selects: every word that is not a function, keyword, label or duration. */
function selectorsOf(query: string): Series[] {
  const bare = query.replace(LABEL_LISTS, '').replace(/\[[^\]]*\]|\b(and|or|unless)\b/g, '+');
  return groupsOf(bare, /\b([a-z_]\w*\b(?!\s*\()(?:\{[^}]*\})?)/gi).map(parseSeries);
}

/** The selectors and grouping labels of a query that match nothing in the scrape. */
function unknownIn(query: string, scrape: Series[]): string[] {
  const selectors = selectorsOf(query).filter(({ name }) => name !== 'up');
  const selectedBy = ({ name, labels }: Series): Series[] =>
    scrape.filter(
      (series) =>
        series.name === name &&
        Object.entries(labels).every(([label, value]) =>
          value === '' ? label in series.labels : series.labels[label] === value,
        ),
    );
  const known = [...TARGET_LABELS, ...selectors.flatMap(selectedBy).flatMap((s) => Object.keys(s.labels))];
  const grouping = groupsOf(query, LABEL_LISTS).flatMap((list) => list.split(/,\s*/));
  return [
    ...selectors.filter((each) => selectedBy(each).length === 0).map((each) => JSON.stringify(each)),
    ...grouping.filter((label) => !known.includes(label)),
  ];
}

describe('a scrape of a service that has confirmed a deposit', () => {
  let text: string;
  let scrape: Series[];

  beforeAll(async () => {
    const devnet = await Devnet.start();
    const service = await devnet.serve();
    await devnet.pay((await service.watch('dev', randomAddress())).address, 1);
    await devnet.finalize(service);
    text = await until(async () => {
      const each = await service.get<string>('/metrics');
      // A metric that is declared and never set has no series.
      const declared = groupsOf(each, /^# TYPE ((?:asset_sync|watched_tx)_\w+)/gm);
      expect(declared.filter((name) => !each.includes(`\n${name}`))).toEqual([]);
      return each;
    });
    scrape = groupsOf(text, /^(\w.*)$/gm).map(parseSeries);
  });

  it('has every metric, label and label value that the alert rules name', () => {
    expect(rules.flatMap(({ expr }) => unknownIn(expr, scrape))).toEqual([]);
  });

  it('has every metric, label and label value that the dashboard names', () => {
    expect(dashboardQueries.flatMap((query) => unknownIn(query, scrape))).toEqual([]);
  });

  it.each([
    'max(asset_sync_outbox_deaths) > 0',
    'asset_sync_outbox_dead / outbox_backlog',
    'rate(asset_sync_runs_finished_total{outcome="failed"}[5m])',
    'asset_sync_provider_calls_total{outcome!="ok"}',
    'max by (chain_id) (asset_sync_provider_up)',
  ])('lacks what the misspelt query %s names', (query) => {
    expect(unknownIn(query, scrape)).toHaveLength(1);
  });

  it('has the metrics that the manual lists, and no others of its own', () => {
    expect(groupsOf(manual, /^\| `((?:asset_sync|watched_tx)_\w+)`/gm).sort()).toEqual(
      groupsOf(text, /^# TYPE ((?:asset_sync|watched_tx)_\w+)/gm).sort(),
    );
  });
});

describe('the age of the oldest SEEN transfer', () => {
  const hoursBecome = (service: Service, chain: string, hours: number) =>
    until(async () => {
      const seconds = await service.metric(`asset_sync_oldest_seen_transfer_age_seconds{chain="${chain}"}`);
      expect(Math.floor(seconds! / 3600)).toBe(hours);
      return true;
    }, 10_000);
  const AGING = `UPDATE transfers SET first_seen_at = now() - interval '3 hours'`;

  it('counts from the newest block while one waits for blocks, and in full once it has them', async () => {
    const service = await Service.start({ chains: PUSH_CHAINS });
    await service.watch('pushed', 'a');
    await push(service, 'a', { status: 'SEEN', confirmations: 1 });
    await service.sql(AGING);
    await service.sql(`UPDATE chains SET head_moved_at = now() - interval '4 hours'`);
    await hoursBecome(service, 'pushed', 3);
    // The chain's finality is 3.
    await push(service, 'a', { status: 'SEEN', confirmations: 2 });
    await hoursBecome(service, 'pushed', 0);
    await push(service, 'a', { txHash: 'other', blockHeight: 102, status: 'SEEN', confirmations: 1 });
    await hoursBecome(service, 'pushed', 3);
  });

  it('counts from the newest final block where a tag gives finality, however far that trails', async () => {
    const chain = new ModelChain(20);
    const node = await started(new ModelNode(chain).listen());
    node.finalizedDepth = 10;
    const service = await Service.start({
      chains: { model: modelChainConfig([node], { finality: 'finalized' }) },
    });
    await service.chainWhere('model', { scannedHeight: 20 });
    const { address } = await service.watch('model', randomAddress());
    chain.mine(chain.payment(address, 1));
    await service.transfersBecome([{ status: 'SEEN' }]);
    await service.chainWhere('model', { confirmedHeight: 11 });
    await service.sql(AGING);
    await service.sql(`UPDATE chains SET confirmed_at = now() - interval '4 hours'`);
    // A block comes, and none becomes final.
    node.finalizedDepth++;
    chain.mine();
    await service.chainWhere('model', { scannedHeight: chain.height });
    await hoursBecome(service, 'model', 3);
    chain.mine();
    await hoursBecome(service, 'model', 0);
  });
});

describe('the alert rules', () => {
  it('each have a section in the manual', () => {
    expect(groupsOf(manual, /^### ((?:AssetSync|WatchedTx)\w+)$/gm).sort()).toEqual(alerts);
  });

  it('each have a unit test in which they fire, and one in which they do not', () => {
    const { tests } = parse(read('deploy/prometheus/alerts.test.yaml'));
    const cases: any[] = tests.flatMap((test: any) => test.alert_rule_test);
    for (const fires of [true, false]) {
      const tested = cases.filter((each) => each.exp_alerts.length > 0 === fires);
      expect([...new Set(tested.map((each) => each.alertname))].sort()).toEqual(alerts);
    }
  });

  it('are the same on Kubernetes, as deploy/prometheus/copy-to-kubernetes makes them', () => {
    expect(parse(read('deploy/kubernetes/monitoring/prometheus-rule.yaml')).spec).toEqual({ groups });
  });
});
