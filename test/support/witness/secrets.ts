import type { Evidence } from './evidence.js';

/** For the secrets that a run makes on the way, which the witness is not told. */
const SECRET_SHAPES = {
  'a private key': /PRIVATE KEY-----/,
  "a kubeconfig's key": /client-key-data\W+[\w+/]{20}/,
  // The Base64 of a kubeconfig's first line, which is how Gardener hands one out.
  'an encoded kubeconfig': /YXBpVmVyc2lvbjogdjEK/,
  'a webhook secret': /whsec_[\w+/]{16}/,
  'a bearer token': /Bearer [\w.~+/-]{20}/,
};

/** Says where and which, but never repeats the secret. */
export function leakedSecrets({ logs, clusters, secrets }: Evidence): string[] {
  const places = [
    ...Object.entries(logs).map(([name, text]) => [`the log of ${name}`, text] as const),
    ...clusters.map((cluster) => [`the record of cluster ${cluster.id}`, JSON.stringify(cluster)] as const),
  ];
  return places.flatMap(([place, text]) => {
    if (text === '') return `${place} is empty, so it proves nothing`;
    return [
      ...Object.entries(secrets).filter(([, value]) => text.includes(value)),
      ...Object.entries(SECRET_SHAPES).filter(([, shape]) => shape.test(text)),
    ].map(([name]) => `${place} holds ${name}`);
  });
}
