/**
 * Whose money an account's addresses hold. `HOUSE` is the business's own hot and cold wallets, and `GAS` its wallets
 * that only pay fees and top-ups.
 */
export const ACCOUNT_ROLES = ['CUSTOMER', 'HOUSE', 'GAS'] as const;
export type AccountRole = (typeof ACCOUNT_ROLES)[number];
