import { subscribe } from 'node:diagnostics_channel';
import { readFileSync } from 'node:fs';
import { EvmBatchProcessor } from '@subsquid/evm-processor';
import { TypeormDatabase } from '@subsquid/typeorm-store';
import model from './lib/model.js';

const { rpc, token, topic, fromBlock, toBlock, watched } = JSON.parse(readFileSync(process.argv[2], 'utf8'));
const addresses = new Set(watched);
let firstCallAt;
subscribe('http.client.request.start', () => (firstCallAt ??= Date.now()));

// RPC only, with no gateway, one insert a batch, one index and no events.
new EvmBatchProcessor()
  .setRpcEndpoint({ url: rpc, capacity: 10, maxBatchCallSize: 100 })
  .setFinalityConfirmation(1)
  .setBlockRange({ from: fromBlock, to: toBlock })
  .addLog({ address: [token], topic0: [topic] })
  .setFields({ log: { transactionHash: true } })
  .run(
    new TypeormDatabase({ supportHotBlocks: false, projectDir: import.meta.dirname }),
    async ({ blocks, store }) => {
      const transfers = [];
      for (const { header, logs } of blocks) {
        for (const log of logs) {
          const [sender, recipient] = [1, 2].map((index) => `0x${log.topics[index].slice(26)}`);
          if (!addresses.has(recipient) && !addresses.has(sender)) continue;
          const row = {
            id: log.id,
            txHash: log.transactionHash,
            blockHeight: header.height,
            sender,
            recipient,
            amount: String(BigInt(log.data)),
          };
          transfers.push(Object.assign(new model.Transfer(), row));
        }
      }
      await store.insert(transfers);
      if (blocks.at(-1).header.height === toBlock)
        setImmediate(() => console.log(`took ${Date.now() - firstCallAt} ms`));
    },
  );
