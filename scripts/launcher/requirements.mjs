// What the dev stack and the tests run. `commands` must be on PATH at version `atLeast` or later;
// otherwise the conda-forge package `spec`, or the Debian package `debian`, is installed.

export const NODE = { title: 'Node.js', commands: ['node'], atLeast: '24.15', spec: 'nodejs>=24.15,<25' };

export const STORES = [
  { title: 'PostgreSQL', commands: ['postgres', 'initdb'], atLeast: '16', spec: 'postgresql=18', neverAsRoot: true },
  { title: 'Redis', commands: ['redis-server'], atLeast: '7', spec: 'redis-server=8' },
];

export const GARDEN = [
  { title: 'etcd', commands: ['etcd'], atLeast: '3.4', spec: 'etcd=3' },
  { title: 'kube-apiserver', commands: ['kube-apiserver'], atLeast: '1.32', spec: 'kubernetes-server=1.34' },
];

/** What `--with` can add. */
export const EXTRAS = {
  awscli: { title: 'The AWS CLI', commands: ['aws'], atLeast: '2.13', spec: 'awscli=2' },
  // moto_server cannot print its version.
  moto: {
    title: 'moto',
    commands: ['python3'],
    versionArgs: ['-c', 'import moto.server; print(moto.__version__)'],
    atLeast: '5.1',
    spec: 'moto=5',
  },
  'docker-compose': { title: 'Docker Compose', commands: ['docker-compose'], atLeast: '2.20', spec: 'docker-compose' },
  helm: { title: 'Helm', commands: ['helm'], versionArgs: ['version'], atLeast: '3.12', spec: 'kubernetes-helm' },
  // conda-forge has none. `libraries` matches those that it needs and a small system lacks.
  pgbouncer: {
    title: 'PgBouncer',
    commands: ['pgbouncer'],
    atLeast: '1.18',
    debian: 'pgbouncer',
    libraries: /^lib(c-?ares|event)/,
    neverAsRoot: true,
  },
  // conda-forge's build has no promtool.
  prometheus: { title: 'Prometheus', commands: ['prometheus', 'promtool'], atLeast: '2.42', debian: 'prometheus' },
  tinyproxy: {
    title: 'Tinyproxy',
    commands: ['tinyproxy'],
    versionArgs: ['-v'],
    atLeast: '1.10',
    debian: 'tinyproxy-bin',
  },
};
