import { loadGardenSettings } from '@app/config';
import { allShoots, type Garden } from '@app/gardener';
import { type Database, InstallationRepository } from '@app/store';
import { Refusal } from '../errors.js';
import { confirm, type Consent } from '../terminal/confirm.js';
import { countOf, print, someOf, tell } from '../terminal/text.js';
import { liveClusters, withDatabase, withGarden } from './connections.js';

export function acceptGarden(namespace: string, consent: Consent): Promise<void> {
  return withGarden(loadGardenSettings(process.env), (garden) =>
    withDatabase(async (db) => {
      const installation = new InstallationRepository(db);
      const known = await installation.uidOf(namespace);
      if (!known) {
        throw new Refusal(`This installation has never worked in ${namespace}. Check the name and DATABASE_URL.`);
      }
      const { uid } = await garden.getNamespace(namespace);
      if (uid === known) {
        print(`${namespace} is the namespace that this installation knows (uid ${uid}). There is nothing to accept.`);
        if ((await installation.replacedNamespaces()).includes(namespace)) {
          tell('A running process has seen another garden. Check that its KUBECONFIG is the same as this one.');
        }
        return;
      }

      tell(`${namespace} had the uid ${known}. In this garden it has ${uid}.`);
      tell(await consequences(garden, db, namespace));
      await confirm('Accept this garden?', consent, namespace);
      await installation.accept(namespace, uid);
      print(`Accepted ${namespace} with the uid ${uid}. Running processes go on by themselves.`);
    }),
  );
}

async function consequences(garden: Garden, db: Database, namespace: string): Promise<string> {
  const present = new Set<string>();
  for await (const { metadata } of allShoots(garden, namespace)) present.add(metadata.uid);

  const lost: string[] = [];
  let kept = 0;
  for await (const { name, shoot } of liveClusters(db, namespace)) {
    if (shoot && !present.has(shoot.metadata.uid)) lost.push(name);
    else kept += 1;
  }
  if (lost.length === 0) return `No cluster's Shoot is missing here, so ${countOf(kept, 'cluster')} will carry on.`;
  return (
    `This garden lacks the Shoots of ${countOf(lost.length, 'cluster')}, which will be recorded as deleted for good: ` +
    `${someOf(lost)}.\nA Shoot with the same name and another uid counts as missing, and can be adopted afterwards. ` +
    `${countOf(kept, 'cluster')} will carry on.`
  );
}
