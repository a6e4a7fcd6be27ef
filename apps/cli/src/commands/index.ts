import type { Command } from 'commander';
import { registerCleanerCommands } from './cleaner.js';
import { registerInstallationCommands } from './installation.js';
import { registerProcessCommands } from './processes.js';

/** Every run loads each group's file, so a group imports anything heavy inside its actions. */
export const commandGroups: ((program: Command) => void)[] = [
  // In the order of the help text.
  registerProcessCommands,
  registerInstallationCommands,
  registerCleanerCommands,
];
