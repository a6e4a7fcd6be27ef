import { act } from './act.js';
import { aPod, aSpec } from './testing/builders.js';

const matchesOf = (names: string[]) => names.map((name) => ({ object: aPod(name), message: '' }));
const update = async () => {};

it('sends no more deletes once it is stopped, and reports those that it sent', async () => {
  const pods = new Set(Array.from({ length: 100 }, (_, i) => `p${i}`));
  const stop = new AbortController();
  const remove = async ({ metadata }: any) => {
    pods.delete(metadata.name);
    if (pods.size === 80) stop.abort();
    return 'deleted' as const;
  };
  const { done } = await act(aSpec(), matchesOf([...pods]), { delete: remove, get: async () => null, update }, stop);
  expect([done.length, pods.size]).toEqual([20, 80]);
});

it('does not take a new object of the same name for a survivor', async () => {
  const get = async ({ metadata }: any) => aPod(metadata.name, metadata.name === 'replaced' ? { uid: 'new' } : {});
  const { survivors } = await act(aSpec(), matchesOf(['replaced', 'stays']), {
    delete: async () => 'deleted',
    get,
    update,
  });
  expect(survivors).toMatchObject([{ name: 'stays', finalizers: [] }]);
});
