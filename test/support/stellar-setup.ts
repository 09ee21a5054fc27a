import { started } from './cleanup';
import { FakeStellar, stellarAccount } from './fake-stellar';
import { Service } from './service';

/** A service that follows a fake Stellar node. `bare` is the registration of `wallet` without a memo. */
export async function followStellar(more: object = {}) {
  const stellar = await started(new FakeStellar().listen());
  const service = await Service.start({ chains: { stellar: stellar.chain(more) } });
  const wallet = stellarAccount();
  const bare = await service.watch('stellar', wallet);
  const caughtUp = (api = service) =>
    api.chainWhere('stellar', { confirmedHeight: stellar.latestLedger, status: 'UP' });
  return { stellar, service, wallet, bare, caughtUp };
}
