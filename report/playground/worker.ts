// Runs each command in a new instance of the program, with a folder in memory.
import { ConsoleStdout, Directory, File, OpenFile, PreopenDirectory, WASI } from "@bjorn3/browser_wasi_shim";
import type { Exit, Files, Reply, Request } from "./protocol";

const MAX_OUTPUT_BYTES = 16e6;
const UNFINISHED = 3;

class Stream {
  text = "";
  private readonly decoder = new TextDecoder();
  readonly descriptor = new ConsoleStdout((bytes) => {
    this.text += this.decoder.decode(bytes, { stream: true });
    if (this.text.length > MAX_OUTPUT_BYTES)
      throw new Error("that is too many rows for a page; ask for fewer or lower rates");
  });
}

declare const FileReaderSync: new () => { readAsArrayBuffer: (blob: Blob) => ArrayBuffer };

function folderOf(files: Files): PreopenDirectory {
  const top = new PreopenDirectory(".", new Map());
  for (const [path, content] of Object.entries(files)) {
    const parts = path.split("/");
    let folder = top.dir;
    for (const name of parts.slice(0, -1)) {
      if (!folder.contents.has(name))
        folder.contents.set(name, Object.assign(new Directory(new Map()), { parent: folder }));
      folder = folder.contents.get(name) as Directory;
    }
    folder.contents.set(
      parts.at(-1) ?? "",
      new File(
        typeof content === "string"
          ? new TextEncoder().encode(content)
          : new FileReaderSync().readAsArrayBuffer(content),
      ),
    );
  }
  return top;
}

function run({ module, command }: Request): Exit {
  const given = command.files ?? {};
  const folder = folderOf(given);
  const [out, err] = [new Stream(), new Stream()];
  const wasi = new WASI(
    ["jumpbench", ...command.args],
    [],
    [new OpenFile(new File([])), out.descriptor, err.descriptor, folder],
    { debug: false },
  );
  const instance = new WebAssembly.Instance(module, {
    wasi_snapshot_preview1: { ...wasi.wasiImport, args_sizes_get: sizeArguments },
  });
  const memory = instance.exports.memory as WebAssembly.Memory;

  // The shim counts characters where the program needs room for bytes.
  function sizeArguments(count: number, size: number): number {
    const view = new DataView(memory.buffer);
    view.setUint32(count, wasi.args.length, true);
    view.setUint32(size, new TextEncoder().encode(wasi.args.join(" ")).length + 1, true);
    return 0;
  }

  try {
    const status = wasi.start(instance as Parameters<WASI["start"]>[0]);
    const files: Record<string, string> = {};
    for (const [name, file] of folder.dir.contents)
      if (file instanceof File && !(name in given)) files[name] = new TextDecoder().decode(file.data);
    return { status, out: out.text, err: err.text, files };
  } catch (error) {
    return { status: UNFINISHED, out: "", err: error instanceof Error ? error.message : "it stopped", files: {} };
  }
}

self.onmessage = ({ data }: MessageEvent<Request>) => {
  self.postMessage({ id: data.id, exit: run(data) } satisfies Reply);
};
