import { readFileSync } from 'node:fs';
import { indexer } from 'envio';

const watched = new Set(JSON.parse(readFileSync(process.env.ENVIO_WATCHED, 'utf8')));

indexer.onEvent({ contract: 'Token', event: 'Transfer' }, async ({ event, context }) => {
  const { from, to, value } = event.params;
  if (!watched.has(to) && !watched.has(from)) return;
  const height = event.block.number;
  context.Deposit.set({
    id: `${height}-${event.logIndex}`,
    height,
    sender: from,
    recipient: to,
    amount: value,
  });
});
