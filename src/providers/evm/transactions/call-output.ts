import type { Hex } from 'viem';
import { decodeErrorResult } from 'viem/utils';
import { z } from 'zod';
import type { Call } from '../../call';
import { orProviderError, ProviderError } from '../../provider-error';
import type { RpcRequest } from '../../transport/json-rpc';
import type { EvmNode } from '../node/evm-node';
import { isPassingTrouble } from '../node/unreadable';
import type { Traced } from './evm-execution';

const MAX_REASON_LENGTH = 200;

const output = z.string().toLowerCase().nullish();
const rootFrame = z.object({ type: z.string(), output });
const flatFrames = z.tuple([z.object({ result: z.object({ output }) })], z.unknown());

const METHODS: { request: (txHash: string) => RpcRequest; read: (answer: unknown) => string | undefined }[] =
  [
    {
      request: (txHash) => ({
        method: 'debug_traceTransaction',
        params: [txHash, { tracer: 'callTracer', tracerConfig: { onlyTopCall: true } }],
      }),
      read: (answer) => outputOf(rootFrame.safeParse(answer).data),
    },
    {
      request: (txHash) => ({ method: 'trace_transaction', params: [txHash] }),
      read: (answer) => outputOf(flatFrames.safeParse(answer).data?.[0].result),
    },
  ];

function outputOf(frame: { output?: string | null } | undefined): string | undefined {
  return frame && (frame.output ?? '0x');
}

/** What each transaction's call returned or reverted with, by hash. Transactions that the node cannot trace are left out. */
export async function readOutputs(
  node: EvmNode,
  txHashes: string[],
  call: Call,
): Promise<Map<string, Traced>> {
  const outputs = new Map<string, Traced>();
  for (const { request, read } of METHODS) {
    const open = txHashes.filter((txHash) => outputs.get(txHash)?.output === undefined);
    // A provider may refuse traces in any way, and that must not keep a watch from ending.
    const answers = await orProviderError(node.rpc.callEach(open.map(request), call));
    for (const [index, txHash] of open.entries()) {
      const answer = answers instanceof ProviderError ? answers : answers[index];
      const data = read(answer);
      if (data !== undefined) outputs.set(txHash, { output: data });
      else if (isPassingTrouble(answer)) outputs.set(txHash, { isDelayed: true });
    }
  }
  return outputs;
}

/** The text of a `require` or `revert`. A contract chooses it, so it is cut short and made printable. */
export function revertReason(data: unknown): string | null {
  try {
    const { errorName, args } = decodeErrorResult({ data: data as Hex });
    if (errorName !== 'Error') return null;
    const text = String(args[0]).slice(0, MAX_REASON_LENGTH);
    return text.replace(/[\p{C}\s]+/gu, ' ').trim() || null;
  } catch {
    return null;
  }
}
