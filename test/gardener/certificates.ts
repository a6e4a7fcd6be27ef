import { loadCertificate } from '../../apps/devstack/src/garden/kube/certificate.js';
import { scratchDir } from '../support/index.js';

const selfSigned = async () => loadCertificate(await scratchDir(), 'garden.localhost');

export const [serverKeys, clientKeys, otherKeys] = await Promise.all([selfSigned(), selfSigned(), selfSigned()]);
