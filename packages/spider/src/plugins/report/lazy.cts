// `require` loads synchronously on first use, and bundlers follow it.
export const loadReportFile = (): typeof import('./report-file.js') => require('./report-file.js');
export const loadDashboardServer = (): typeof import('./dashboard-server.js') => require('./dashboard-server.js');
