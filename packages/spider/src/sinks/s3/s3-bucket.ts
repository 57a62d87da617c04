import { getErrorMessage } from '@spinneret/req';
import { importOptionalPeer } from '../../platform/optional-peer.js';

/** With the SDK's backoff, about a minute of retries. */
const MAX_ATTEMPTS = 10;

export interface Bucket {
  listKeys(prefix: string): Promise<string[]>;
  putObject(key: string, body: Buffer): Promise<void>;
  deleteObject(key: string): Promise<void>;
  close(): void;
}

/** Opens the bucket `name` with the SDK's usual credentials, region and endpoint. */
export async function openBucket(name: string, { shouldRetry }: { shouldRetry: boolean }): Promise<Bucket> {
  const sdk = await importOptionalPeer('@aws-sdk/client-s3', import('@aws-sdk/client-s3'));
  const { AWS_ENDPOINT_URL_S3, AWS_ENDPOINT_URL } = process.env;
  const client = new sdk.S3Client({
    // Servers other than AWS rarely have a host name for each bucket.
    forcePathStyle: Boolean(AWS_ENDPOINT_URL_S3 ?? AWS_ENDPOINT_URL),
    followRegionRedirects: true,
    maxAttempts: shouldRetry ? MAX_ATTEMPTS : undefined,
    requestHandler: { connectionTimeout: 10_000, socketTimeout: 60_000 },
  });
  const rethrowWithName = (cause: Error): never => {
    throw new Error(`${cause.name === 'Error' ? '' : `${cause.name}: `}${getErrorMessage(cause)}`, { cause });
  };
  const listKeys = async (Prefix: string) => {
    const pages = await Array.fromAsync(sdk.paginateListObjectsV2({ client }, { Bucket: name, Prefix }));
    return pages.flatMap(({ Contents = [] }) => Contents.flatMap(({ Key }) => Key ?? []));
  };
  return {
    listKeys: (prefix) => listKeys(prefix).catch(rethrowWithName),
    async putObject(Key, Body) {
      await client.send(new sdk.PutObjectCommand({ Bucket: name, Key, Body })).catch(rethrowWithName);
    },
    async deleteObject(Key) {
      await client.send(new sdk.DeleteObjectCommand({ Bucket: name, Key })).catch(rethrowWithName);
    },
    close: () => client.destroy(),
  };
}
