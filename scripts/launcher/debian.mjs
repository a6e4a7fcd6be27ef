import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SetupError, step } from './run.mjs';

/** Unpacks a Debian package's programs into `prefix`/bin. It needs no root, and changes nothing of the system's. */
export async function unpackDebianPackage({ title, atLeast, commands, debian, libraries }, prefix) {
  const advice = `Put ${title} ${atLeast} or later (${commands.join(', ')}) on PATH.`;
  if (spawnSync('apt-get', ['--version']).status !== 0) throw new SetupError(advice);

  const work = join(prefix, 'apt');
  mkdirSync(join(work, 'lists', 'partial'), { recursive: true });
  const own = ['-o', `Dir::State::Lists=${join(work, 'lists')}`, '-o', `Dir::Cache=${work}`];
  const options = { cwd: work, advice };
  await step('Reading the list of Debian packages', 'apt-get', [...own, 'update'], options);
  const packages = [debian, ...(libraries ? dependenciesOf(debian, own).filter((name) => libraries.test(name)) : [])];
  await step(`Downloading ${title}`, 'apt-get', [...own, 'download', ...packages], options);
  for (const file of readdirSync(work).filter((name) => name.endsWith('.deb'))) {
    await step(`Unpacking ${file} into ${prefix}`, 'dpkg-deb', ['--extract', file, join(prefix, 'files')], options);
  }
  rmSync(work, { recursive: true });

  mkdirSync(join(prefix, 'bin'));
  for (const command of commands) writeFileSync(join(prefix, 'bin', command), starterOf(command), { mode: 0o755 });
}

/** The names of libraries differ from one Debian release to the next. */
function dependenciesOf(name, aptOptions) {
  const { stdout } = spawnSync('apt-cache', [...aptOptions, 'depends', name], {
    encoding: 'utf8',
    env: { ...process.env, LC_ALL: 'C' },
  });
  return [...stdout.matchAll(/Depends: (\S+)/g)].map((match) => match[1]);
}

/** A script that runs the unpacked program with the unpacked libraries. */
function starterOf(command) {
  return `#!/bin/sh
usr="$(dirname "$0")/../files/usr"
export LD_LIBRARY_PATH="$usr/lib/$(uname -m)-linux-gnu"
[ -x "$usr/sbin/${command}" ] && exec "$usr/sbin/${command}" "$@"
exec "$usr/bin/${command}" "$@"
`;
}
