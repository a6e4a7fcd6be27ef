import { cleanerManifestSchema } from '@app/cleaner';
import { RepeatedName } from '@app/contract';
import { z } from 'zod';

const IGNORED = 'Ignored. It lets the answer to a GET be sent back.';

export const CleanerInput = cleanerManifestSchema
  .extend({
    name: RepeatedName,
    builtIn: z.boolean().optional().describe(IGNORED),
    warnings: z.array(z.string()).optional().describe(IGNORED),
  })
  .meta({ id: 'CleanerInput', description: "k8s-cleaner's manifest. It is stored under the name in the path." });
export type CleanerInput = z.output<typeof CleanerInput>;
