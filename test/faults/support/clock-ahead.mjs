// Preloaded into a process, this puts its wall clock a day ahead.
const AHEAD_MS = 24 * 3600 * 1000;
const realNow = Date.now;

Date.now = () => realNow() + AHEAD_MS;
globalThis.Date = new Proxy(Date, {
  construct: (target, args, newTarget) => Reflect.construct(target, args.length > 0 ? args : [Date.now()], newTarget),
});
