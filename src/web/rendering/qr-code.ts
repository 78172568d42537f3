import { encode } from 'uqr';

/** The view model of `views/rendering/qr-code.ejs`. */
export interface QrCodeView {
  /** The image's accessible name. */
  label: string;
  /** The width and height in modules, including the blank border. */
  size: number;
  /** The dark modules, as an SVG path. */
  path: string;
}

/** Builds the QR code of `url`, with the four-module blank border (quiet zone) that scanners need. */
export function buildQrCodeView(url: string, label: string): QrCodeView {
  const { size, data } = encode(url, { ecc: 'M', border: 4 });
  const rowPaths = data.map((row, y) =>
    row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : '')).join(''),
  );
  return { label, size, path: rowPaths.join('') };
}
