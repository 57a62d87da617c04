import { getErrorCode } from '@spinneret/req';

/** Awaits `loading`, the import of the optional peer `name`. If it is not installed, throws `createError`'s result. */
export function importOptionalPeer<Module>(
  name: string,
  loading: Promise<Module>,
  createError = (installCommand: string, options: ErrorOptions) =>
    new Error(`it needs the package ${name}: ${installCommand}`, options),
): Promise<Module> {
  return loading.catch((cause) => {
    if (getErrorCode(cause) !== 'ERR_MODULE_NOT_FOUND') throw cause;
    throw createError(`npm install ${name}`, { cause });
  });
}
