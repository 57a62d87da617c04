// Keeps the demo site up on port 8080, to try the command or your own scripts against it.
import { startDemoSite } from './server.ts';

console.log(`The demo site is at ${await startDemoSite(Number(process.env.PORT ?? 8080))}. Ctrl-C stops it.`);
setInterval(() => {}, 60_000);
