import { started } from '../../support/cleanup';
import { FakeBridge } from '../../support/fake-bridge';
import type { Subject } from '../subject';
import { push } from './push';

export const bridge: Subject = {
  ...push,
  settings: { ...push.settings, rpc: ['http://127.0.0.1'] },
  maxAnswerBytes: 2 ** 20,
  async startProvider() {
    const server = await started(new FakeBridge().listen());
    server.pageSize = 2;
    server.report('wallet', { txHash: 'first', amount: '1' });
    server.report('other', { txHash: 'second' });
    server.report('wallet', { txHash: 'second', eventIndex: 1, amount: '2' });
    server.report('wallet', { txHash: 'second', eventIndex: 2, amount: '3' });
    return { server, chain: server.chain(), address: 'wallet' };
  },
};
