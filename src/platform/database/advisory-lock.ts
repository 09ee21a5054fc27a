const ADVISORY_LOCKS = {
  migrations: 1,
  configuration: 2,
  users: 3,
  runQueue: 4,
  watchCap: 5,
  outbox: 6,
  balances: 7,
  acceptance: 8,
  withdrawals: 9,
};
/** Keeps our locks apart from those of other programs in the same database. */
const LOCK_SPACE = 0x61_73_79_6e;

/** Waits for the lock, which then lasts until the transaction ends. */
export async function takeAdvisoryLock(
  tx: { query(text: string): Promise<unknown> },
  name: keyof typeof ADVISORY_LOCKS,
): Promise<void> {
  await tx.query(`SELECT pg_advisory_xact_lock(${LOCK_SPACE}, ${ADVISORY_LOCKS[name]})`);
}
