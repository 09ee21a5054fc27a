import { isUUID } from 'class-validator';
import { orderedId } from './ordered-id';

describe('ordered ids', () => {
  afterEach(() => jest.restoreAllMocks());

  it('are version 7 UUIDs that rise, also while the clock stands still or goes back', () => {
    const nowMs = Date.now();
    const ids = [orderedId()];
    jest.spyOn(Date, 'now').mockReturnValue(nowMs - 60_000);
    for (let count = 0; count < 5000; count++) ids.push(orderedId());
    expect(ids.filter((id) => !isUUID(id, '7'))).toEqual([]);
    expect([...new Set(ids)].sort()).toEqual(ids);
  });
});
