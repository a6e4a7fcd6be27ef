// The entry point of the sandbox's worker thread. Under Jest, Node runs this file as it is, by stripping its types,
// so it imports nothing of ours and keeps to syntax that can be erased.
import { parentPort, workerData } from 'node:worker_threads';
import { LuaFactory } from 'wasmoon';

export interface ThreadSetup {
  library: string;
  runtime: string;
  nowSeconds: number;
  memoryBytes: number;
  outputChars: number;
}

export type ThreadMessage =
  { type: 'ready' } | { type: 'print'; line: string } | { type: 'answer'; json: string } | { type: 'out_of_memory' };

/** Lua's tables take several times the room of the data in them; that room is not the script's doing. */
const MEMORY_PER_INPUT_BYTE = 8;
const RESULT_BYTES_BEYOND_INPUT = 8 * 2 ** 20;

const setup = workerData as ThreadSetup;
const send = (message: ThreadMessage): void => parentPort?.postMessage(message);

/** A tag and a length before each value, which Lua reads several times faster than JSON. */
function pack(root: unknown): Buffer {
  let buffer = Buffer.allocUnsafe(2 ** 16);
  let end = 0;
  const start = (tag: string, room: number): void => {
    if (end + room >= buffer.length) buffer = Buffer.concat([buffer], 2 * (end + room + 1));
    buffer[end++] = tag.charCodeAt(0);
  };
  const write = (value: unknown): void => {
    if (typeof value === 'string') {
      start('s', 4 + 3 * value.length);
      const length = buffer.write(value, end + 4);
      end = buffer.writeUInt32LE(length, end) + length;
    } else if (typeof value === 'number') {
      start('d', 8);
      end = buffer.writeDoubleLE(value, end);
    } else if (Array.isArray(value)) {
      start('l', 4);
      end = buffer.writeUInt32LE(value.length, end);
      for (const item of value) write(item);
    } else if (typeof value === 'object' && value !== null) {
      const entries = Object.entries(value);
      start('m', 4);
      end = buffer.writeUInt32LE(entries.length, end);
      for (const [key, item] of entries) {
        write(key);
        write(item);
      }
    } else {
      start(value === true ? 't' : value === false ? 'f' : 'n', 0);
    }
  };
  write(root);
  return buffer.subarray(0, end);
}

let printed = 0;
function emit(line: string): void {
  if (printed > setup.outputChars) return;
  printed += line.length + 1;
  send({ type: 'print', line });
}

const engine = await new LuaFactory().createEngine({ traceAllocations: true, enableProxy: false });
const { lua, address: state } = engine.global;
engine.global.set('setup', { ...setup, emit });
engine.doStringSync(`
  local library, joint = assert(load(setup.library, '=sandbox'))(setup.emit, setup.nowSeconds)
  answer = assert(load(setup.runtime, '=sandbox'))(library, joint)`);

function answer(request: unknown): ThreadMessage {
  const data = pack(request);
  const pointer = lua.module._malloc(data.length);
  lua.module.HEAPU8.set(data, pointer);
  engine.global.setMemoryMax(undefined);
  lua.lua_settop(state, 0);
  lua.lua_getglobal(state, 'answer');
  lua.module.ccall('lua_pushlstring', null, ['number', 'number', 'number'], [state, pointer, data.length]);
  lua.module._free(pointer);

  engine.global.setMemoryMax(setup.memoryBytes + MEMORY_PER_INPUT_BYTE * data.length);
  const failed = lua.lua_pcallk(state, 1, 1, 0, 0, null) !== 0;
  if (failed || lua.lua_rawlen(state, -1) > 2 * data.length + RESULT_BYTES_BEYOND_INPUT)
    return { type: 'out_of_memory' };
  return { type: 'answer', json: lua.lua_tolstring(state, -1, null) };
}

parentPort?.on('message', (request) => send(answer(request)));
send({ type: 'ready' });
