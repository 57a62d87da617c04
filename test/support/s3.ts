import {
  CreateBucketCommand,
  GetObjectCommand,
  ListObjectsV2Command,
  PutObjectCommand,
  S3Client,
} from '@aws-sdk/client-s3';
import { vi } from 'vitest';
import { Application } from './application.js';
import { needs } from './needs.js';
import { freePort } from './redis.js';

export const hasSeaweedFs = () => Boolean(needs('weed', 'S3 tests'));

/** SeaweedFS on loopback with the bucket `crawl`. It sets the SDK's environment variables; the caller must `close` it. */
export async function startS3() {
  const application = new Application('s3');
  const portFlags = [];
  for (const service of ['master', 'volume', 'filer', 's3']) {
    portFlags.push(`-${service}.port=${await freePort()}`, `-${service}.port.grpc=${await freePort()}`);
  }
  const port = Number(portFlags.at(-2).split('=')[1]);
  const credentials = { accessKey: 'dummy-access-key', secretKey: 'dummy-secret-key' };
  const environment = {
    AWS_ENDPOINT_URL: `http://127.0.0.1:${port}`,
    AWS_ENDPOINT_URL_S3: `http://127.0.0.1:${port}`,
    AWS_REGION: 'us-east-1',
    AWS_ACCESS_KEY_ID: credentials.accessKey,
    AWS_SECRET_ACCESS_KEY: credentials.secretKey,
    AWS_EC2_METADATA_DISABLED: 'true',
  };
  Object.assign(process.env, environment);
  const client = new S3Client({ forcePathStyle: true });
  await application.initialize(async () => {
    const identities = [{ name: 'test', credentials: [credentials], actions: ['Admin', 'Read', 'Write', 'List'] }];
    application.writeFiles({ 's3.json': JSON.stringify({ identities }) });
    const flags = [
      '-dir=.',
      '-ip=127.0.0.1',
      '-master.telemetry=false',
      '-master.electionTimeout=500ms',
      '-volume.max=100',
    ];
    const s3Flags = ['-master.volumeSizeLimitMB=16', '-s3', '-s3.config=s3.json', '-s3.port.iceberg=0'];
    await application.startServer('weed', ['server', ...flags, ...s3Flags, ...portFlags], port);
    const wait = { timeout: 60_000, interval: 200 };
    await vi.waitFor(() => client.send(new CreateBucketCommand({ Bucket: 'crawl' })), wait);
    await vi.waitFor(() => client.send(new PutObjectCommand({ Bucket: 'crawl', Key: 'ready', Body: 'yes' })), wait);
  });
  return {
    /** Returns the `[key, bytes]` of each object under `Prefix`. */
    async readObjects(Prefix) {
      const { Contents = [] } = await client.send(new ListObjectsV2Command({ Bucket: 'crawl', Prefix }));
      const readObject = async ({ Key }) => {
        const { Body } = await client.send(new GetObjectCommand({ Bucket: 'crawl', Key }));
        return [Key, Buffer.from(await Body.transformToByteArray())];
      };
      return Promise.all(Contents.map(readObject));
    },
    async close() {
      client.destroy();
      await application.close();
    },
  };
}
