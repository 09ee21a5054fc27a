import type { Subject } from '../subject';

export const push: Subject = {
  settings: { assets: { USDC: { decimals: 6 } } },
  address: { stored: '0xabc', pasted: ['0xABC'], malformed: [] },
  txHash: { stored: '0xdef', pasted: ['0xDEF'], malformed: [] },
};
