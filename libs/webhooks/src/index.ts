export { Keyring, UnknownKeyError } from './keyring.js';
export type { SendResult } from './post.js';
export { sampleFor } from './sample.js';
export { WebhookSender } from './sender.js';
export { settingsOf } from './view.js';
