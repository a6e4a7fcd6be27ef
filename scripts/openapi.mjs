// Writes openapi.json and the client's types from the api's source. With --check, it only tells whether they are current.
import { readFile, writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import openapiTS, { astToString } from 'openapi-typescript';
import { format, resolveConfig } from 'prettier';
import { describeApi } from '../apps/api/src/describe-api.ts';

const document = JSON.stringify(await describeApi(), null, 2);
// A field with a default may be left out of a request.
const types = astToString(await openapiTS(JSON.parse(document), { defaultNonNullable: false }));

const files = {
  'openapi.json': document,
  'libs/client/src/schema.ts': `// Written by \`npm run openapi\`. Do not edit.\n\n${types}`,
};

for (const [name, text] of Object.entries(files)) {
  const filepath = fileURLToPath(new URL(`../${name}`, import.meta.url));
  const wanted = await format(text, { ...(await resolveConfig(filepath)), filepath });
  if (!process.argv.includes('--check')) {
    await writeFile(filepath, wanted);
  } else if ((await readFile(filepath, 'utf8').catch(() => '')) !== wanted) {
    console.error(`${name} is out of date. Run \`npm run openapi\` and commit the result.`);
    process.exitCode = 1;
  }
}
