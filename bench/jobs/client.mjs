import { req } from '@spinneret/req';
import { callApi } from './job.mjs';

await callApi(async (url, id) => (await req.get(url).addParam('id', id).do()).json());
