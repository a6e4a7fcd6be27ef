// The worker's webhook part alone. As a script, it takes the two URLs as arguments.
import { ServiceSettings } from '@app/config';
import { QueueModule } from '@app/queue';
import { StoreModule } from '@app/store';
import { NestFactory } from '@nestjs/core';
import { WebhooksModule } from '../../apps/worker/src/webhooks/webhooks.module.js';

export function startSender(databaseUrl: string, redisUrl: string, encryptionKeys: string[] = []) {
  const imports = [StoreModule.forRoot(databaseUrl), QueueModule.forRoot(redisUrl), WebhooksModule];
  return NestFactory.createApplicationContext(
    {
      module: class Root {},
      global: true,
      imports,
      providers: [{ provide: ServiceSettings, useValue: { encryptionKeys, consoleUrl: null } }],
      exports: [ServiceSettings],
    },
    { logger: false, abortOnError: false },
  );
}

if (process.argv[1] === import.meta.filename) await startSender(process.argv[2]!, process.argv[3]!);
