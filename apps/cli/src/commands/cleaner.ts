import { Option } from 'commander';
import type { CliCommand } from '../terminal/command.js';

const EXAMPLE = 'kubectl get pods -A -o yaml | shootkeeper cleaner test cleaner.yaml -';

export function registerCleanerCommands(program: CliCommand): void {
  program
    .command('cleaner')
    .description('work with Cleaner manifests')
    .examples(EXAMPLE)
    .command('test')
    .description('show what a Cleaner matches among the objects in some files; needs no cluster')
    .argument('<cleaner>', 'a YAML or JSON file with one Cleaner')
    .argument('<objects...>', 'YAML or JSON files with Kubernetes objects or Lists; - is standard input')
    .addOption(
      new Option('-o, --output <format>', 'how to print the matches').choices(['table', 'json']).default('table'),
    )
    .examples(EXAMPLE)
    .action(async (cleanerFile: string, objectFiles: string[], { output }: { output: 'table' | 'json' }) => {
      const { testCleaner } = await import('../cleaner/test-cleaner.js');
      await testCleaner(cleanerFile, objectFiles, output);
    });
}
