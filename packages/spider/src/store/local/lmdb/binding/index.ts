// scripts/build-assets.mjs replaces the compiled form of this file with a bundle of lmdb, and explains why.
export { open } from 'lmdb';
