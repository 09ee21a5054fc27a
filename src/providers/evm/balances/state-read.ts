import { decodeFunctionResult, encodeFunctionData, type Hex, multicall3Abi } from 'viem';
import { z } from 'zod';
import type { BalanceQuery } from '../../balance-reader';
import type { Call } from '../../call';
import { parseAnswer, ProviderError, RefusalError } from '../../provider-error';
import { chunks } from '../../reading/chunks';
import { mapConcurrently } from '../../reading/map-concurrently';
import type { RpcRequest } from '../../transport/json-rpc';
import type { EvmNode } from '../node/evm-node';
import { hasContractFailed } from '../node/unreadable';
import { amount } from '../node/wire';
import { addressTopic } from '../tokens/token-payments';

const BALANCE_OF = '0x70a08231';
const GET_ETH_BALANCE = '0x4d2301cc';
/** This many balances fit into the gas and the time that nodes usually allow a call. */
const MAX_IN_A_CALL = 500;
const CALLS_AT_ONCE = 4;

const bytes = z.string().regex(/^0x([0-9a-f]{2})*$/i);

/** Reads balances at one block from one node. The block is named by its hash, so a node on another fork refuses. */
export class StateRead {
  private hasMulticall: boolean | undefined;
  private size = MAX_IN_A_CALL;

  constructor(
    private readonly node: EvmNode,
    readonly blockHash: string,
    private readonly multicall: string,
  ) {}

  /** Null where a token fails to answer. */
  async amounts(queries: BalanceQuery[], call: Call): Promise<(bigint | null)[]> {
    this.hasMulticall ??=
      parseAnswer(bytes, await this.node.rpc.call(this.at('eth_getCode', this.multicall), call), 'code') !==
      '0x';
    const parts = chunks(queries, MAX_IN_A_CALL);
    const read = (part: BalanceQuery[]): Promise<(bigint | null)[]> =>
      this.hasMulticall ? this.together(part, call) : this.oneByOne(part, call);
    return (await mapConcurrently(parts, CALLS_AT_ONCE, read)).flat();
  }

  /** A refusal halves the call. */
  private async together(queries: BalanceQuery[], call: Call): Promise<(bigint | null)[]> {
    const amounts: (bigint | null)[] = [];
    for (let size = this.size; amounts.length < queries.length;) {
      const some = queries.slice(amounts.length, amounts.length + size);
      const data = encodeFunctionData({
        abi: multicall3Abi,
        functionName: 'aggregate3',
        args: [some.map((query) => subcallFor(query, this.multicall))],
      });
      const answer = await this.node.ask(this.at('eth_call', { to: this.multicall, data }), call);
      if (answer instanceof RefusalError && some.length > 1) {
        size = Math.ceil(some.length / 2);
        continue;
      }
      const results = answer instanceof RefusalError ? [undefined] : parseResults(answer, some.length);
      // A call inside may have failed only for lack of gas.
      const failed = await this.oneByOne(
        some.filter((_query, index) => results[index] === undefined),
        call,
      );
      amounts.push(...results.map((result) => result ?? failed.shift() ?? null));
      this.size = Math.min(this.size, size);
    }
    return amounts;
  }

  private async oneByOne(queries: BalanceQuery[], call: Call): Promise<(bigint | null)[]> {
    const requests = queries.map((query) => {
      const { target: to, callData: data } = subcallFor(query, this.multicall);
      return query.asset.native
        ? this.at('eth_getBalance', query.address)
        : this.at('eth_call', { to, data });
    });
    return (await this.node.rpc.callEach(requests, call)).map((answer) => {
      if (!(answer instanceof RefusalError)) return parseAmount(answer);
      if (hasContractFailed(answer)) return null;
      throw answer;
    });
  }

  private at(method: string, subject: unknown): RpcRequest {
    return { method, params: [subject, { blockHash: this.blockHash, requireCanonical: true }] };
  }
}

function subcallFor(
  { address, asset }: BalanceQuery,
  multicall: string,
): { target: Hex; allowFailure: true; callData: Hex } {
  const selector = asset.native ? GET_ETH_BALANCE : BALANCE_OF;
  const callData: Hex = `${selector}${addressTopic(address).slice(2)}`;
  return { target: (asset.contract ?? multicall) as Hex, allowFailure: true, callData };
}

/** Undefined for a call that failed. */
function parseResults(answer: unknown, count: number): (bigint | undefined)[] {
  const data = parseAnswer(bytes, answer, 'balances') as Hex;
  const malformed = new ProviderError('bad_data', 'Provider sent malformed balances.');
  let results;
  try {
    results = decodeFunctionResult({ abi: multicall3Abi, functionName: 'aggregate3', data });
  } catch {
    throw malformed;
  }
  if (results.length !== count) throw malformed;
  return results.map(({ success, returnData }) => (success ? parseAmount(returnData) : undefined));
}

/** A contract that does not exist yet answers with nothing. Older compilers pad the answer beyond its one word. */
function parseAmount(answer: unknown): bigint {
  return answer === '0x'
    ? 0n
    : parseAnswer(amount, typeof answer === 'string' ? answer.slice(0, 66) : answer, 'balance');
}
