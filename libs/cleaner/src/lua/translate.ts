/**
 * Comments, long strings, quoted strings, names, numbers and dots: all that must be told apart to find
 * the literals and the `..` operators. An unclosed string or comment runs to the end, for Lua to report.
 */
const TOKEN =
  /(?:--)?\[(=*)\[[^]*?(?:\]\1\]|$)|--[^\r\n]*|(["'])(?:\\\r\n|\\[^]|(?!\2)[^\\\r\n])*\2?|[A-Za-z_]\w*|\.?\d[\d.]*(?:[eE][+-])?\w*|\.{2,3}/g;

const ESCAPES_OF_LUA_51 = /[abfnrtv\\"'\r\n\d]/;

/**
 * Rewrites a Lua 5.1 script so that Lua 5.4, which wasmoon runs, gives it the same meaning. Lines keep their numbers.
 *
 * - Every number is a float, so nothing wraps around at 64 bits and `x % 0` is no error.
 * - `a .. b` goes through `__joint`, which the runtime passes in: 5.4 alone would write 6 / 2 as "3.0".
 * - An unknown escape such as "\." stands for its character, where 5.4 refuses it.
 */
export function translateLua51(source: string): string {
  return `local __joint = ...; ${source.replace(TOKEN, translateToken)}`;
}

function translateToken(token: string): string {
  if (token === '..') return ' ..__joint.. ';
  if (/^\d+$/.test(token)) return `${token}.0`;
  if (/^0x[\da-f]+$/i.test(token)) return `${token}p0`;
  if (!/^["']/.test(token)) return token;
  return token.replace(/\\([^])/g, (escape, char: string) => (ESCAPES_OF_LUA_51.test(char) ? escape : char));
}
