// Prints the queries of the dashboard on standard input as recording rules, which promtool can parse.
import { json } from 'node:stream/consumers';

const { panels } = await json(process.stdin);
const rules = panels.flatMap(({ id, targets = [] }) =>
  targets.map(({ refId, expr }) => ({
    record: `panel_${id}_${refId}`,
    expr: expr.replaceAll('$__rate_interval', '1m'),
  })),
);
console.log(JSON.stringify({ groups: [{ name: 'dashboard', rules }] }));
