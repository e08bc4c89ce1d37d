// A folder whose files are kept as blobs, which the browser may move to disk. A backup would not fit in memory.
const BLOCK = 2 ** 19;
const BLOCKS_IN_MEMORY = 8;

class BlobFile {
  // By block number, the least recently used first.
  #open = new Map();
  #blobs = [];

  constructor(blob = new Blob()) {
    this.size = blob.size;
    for (let at = 0; at < blob.size; at += BLOCK) this.#blobs.push(blob.slice(at, at + BLOCK));
  }

  #block(number) {
    let block = this.#open.get(number);
    if (!block) {
      block = { bytes: new Uint8Array(BLOCK), isChanged: false };
      if (this.#blobs[number])
        block.bytes.set(new Uint8Array(new FileReaderSync().readAsArrayBuffer(this.#blobs[number])));
    }
    this.#open.delete(number);
    this.#open.set(number, block);
    if (this.#open.size > BLOCKS_IN_MEMORY) {
      const [[oldest, { bytes, isChanged }]] = this.#open;
      if (isChanged) this.#blobs[oldest] = new Blob([bytes]);
      this.#open.delete(oldest);
    }
    return block;
  }

  // Copies between the file and `bytes`, and returns how many were copied.
  copy(bytes, position, isWrite) {
    const count = isWrite ? bytes.length : Math.max(0, Math.min(bytes.length, this.size - position));
    for (let done = 0; done < count; ) {
      const [block, start] = [this.#block(Math.floor((position + done) / BLOCK)), (position + done) % BLOCK];
      const length = Math.min(BLOCK - start, count - done);
      if (isWrite) block.bytes.set(bytes.subarray(done, done + length), start);
      else bytes.set(block.bytes.subarray(start, start + length), done);
      block.isChanged ||= isWrite;
      done += length;
    }
    if (isWrite) this.size = Math.max(this.size, position + count);
    return count;
  }
}

// Gives a node of Emscripten's file system in memory the operations that keep it, or what is made in it, as blobs.
function keepAsBlobs(FS, node) {
  const { node_ops: plain, stream_ops: plainStream } = node;
  if (FS.isDir(node.mode)) {
    node.node_ops = { ...plain, mknod: (...values) => keepAsBlobs(FS, plain.mknod(...values)) };
    return node;
  }
  const copy = (isWrite) => (_, buffer, offset, length, position) =>
    node.file.copy(new Uint8Array(buffer.buffer, buffer.byteOffset + offset, length), position, isWrite);
  node.file = new BlobFile();
  node.node_ops = {
    getattr: () => ({ ...plain.getattr(node), size: node.file.size }),
    setattr: (_, { size, ...others }) => {
      node.file.size = size ?? node.file.size;
      plain.setattr(node, others);
    },
  };
  node.stream_ops = {
    read: copy(false),
    write: copy(true),
    llseek: (stream, offset, whence) =>
      plainStream.llseek(stream, whence === 2 ? node.file.size + offset : offset, whence % 2),
  };
  return node;
}

export function makeScratchFolder(FS, path) {
  FS.mkdirTree(path);
  keepAsBlobs(FS, FS.lookupPath(path).node);
}

// `path` is in a scratch folder.
export function addBlob(FS, path, blob) {
  FS.writeFile(path, "");
  FS.lookupPath(path).node.file = new BlobFile(blob);
}
