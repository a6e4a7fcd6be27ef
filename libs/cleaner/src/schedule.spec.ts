import { fire, parseSchedule } from './schedule.js';

const at = (time: string) => new Date(`2030-01-${time}Z`);

it.each([
  ['*/15 * * * *', '01T10:15:00'],
  ['5/20 * ? * *', '01T10:25:00'],
  ['0 3 15 * sat', '05T03:00:00'],
  ['@midnight', '02T00:00:00'],
  ['@every 1h30m', '01T11:37:00'],
  ['CRON_TZ=Asia/Tokyo 0 9 * * *', '02T00:00:00'],
])('%s fires next at %s', (text, next) => {
  expect(parseSchedule(text)(at('01T10:07:00'))).toEqual(at(next));
});

it.each([
  ['', 'five fields'],
  ['* * * * * *', 'five fields'],
  ['2030-01-01T00:00:00', 'five fields'],
  ['0 0 30 2 *', 'never comes'],
  ['@every 0s', 'between a second and a year'],
  ['TZ=Mars/Base * * * * *', 'not a time zone'],
])('refuses %j', (text, message) => {
  expect(() => parseSchedule(text)).toThrow(message);
});

it.each([
  ['makes one run of days of missed ones', '03T10:30:00', null, true, null, '03T11:00:00'],
  ['runs at the end of the deadline', '01T10:01:00', 60, true, '01T10:01:00', '01T11:00:00'],
  ['skips a run past the deadline', '01T10:01:01', 60, false, null, '01T11:00:00'],
  ['runs a later time that is within it', '03T10:00:30', 60, true, '03T10:01:00', '03T11:00:00'],
  ['leaves room to notice a time', '01T10:00:02', 0, true, '01T10:00:10', '01T11:00:00'],
])('%s', (_name, now, deadline, run, startBy, nextAt) => {
  expect(fire(parseSchedule('@hourly'), at('01T10:00:00'), at(now), deadline)).toEqual({
    run,
    startBy: startBy && at(startBy),
    nextAt: at(nextAt),
  });
});
