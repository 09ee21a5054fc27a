import { randomBytes } from 'node:crypto';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { request } from 'undici';
import { encodeDeployData, encodeFunctionData, toHex } from 'viem/utils';
import { Child } from './child';
import { artifact, type ContractName } from './contracts';
import { until } from './wait';

/** The first of anvil's funded accounts. */
export const FAUCET = '0xf39fd6e51aad88f6f4ce6ab8827279cfffb92266';
export const ANVIL_CHAIN_ID = 31_337;

export interface Transaction {
  from?: string;
  to?: string;
  data?: string;
  value?: bigint;
  nonce?: number;
  gasPrice?: bigint;
}

export interface Mined {
  hash: string;
  blockHeight: number;
  blockHash: string;
  succeeded: boolean;
  fee: bigint;
  contractAddress: string;
}

type RawReceipt = Record<
  'blockNumber' | 'blockHash' | 'status' | 'gasUsed' | 'effectiveGasPrice' | 'contractAddress',
  string
>;

export function randomAddress(): string {
  return `0x${randomBytes(20).toString('hex')}`;
}

export function callData(contract: ContractName, functionName: string, ...args: unknown[]): string {
  return encodeFunctionData({ abi: artifact(contract).abi, functionName, args });
}

/** The binary itself: the package's launcher would outlive a kill, and so would anvil. */
function anvilPath(): string {
  const platform = `${process.platform}-${process.arch === 'x64' ? 'amd64' : process.arch}`;
  const manifest = createRequire(__filename).resolve(`@foundry-rs/anvil-${platform}/package.json`);
  return join(dirname(manifest), 'bin', process.platform === 'win32' ? 'anvil.exe' : 'anvil');
}

/** A real EVM node on loopback, on which any address can send. */
export class Anvil {
  private constructor(
    readonly url: string,
    private readonly child: Child,
  ) {}

  static async start(...args: string[]): Promise<Anvil> {
    const child = new Child(anvilPath(), ['--port', '0', '--no-cors', '--auto-impersonate', ...args]);
    const url = `http://${await child.printed(/Listening on (\S+)\s/)}`;
    // It logs every call, and only the port was wanted.
    child.process.stdout?.removeAllListeners('data').resume();
    return new Anvil(url, child);
  }

  async rpc<Result = string>(method: string, ...params: unknown[]): Promise<Result> {
    const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }, (_key, value: unknown) =>
      typeof value === 'bigint' ? toHex(value) : value,
    );
    const response = await request(this.url, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body,
    });
    const { result, error } = (await response.body.json()) as { result: Result; error?: { message: string } };
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }

  /** Gives the hash at once. The gas is fixed, so that a transaction that will revert is sent too. */
  submit({ nonce, ...transaction }: Transaction): Promise<string> {
    return this.rpc('eth_sendTransaction', {
      from: FAUCET,
      gas: 12_000_000n,
      nonce: nonce === undefined ? undefined : BigInt(nonce),
      ...transaction,
    });
  }

  async receipt(hash: string): Promise<Mined> {
    const raw = await until(() => this.rpc<RawReceipt | null>('eth_getTransactionReceipt', hash));
    const fee = BigInt(raw.gasUsed) * BigInt(raw.effectiveGasPrice);
    return {
      hash,
      blockHeight: Number(raw.blockNumber),
      blockHash: raw.blockHash,
      succeeded: raw.status === '0x1',
      fee,
      contractAddress: raw.contractAddress,
    };
  }

  async send(transaction: Transaction): Promise<Mined> {
    return this.receipt(await this.submit(transaction));
  }

  async deploy(contract: ContractName, ...args: unknown[]): Promise<string> {
    return (await this.send({ data: encodeDeployData({ ...artifact(contract), args }) })).contractAddress;
  }

  /** Puts it where the real one is on every chain. */
  async installMulticall(): Promise<void> {
    const code = await this.rpc('eth_getCode', await this.deploy('Multicall'), 'latest');
    await this.rpc('anvil_setCode', '0xca11bde05977b3631167028862be2a173976ca11', code);
  }

  /** Of a token or, without one, of the coin. */
  async balance(address: string, token?: string, height?: number): Promise<bigint> {
    const block = height === undefined ? 'latest' : BigInt(height);
    const call = { to: token, data: callData('Token', 'balanceOf', address) };
    return BigInt(
      await (token ? this.rpc('eth_call', call, block) : this.rpc('eth_getBalance', address, block)),
    );
  }

  /** Gives an address coins for gas, with no transaction. */
  async fund(address: string): Promise<void> {
    await this.rpc('anvil_setBalance', address, 10n ** 21n);
  }

  async mine(blocks = 1): Promise<void> {
    await this.rpc('anvil_mine', BigInt(blocks));
  }

  async height(): Promise<number> {
    return Number(await this.rpc('eth_blockNumber'));
  }

  /** Marks a fork point. The function that it gives drops all blocks since, and later ones get other hashes. */
  async forkPoint(): Promise<() => Promise<void>> {
    const snapshot = await this.rpc('evm_snapshot');
    return async () => {
      await this.rpc('evm_revert', snapshot);
      await this.rpc('anvil_setCoinbase', randomAddress());
    };
  }

  async stop(): Promise<void> {
    await this.child.stop('SIGKILL');
  }
}
