import * as fc from 'fast-check';
import { Sandbox } from './sandbox.js';

const now = new Date('2030-03-04T05:06:07Z');
const sandbox = new Sandbox({ now, limits: { milliseconds: 60_000, memoryBytes: 8 * 2 ** 20 } });
afterAll(() => sandbox.close());

async function call(body: string, obj: any = {}, on = sandbox) {
  const source = `function evaluate(arg) ${body} end`;
  const [result] = await on.run({ source, entry: 'evaluate', argument: 'obj', fields: ['value'], calls: [{ obj }] });
  return result!.value;
}

const valueOf = (expression: string, obj?: any) => call(`return { value = ${expression} }`, obj);

describe('Lua 5.1', () => {
  it.each<[string, unknown]>([
    ['6 / 2 .. " of " .. obj.n * 1.5 .. "/" .. 1 / 4', '3 of 6/0.25'],
    ['"a".."b"..1 ..2 == "ab12"', true],
    ['1 + 2 .. 3 * 4', '312'],
    ['tostring(2 ^ 31)', '2147483648'],
    ['tostring(1e3) .. 0x10 .. .5', '1000160.5'],
    ['1024 * 1024 * 1024 * 1024 * 1024 * 1024 * 1024 > 0', true],
    ['obj.n % 0 ~= obj.n % 0', true],
    ['string.format("%d %d %s %5.2f %% %v", 3.0, 7 / 2, 8 / 2, 1, 2)', '3 3 4  1.00 % 2'],
    ['("abcdef"):sub(1, 7 / 2)', 'abc'],
    ['string.len(obj.n)', 1],
    ['table.concat({ 1, 4 / 2, "x" }, ",")', '1,2,x'],
    ['(("a-b"):gsub("%-", "%."))', 'a.b'],
    ['(("a1"):gsub("%d", function(d) return d + 1 end))', 'a2'],
    ['"a\\.b\\065\\"..3"', 'a.bA"..3'],
    ['[==[a..b]] 1]==] --[[ .. " ]] .. 1', 'a..b]] 11'],
    ['select("#", unpack({ 1, 2, 3 }))', 3],
    ['(function(...) return select(2, ...) end)(1, 2)', 2],
    ['table.getn({ 1, 2 }) + table.maxn({ [5] = 1 })', 7],
    ['table.remove({}, 3) == nil', true],
    ['math.pow(2, 3) + math.mod(7, 4) + math.log10(100) + math.max("3", 2)', 16],
    ['("a b"):gfind("%a")()', 'a'],
    ['tonumber("ff", 16) .. tostring(tonumber("10Gi"))', '255nil'],
    ['arg == obj', true],
    ['os.time()', now.getTime() / 1000],
    ['os.date("%Y-%m-%dT%H:%M:%SZ")', '2030-03-04T05:06:07Z'],
    ['os.difftime(os.time(os.date("*t")), os.time(os.date("!*t")))', 0],
    ['os.time({ year = "1970", month = "01", day = "02" })', 36 * 3600],
  ])('%s', async (expression, expected) => {
    expect(await valueOf(expression, { n: 4 })).toEqual(expected);
  });

  it('reads any date in UTC, with fields that overflow', async () => {
    const field = fc.integer({ min: -40, max: 70 });
    const dates = fc.record({ year: fc.integer({ min: 1900, max: 2400 }), month: field, day: field, hour: field });
    await fc.assert(
      fc.asyncProperty(dates, async (d) => {
        expect(await valueOf('os.time(obj)', d)).toBe(Date.UTC(d.year, d.month - 1, d.day, d.hour) / 1000);
      }),
      { seed: 1 },
    );
  });
});

describe('values', () => {
  it('brings any JSON back as it went in', async () => {
    await fc.assert(
      fc.asyncProperty(fc.jsonValue({ stringUnit: 'binary' }), async (data) => {
        const obj = JSON.parse(JSON.stringify({ data, kept: [[], {}, [[1, null, 0.1], []], { a: null }] }));
        expect(await valueOf('obj', obj)).toEqual(obj);
      }),
      { seed: 1, numRuns: 200 },
    );
  });

  it('keeps a list that the script emptied or made gaps in', async () => {
    const body = 'table.remove(obj.a); obj.b[1] = nil; return { value = obj }';
    expect(await call(body, { a: [1], b: [1, 2] })).toEqual({ a: [], b: [2] });
  });

  it('starts each call with fresh globals', async () => {
    const source = 'function evaluate() seen = (seen or 0) + 1 return { seen = seen } end';
    const results = await sandbox.run({
      source,
      entry: 'evaluate',
      argument: 'obj',
      fields: ['seen'],
      calls: [{}, {}],
    });
    expect(results).toEqual([{ seen: 1 }, { seen: 1 }]);
  });
});

describe('limits', () => {
  it('offers no files, processes, environment or loading', async () => {
    const names = 'io, debug, package, require, load, loadstring, loadfile, dofile, setup, answer, string.dump';
    expect(await valueOf(`next({ ${names}, os.execute, os.getenv, os.remove, os.exit }) == nil`)).toBe(true);
  });

  it.each([
    ['\n\nreturn obj.a.b', "line 3: attempt to index a nil value (field 'a')"],
    ['\nreturn "a" .. obj.a', 'line 2: attempt to concatenate a nil value'],
    ['\nlocal x = string.match(nil, "a")', "line 2: bad argument #1 to 'match'"],
    ['return true', 'evaluate must return a table, but returned a boolean'],
    ['obj.self = obj return { value = obj }', 'the result holds itself'],
    ['return { value = 1 / 0 }', 'not finite'],
    ['local t = {} while true do t[#t + 1] = ("x"):rep(1e5) .. #t end', 'memory limit of 8 MiB'],
    ['return { value = ("x"):rep(2 ^ 30) }', 'memory limit of 8 MiB'],
    ['local function f() return 1 + f() end f()', /stack overflow|memory limit/],
  ])('fails %j, and works on', async (body, message) => {
    await expect(call(body)).rejects.toThrow(message);
    expect(await valueOf('1')).toBe(1);
  });

  it.concurrent.each([
    'while true do pcall(function() while true do end end) end',
    'string.find(("a"):rep(200), ("a*"):rep(20) .. "b")',
  ])('ends %s', async (body) => {
    const hasty = new Sandbox({ now, limits: { milliseconds: 200 } });
    await expect(call(body, {}, hasty)).rejects.toThrow('time limit of 0.2 s');
  });

  it('ends a script when its caller stops, with the reason that the caller gave', async () => {
    const stop = new AbortController();
    const stopped = new Sandbox({ now, signal: stop.signal, limits: { milliseconds: 60_000 } });
    await call('return {}', {}, stopped);
    const endless = call('while true do end', {}, stopped);
    stop.abort('shutting down');
    await expect(endless).rejects.toBe('shutting down');
  });

  it('keeps only the start of what is printed', async () => {
    await call('for i = 1, 1e4 do print("line", i / 1) end return {}');
    expect(sandbox.output).toMatch(/^line\t1\nline\t2\n[^]*\[cut off\]\n$/);
    expect(sandbox.output.length).toBeLessThan(8300);
  });
});
