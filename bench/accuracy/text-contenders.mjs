// The main-content extractors. Each loads a function from an example and its bytes to the text of the main content.
import { createResponse, getPageUrl } from './datasets.mjs';

async function loadSpinneret() {
  const { extractArticle } = await import('@spinneret/spider');
  return (example, body) => extractArticle(createResponse(example, body)).text;
}

const createPeer = (name, exportName) => ({
  name,
  peer: true,
  async load() {
    const { [exportName]: extractText } = await import('../peers/main-content.mjs');
    return (example, body) => {
      try {
        return extractText(new TextDecoder(example.encoding).decode(body), getPageUrl(example));
      } catch (error) {
        console.error(`${name} threw on page ${example.id}, which counts as empty text: ${error.message}`);
        return '';
      }
    };
  },
});

export const TEXT_CONTENDERS = [
  { name: 'spinneret', load: loadSpinneret },
  createPeer('readability', 'extractWithReadability'),
  createPeer('defuddle', 'extractWithDefuddle'),
];
