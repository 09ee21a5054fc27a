import { Networks } from '@stellar/stellar-base';
import type { Preset } from '../chain-family';

function preset(passphrase: string, usdcIssuer: string): Preset {
  return {
    network: passphrase,
    assets: { XLM: { native: 'true' }, USDC: { code: 'USDC', issuer: usdcIssuer } },
  };
}

export const STELLAR_PRESETS: Record<string, Preset> = {
  'stellar-pubnet': preset(Networks.PUBLIC, 'GA5ZSEJYB37JRC5AVCIA5MOP4RHTM335X2KGX3IHOJAPP5RE34K4KZVN'),
  'stellar-testnet': preset(Networks.TESTNET, 'GBBD47IF6LWK7P7MDEVSCWR7DPUWV3NY3DTQEVFL4NAT4AQH3ZLLFLA5'),
};
