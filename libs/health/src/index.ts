export { anotherGardenFault, gardenFault, isOfOneNamespace } from './garden-faults.js';
export { GardenProbe } from './garden-probe.js';
export { HealthModule } from './health.module.js';
export { overdueFaults } from './overdue.js';
export { Probe } from './probe.js';
export { type ReadinessCheck, ReadinessChecks, type Report } from './readiness-checks.js';
