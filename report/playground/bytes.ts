// Bytes to text and back.

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const characters = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes;
}

/** In the alphabet that an address can hold. */
export function toBase64(bytes: Uint8Array): string {
  const characters = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(characters).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Fails once the result passes `limit`, as a few bytes can unpack to very many. */
export async function transform(
  bytes: Uint8Array<ArrayBuffer>,
  through: CompressionStream | DecompressionStream,
  limit = Infinity,
): Promise<ArrayBuffer> {
  let total = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next) {
      if ((total += chunk.length) > limit) throw new Error("too long");
      next.enqueue(chunk);
    },
  });
  return new Response(new Blob([bytes]).stream().pipeThrough(through).pipeThrough(counter)).arrayBuffer();
}

/** By its byte order mark, or else as UTF-8. A patch needs the mark, so that is kept. */
export async function readText(file: Blob): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const marks: Record<string, string> = { "255,254": "utf-16le", "254,255": "utf-16be" };
  return new TextDecoder(marks[bytes.subarray(0, 2).join()] ?? "utf-8", { ignoreBOM: true }).decode(bytes);
}
