/** Serves the files in `public/` at content-hashed URLs with immutable cache headers. */

import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { extname } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress, gzip } from 'node:zlib';
import type { Request, RequestHandler, Response } from 'express';

const PUBLIC_DIRECTORY = new URL('../../../public/', import.meta.url);

const COMPRESSORS = { br: promisify(brotliCompress), gzip: promisify(gzip) };

/** The security headers that apply only to documents. On a page's script or stylesheet they only add to its weight. */
const DOCUMENT_HEADERS = ['Content-Security-Policy', 'X-Frame-Options', 'X-DNS-Prefetch-Control'];

type ContentEncoding = keyof typeof COMPRESSORS;

/** A file from `public/`, held in memory. */
interface Asset {
  hash: string;
  content: Buffer;
  /** The compressed content by encoding. Each is computed on first request, off the main thread. */
  compressed: Partial<Record<ContentEncoding, Promise<Buffer>>>;
}

const hashContent = (content: Buffer | string) =>
  createHash('sha256').update(content).digest('hex').slice(0, 10);

const assetsByName = new Map<string, Asset>(
  readdirSync(PUBLIC_DIRECTORY).map((name) => {
    const content = readFileSync(new URL(name, PUBLIC_DIRECTORY));
    return [name, { hash: hashContent(content), content, compressed: {} }];
  }),
);

/** A hash of all assets. The client script detects a server upgrade when a fetched page has a different hash. */
export const RELEASE_HASH = hashContent([...assetsByName.values()].map(({ hash }) => hash).join());

/** Returns the asset for `public/<name>`. Throws if the file does not exist. */
function getAsset(name: string): Asset {
  const asset = assetsByName.get(name);
  if (!asset) throw new Error(`public/${name} is missing. Run "npm run build".`);
  return asset;
}

/** Returns the content-hashed URL of `public/<name>`. */
export const getAssetUrl = (name: string): string => `/assets/${getAsset(name).hash}/${name}`;

/** Serves `/assets/:hash/:name`. */
export const serveAsset: RequestHandler<{ hash: string; name: string }> = async (request, response, next) => {
  const { hash, name } = request.params;
  if (!assetsByName.has(name)) return next();
  // A page rendered by another release requests a different hash. Send the current file, but forbid caching it.
  const cacheControl = hash === getAsset(name).hash ? 'public, max-age=31536000, immutable' : 'no-store';
  if (/\.(js|css)$/.test(name)) for (const header of DOCUMENT_HEADERS) response.removeHeader(header);
  await sendAsset(request, response, name, cacheControl);
};

/** Sends `public/<name>` with the `cacheControl` header value, compressed if the client accepts Brotli or gzip. */
export async function sendAsset(
  request: Request,
  response: Response,
  name: string,
  cacheControl: string,
): Promise<void> {
  const asset = getAsset(name);
  response.type(extname(name)).set('Cache-Control', cacheControl).vary('Accept-Encoding');
  const encoding = (['br', 'gzip'] as const).find((candidate) => request.acceptsEncodings(candidate));
  if (!encoding) return void response.send(asset.content);

  asset.compressed[encoding] ??= COMPRESSORS[encoding](asset.content);
  response.set('Content-Encoding', encoding).send(await asset.compressed[encoding]);
}
