import { started } from './cleanup';
import { ModelChain } from './model-chain';
import { modelChainConfig, ModelNode } from './model-node';
import { PUSH_CHAINS } from './push-chain';
import { Service } from './service';

export const NO_SUCH_ID = '00000000-0000-4000-8000-000000000000';

/** A service with the push chain `pushed`, on which the address `known` is registered, and the EVM chain `model`. */
export async function startWithPushAndEvmChains(): Promise<Service> {
  const node = await started(new ModelNode(new ModelChain(20)).listen());
  const service = await Service.start({ chains: { ...PUSH_CHAINS, model: modelChainConfig([node]) } });
  await service.chainWhere('model', { status: 'UP' });
  await service.watch('pushed', 'known');
  return service;
}

/** The sizes of the main tables, to show that a refused request stored nothing. */
export function countRowsOf(service: Service): Promise<any[]> {
  return service.sql(
    'SELECT (SELECT count(*) FROM accounts) a, (SELECT count(*) FROM addresses) b, (SELECT count(*) FROM transfers) c, (SELECT count(*) FROM sync_runs) d',
  );
}
