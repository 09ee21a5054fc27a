import { tellTruth } from '../../support/lies';
import { followModel } from '../../support/model-setup';
import { RpcError } from '../../support/rpc-server';

describe('a transfer that cannot be confirmed because calls keep failing', () => {
  it('takes its chain down with the reason, until it is confirmed', async () => {
    const { chain, node, service, wallet } = await followModel({ chain: { pollInterval: '25ms' } });
    node.onCall = ({ method }, honest) =>
      method.includes('Receipt') ? Promise.reject(new RpcError(-32000, 'secret words', 503)) : honest();
    chain.mine(chain.payment(wallet, 1));
    chain.mineEmpty(2);
    const { lastError } = await service.chainWhere('model', {
      status: 'DOWN',
      lastError: expect.stringMatching(/^A transfer cannot be confirmed\. Endpoint 1: /),
    });
    expect(lastError).not.toContain('secret');
    expect((await service.request('GET', '/health')).body.details.model).toMatchObject({ error: lastError });

    tellTruth(node);
    await service.transfersBecome([{ status: 'CONFIRMED' }]);
    await service.chainWhere('model', { status: 'UP', lastError: null });
  });
});
