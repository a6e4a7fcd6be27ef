export { ProcessMetrics } from './process-metrics.js';
export { ProcessMetricsModule } from './process-metrics.module.js';
