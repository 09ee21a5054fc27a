import { ProbeSchedule } from './probe-schedule';

describe('the schedule of probes', () => {
  const dueAmong = (schedule: ProbeSchedule, intervals: number, situation: string) =>
    [...Array(intervals).keys()].filter(() => schedule.isDue(situation, false));

  it('thins out while nothing changes, and starts over when something does', () => {
    const schedule = new ProbeSchedule();
    expect(dueAmong(schedule, 100, 'up')).toEqual([0, 1, 3, 7, 15, 31, 63, 95]);
    expect(dueAmong(schedule, 10, 'down')).toEqual([0, 1, 3, 7]);
  });

  it('gives one probe more when work has met something new', () => {
    const schedule = new ProbeSchedule();
    dueAmong(schedule, 40, 'up');
    expect(schedule.isDue('up', true)).toBe(true);
    expect(dueAmong(schedule, 20, 'up')).toEqual([]);
  });
});
