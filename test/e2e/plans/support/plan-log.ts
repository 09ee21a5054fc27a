import { randomUUID } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { runSql } from '../../../../tools/devkit/postgres-cluster';
import { until } from '../../../../tools/devkit/wait';

/** Makes a server log the plan of each statement, those of triggers and foreign keys too, and never analyse by itself. */
export const LOGGING_SETTINGS = [
  'autovacuum=off',
  'fsync=off',
  'logging_collector=on',
  'log_filename=plans.log',
  'log_rotation_age=0',
  'log_rotation_size=0',
  'log_line_prefix=',
  'shared_preload_libraries=auto_explain',
  'auto_explain.log_min_duration=0',
  'auto_explain.log_nested_statements=on',
  'auto_explain.log_analyze=on',
  'auto_explain.log_buffers=on',
  'auto_explain.log_timing=off',
  'auto_explain.log_format=json',
];

/** Put before SQL of the test's own, which is then left out of the log. */
export const UNLOGGED = 'SET LOCAL auto_explain.log_min_duration = -1;';

type PlanNode = Record<string, any> & { Plans?: PlanNode[] };

/** One execution of a statement. */
export interface Execution {
  text: string;
  buffers: number;
  /** The rows that it was given as a batch, that it changed, and that it returned. */
  rowsHandled: number;
  /** The rows that its scans of tables let through. */
  rowsMatched: number;
  /** Its scans, the costliest first, for people to read. */
  scans: string[];
}

/**
 * Starts to listen once the statements that are running have ended, since they may meet rows that they cannot see yet.
 * The function that it gives ends that, and gives what the server has run meanwhile.
 */
export async function recordExecutions(url: string): Promise<() => Promise<Execution[]>> {
  const since = new Date();
  const running = `SELECT FROM pg_stat_activity WHERE state = 'active' AND backend_type = 'client backend' AND query_start <= $1`;
  await until(
    async () => (await runSql(url, `${running} AND pid <> pg_backend_pid()`, [since])).length === 0,
  );
  const [{ path }] = (await runSql<any>(
    url,
    `SELECT current_setting('data_directory') || '/log/plans.log' AS path`,
  )) as [any];
  const offset = statSync(path).size;
  const mark = async (): Promise<{ log: string; end: number }> => {
    const text = randomUUID();
    await runSql(url, `SELECT '${text}'`);
    return until(() => {
      const log = readFileSync(path).toString('latin1', offset);
      return log.includes(text) && { log, end: log.indexOf(text) };
    });
  };

  const start = await mark();
  return async () => {
    const { log, end } = await mark();
    const entries = log.slice(start.end, end).split(' plan:\n').slice(1, -1);
    return entries.map((entry) => toExecution(JSON.parse(entry.slice(0, entry.indexOf('\n\t}') + 3))));
  };
}

function toExecution({ 'Query Text': text, Plan: root }: any): Execution {
  const nodes = withDescendants(root);
  const writes = nodes.filter((node) => node['Node Type'] === 'ModifyTable');
  const written = writes.flatMap(({ Plans = [] }) =>
    Plans.filter((node) => node['Parent Relationship'] === 'Outer'),
  );
  const batches = nodes.filter(
    (node) => /ProjectSet|Function Scan/.test(node['Node Type']) && node['Actual Loops'] === 1,
  );
  const scans = nodes.filter((node) => node['Relation Name'] && !writes.includes(node));
  return {
    text: text
      .replace(/\/\*.*?\*\//g, '')
      .replace(/\s+/g, ' ')
      .trim(),
    // A write in a WITH runs after the rest, and so is not counted in the root.
    buffers: sum([...new Set([root, ...writes])], buffersOf),
    rowsHandled: sum([root, ...written, ...batches], rowsOf),
    rowsMatched: sum(scans, rowsOf),
    scans: scans.sort((a, b) => buffersOf(b) - buffersOf(a)).map(describeScan),
  };
}

function describeScan(node: PlanNode): string {
  const indexes = withDescendants(node).flatMap((each) => each['Index Name'] ?? []);
  const source =
    node['Node Type'] === 'Bitmap Heap Scan' ? indexes.join() : (node['Index Name'] ?? node['Relation Name']);
  return `${node['Node Type']} of ${source}: ${node['Actual Loops']} times, ${rowsOf(node)} rows, ${buffersOf(node)} buffers`;
}

function withDescendants(node: PlanNode): PlanNode[] {
  return [node, ...(node.Plans ?? []).flatMap(withDescendants)];
}

function buffersOf(node: PlanNode): number {
  return Number(node['Shared Hit Blocks']) + Number(node['Shared Read Blocks']);
}

function rowsOf(node: PlanNode): number {
  return node['Actual Rows'] * node['Actual Loops'];
}

function sum(nodes: PlanNode[], valueOf: (node: PlanNode) => number): number {
  return nodes.reduce((total, node) => total + valueOf(node), 0);
}
