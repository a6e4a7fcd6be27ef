import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { openCache } from './cache.mjs';
import { unpackDebianPackage } from './debian.mjs';
import { withLock } from './lock.mjs';
import { EXTRAS, GARDEN, NODE, STORES } from './requirements.mjs';
import { exitOnSetupError, SetupError, step } from './run.mjs';

const INSTALLERS = ['micromamba', 'mamba', 'conda'];
const NOBODY = { uid: 65534, gid: 65534 };

/** Everything that a checkout needs. */
export async function putProgramsOnPath(extraNames) {
  for (const extra of extraNames.map(extraNamed)) await putOnPath([extra]);
  await putOnPath([NODE, ...STORES, ...GARDEN]);
}

/** What `shootkeeper dev` needs, which has its Node already. */
export function putServersOnPath(gardenOnly) {
  return exitOnSetupError(() => putOnPath(gardenOnly ? GARDEN : [...STORES, ...GARDEN]));
}

/** Leaves suitable programs on PATH alone, and puts the others in front of it, installing them the first time. */
export async function putOnPath(programs) {
  const missing = programs.filter((program) => !isSuitable(program));
  if (missing.length > 0) process.env.PATH = [join(await install(missing), 'bin'), process.env.PATH].join(delimiter);
}

function extraNamed(name) {
  if (Object.hasOwn(EXTRAS, name)) return EXTRAS[name];
  throw new SetupError(`--with knows ${Object.keys(EXTRAS).join(', ')}, but not ${name}.`);
}

function isSuitable({ commands, atLeast, versionArgs = ['--version'], neverAsRoot }) {
  const user = neverAsRoot && process.getuid() === 0 ? NOBODY : {};
  return commands.every((command) => {
    const { stdout } = spawnSync(command, versionArgs, { ...user, cwd: '/', encoding: 'utf8' });
    const version = stdout?.match(/\d+(\.\d+)+/)?.[0];
    return version !== undefined && version.localeCompare(atLeast, 'en', { numeric: true }) >= 0;
  });
}

async function install(programs) {
  // Whatever the user's umask is, PostgreSQL's user must be able to read these.
  const umask = process.umask(0o022);
  try {
    const cache = openCache();
    const specs = programs.map(({ spec, debian }) => spec ?? `debian:${debian}`);
    const prefix = join(cache, `programs-${createHash('sha256').update(specs.join()).digest('hex').slice(0, 12)}`);
    // A conda prefix cannot be built elsewhere and moved, so a mark tells a whole one from an interrupted one.
    const mark = join(prefix, '.complete');
    if (existsSync(mark)) return prefix;
    await withLock(cache, async () => {
      if (existsSync(mark)) return;
      rmSync(prefix, { recursive: true, force: true });
      if (programs[0].debian) await unpackDebianPackage(programs[0], prefix);
      else await createPrefix(programs, prefix, cache);
      writeFileSync(mark, specs.join('\n'));
    });
    return prefix;
  } finally {
    process.umask(umask);
  }
}

async function createPrefix(programs, prefix, cache) {
  const byHand = programs.map(
    ({ title, atLeast, commands }) => `  ${title} ${atLeast} or later (${commands.join(', ')})`,
  );
  const installer = findInstaller();
  if (!installer) {
    throw new SetupError(
      [
        'These are not on PATH, or are too old:',
        ...byHand,
        'Install them, or install micromamba (or mamba, or conda) and they will be fetched from conda-forge:',
        '  https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html',
      ].join('\n'),
    );
  }
  await step(
    `Installing ${programs.map(({ title }) => title).join(', ')} from conda-forge into ${cache}`,
    installer,
    ['create', '--yes', '--prefix', prefix, '--override-channels', '-c', 'conda-forge', ...programs.map((p) => p.spec)],
    {
      env: { CONDA_PKGS_DIRS: join(cache, 'downloads'), ...process.env },
      advice: ['Try again, or put these on PATH yourself:', ...byHand].join('\n'),
    },
  );
}

/** Once set up for a shell, these are often functions, and only the variables say where the programs are. */
function findInstaller() {
  const candidates = [...INSTALLERS, process.env.MAMBA_EXE, process.env.CONDA_EXE].filter(Boolean);
  return candidates.find((command) => spawnSync(command, ['--version']).status === 0);
}
