// Runs this crate's WebAssembly build, which can print only through its host.
import { readFileSync, writeSync } from "node:fs";

const print = (stream, start, length) =>
  writeSync(stream, new Uint8Array(instance.exports.memory.buffer, start, length));
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), { host: { print } });
process.exitCode = instance.exports.main(0, 0);
