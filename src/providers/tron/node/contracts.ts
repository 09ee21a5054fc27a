import { z } from 'zod';
import type { Call } from '../../call';
import { MisconfiguredError, parseAnswer, RefusalError } from '../../provider-error';
import { digitsOf, hexOf } from '../tron-spelling';
import type { TronApi, View } from './tron-api';

const MAX_DECIMALS = 255n;

const answerSchema = z.object({
  result: z.object({
    result: z.boolean().optional(),
    code: z.string().optional(),
    message: z.string().optional(),
  }),
  constant_result: z.array(z.string()).default([]),
  transaction: z.object({ ret: z.array(z.object({ ret: z.string().optional() })).default([]) }).optional(),
});

/** Calls tokens' read-only functions on one endpoint. Each gives null if the contract does not tell. */
export class Contracts {
  constructor(private readonly api: TronApi) {}

  async decimals(contract: string, call: Call): Promise<number | null> {
    const decimals = await this.read('wallet', contract, 'decimals()', '', call);
    return decimals === null || decimals > MAX_DECIMALS ? null : Number(decimals);
  }

  /** After the newest solidified block. */
  balance(contract: string, holder: string, call: Call): Promise<bigint | null> {
    return this.read(
      'walletsolidity',
      contract,
      'balanceOf(address)',
      digitsOf(hexOf(holder)).padStart(64, '0'),
      call,
    );
  }

  private async read(
    view: View,
    contract: string,
    selector: string,
    parameter: string,
    call: Call,
  ): Promise<bigint | null> {
    const address = hexOf(contract);
    const request = {
      owner_address: address,
      contract_address: address,
      function_selector: selector,
      parameter,
    };
    const answer = await this.api.ask(view, 'triggerconstantcontract', request, call);
    const {
      result,
      constant_result: [output = ''],
      transaction,
    } = parseAnswer(answerSchema, answer, 'call');

    if (/not support constant/.test(Buffer.from(result.message ?? '', 'hex').toString())) {
      throw new MisconfiguredError(
        'unfit',
        'Provider does not call contracts. Its node needs vm.supportConstant = true. To follow without it, set checkDecimals: false for each token.',
      );
    }
    if (!result.result && !result.code?.startsWith('CONTRACT_'))
      throw new RefusalError('Provider did not run a contract.');
    const hasFailed = !result.result || transaction?.ret[0]?.ret === 'FAILED';
    return hasFailed || !/^[0-9a-f]{64}/i.test(output) ? null : BigInt(`0x${output.slice(0, 64)}`);
  }
}
