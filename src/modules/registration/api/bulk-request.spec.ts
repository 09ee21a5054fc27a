import { validateBulkItems } from './bulk-request';

describe('the items of a large bulk request', () => {
  it('are validated in order, and let other work in meanwhile', async () => {
    const items = Array.from({ length: 1000 }, (_, n) => ({
      externalRef: 'a',
      chainId: 'c',
      address: `${n}`,
    }));
    let hasOtherWorkRun = false;
    setImmediate(() => (hasOtherWorkRun = true));
    expect(await validateBulkItems(items)).toMatchObject(items);
    expect(hasOtherWorkRun).toBe(true);
  });
});
