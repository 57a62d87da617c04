import { Agent } from 'node:http';
import { CONNECTIONS, callApi, job } from '../jobs/job.mjs';

const agent = () => new Agent({ keepAlive: true, maxSockets: CONNECTIONS });

const clients = {
  fetch: () => async (url, id) => (await fetch(`${url}?id=${id}`)).json(),
  async undici() {
    const { request } = await import('undici');
    return async (url, id) => (await request(`${url}?id=${id}`)).body.json();
  },
  async got() {
    const got = (await import('got')).default.extend({ agent: { http: agent() } });
    return (url, id) => got(url, { searchParams: { id } }).json();
  },
  async ky() {
    const ky = (await import('ky')).default;
    return (url, id) => ky(`${url}?id=${id}`).json();
  },
  async axios() {
    const axios = (await import('axios')).default.create({ httpAgent: agent() });
    return async (url, id) => (await axios.get(url, { params: { id } })).data;
  },
};

await callApi(await clients[job.client]());
