/** The service's messages name the API's fields. These are the console's words for them. */
const WORDS: Record<string, string> = {
  'checkDecimals: false': 'tick “Trust these decimals”',
  accountFromBlock: '“New account’s first block”',
  accountId: 'account',
  addressId: 'address',
  addressIds: 'addresses',
  assetsFromBlock: '“Added assets’ first block”',
  blockHeight: 'block number',
  chainId: 'chain',
  checkDecimals: '“Trust these decimals”',
  eventTypes: 'events',
  expiresAt: 'last day',
  externalRef: 'reference',
  fromBlock: '“From block”',
  minAmount: 'minimum',
  toBlock: '“To block”',
  txHash: 'hash',
};
const NAMES = new RegExp(`\`?\\b(${Object.keys(WORDS).join('|')})\\b\`?`, 'g');

export function inPlainWords(message: string): string {
  return message
    .replace(/with PATCH \/addresses\/[\w-]+/, 'on its page')
    .replace(/^body:/, 'It')
    .replace(NAMES, (_, name: string) => WORDS[name] ?? name);
}
