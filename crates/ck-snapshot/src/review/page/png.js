// Exact pixel values. A browser's own decoder would premultiply alpha, apply colour profiles and
// drop the low bits of 16-bit channels. Every embedded PNG is valid RGBA without interlacing.

/**
 * @typedef {object} Picture
 * @property {number} width
 * @property {number} height
 * @property {number} bits  In each channel: 8 or 16.
 * @property {Uint8Array} bytes  RGBA, with 16-bit channels big-endian.
 * @property {ImageBitmap} bitmap  The same pixels, for drawing.
 */

/**
 * @param {Uint8Array<ArrayBuffer>} file
 * @returns {Promise<Picture>}
 */
export async function decodePng(file) {
  const fields = new DataView(file.buffer);
  const [width, height, bits] = [fields.getUint32(16), fields.getUint32(20), file[24]];
  const chunks = [];
  for (let at = 8; at + 8 <= file.length; at += fields.getUint32(at) + 12) {
    const type = String.fromCharCode(...file.subarray(at + 4, at + 8));
    if (type === "IDAT") chunks.push(file.subarray(at + 8, at + 8 + fields.getUint32(at)));
    else if (chunks.length > 0) break;
  }
  const stream = new Blob(chunks).stream().pipeThrough(new DecompressionStream("deflate"));
  const filtered = new Uint8Array(await new Response(stream).arrayBuffer());
  const bytes = unfilter(filtered, width, height, bits / 2);

  const shown = new Uint8ClampedArray(width * height * 4);
  if (bits === 8) shown.set(bytes);
  else for (let i = 0; i < shown.length; i++) shown[i] = bytes[2 * i];
  const bitmap = await createImageBitmap(new ImageData(shown, width, height));
  return { width, height, bits, bytes, bitmap };
}

/**
 * Undoes each row's filter. Sums wrap, as the format requires, when they are stored as bytes.
 * @param {Uint8Array} filtered
 * @param {number} width
 * @param {number} height
 * @param {number} step  The bytes in a pixel.
 * @returns {Uint8Array}
 */
function unfilter(filtered, width, height, step) {
  const length = width * step;
  const bytes = new Uint8Array(length * height);
  let above = new Uint8Array(length);
  for (let y = 0; y < height; y++) {
    const start = y * (length + 1);
    const filter = filtered[start];
    const row = bytes.subarray(y * length, (y + 1) * length);
    row.set(filtered.subarray(start + 1, start + 1 + length));
    for (let i = 0; i < length; i++) {
      const left = i < step ? 0 : row[i - step];
      if (filter === 1) row[i] += left;
      else if (filter === 2) row[i] += above[i];
      else if (filter === 3) row[i] += (left + above[i]) >> 1;
      else if (filter === 4) row[i] += paeth(left, above[i], i < step ? 0 : above[i - step]);
    }
    above = row;
  }
  return bytes;
}

/**
 * The neighbour nearest to `left + up - corner`.
 * @param {number} left
 * @param {number} up
 * @param {number} corner
 * @returns {number}
 */
function paeth(left, up, corner) {
  const fromLeft = Math.abs(up - corner);
  const fromUp = Math.abs(left - corner);
  const fromCorner = Math.abs(left + up - 2 * corner);
  if (fromLeft <= fromUp && fromLeft <= fromCorner) return left;
  return fromUp <= fromCorner ? up : corner;
}

/**
 * One pixel's channels on a scale of `bits`, which is no less than the picture's own.
 * @param {Picture | null} picture
 * @param {number} x
 * @param {number} y
 * @param {number} bits
 * @returns {number[] | null}  Null outside the picture.
 */
export function pixelAt(picture, x, y, bits) {
  if (!picture || x < 0 || y < 0 || x >= picture.width || y >= picture.height) return null;
  const first = (y * picture.width + x) * 4;
  const { bytes } = picture;
  return [first, first + 1, first + 2, first + 3].map((i) =>
    picture.bits === 16 ? bytes[2 * i] * 256 + bytes[2 * i + 1] : bytes[i] * (bits === 16 ? 257 : 1),
  );
}
