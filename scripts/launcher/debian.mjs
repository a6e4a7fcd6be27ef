import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { SetupError, step } from './run.mjs';

/** Unpacks a Debian package's programs into `prefix`/bin. It needs no root, and changes nothing of the system's. */
export async function unpackDebianPackage({ title, atLeast, commands, debian }, prefix) {
  const advice = `Put ${title} ${atLeast} or later (${commands.join(', ')}) on PATH.`;
  if (spawnSync('apt-get', ['--version']).status !== 0) throw new SetupError(advice);

  const work = join(prefix, 'apt');
  mkdirSync(join(work, 'lists', 'partial'), { recursive: true });
  const own = ['-o', `Dir::State::Lists=${join(work, 'lists')}`, '-o', `Dir::Cache=${work}`];
  const options = { cwd: work, advice };
  await step('Reading the list of Debian packages', 'apt-get', [...own, 'update'], options);
  await step(`Downloading ${title}`, 'apt-get', [...own, 'download', debian], options);
  const file = readdirSync(work).find((name) => name.endsWith('.deb'));
  await step(`Unpacking it into ${prefix}`, 'dpkg-deb', ['--extract', file, 'files'], options);
  renameSync(join(work, 'files', 'usr', 'bin'), join(prefix, 'bin'));
  rmSync(work, { recursive: true });
}
