import { started } from '../../support/cleanup';
import { FakeAlchemy } from '../../support/fake-alchemy';
import type { Subject } from '../subject';
import { evm, startDevnet } from './evm';

export const alchemy: Subject = {
  ...evm,
  async startProvider() {
    const { net, ...history } = await startDevnet();
    const server = await started(new FakeAlchemy(net.anvil.url).listen());
    server.pageSize = 2;
    return {
      ...history,
      server,
      chain: net.chain({ provider: 'alchemy', rpc: [server.rpcUrl], indexedTokens: [net.token] }),
    };
  },
};
