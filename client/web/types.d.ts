// What miniquad's gl.js, a classic script, leaves in the global scope.
declare var importObject: WebAssembly.Imports;
declare var wasm_memory: WebAssembly.Memory;
declare var wasm_exports: GameExports;

interface GameExports {
  memory: WebAssembly.Memory;
  main(): void;
  frame(): void;
  focus(focused: boolean): void;
}

// These mirror src/platform/mod.rs and src/platform/web.rs.

interface GameRequest {
  method: string;
  path: string;
  token: string | null;
  body: string | null;
}

interface Control {
  label: string;
  rect: [left: number, top: number, width: number, height: number];
  button?: { enabled: boolean; chosen: boolean | null };
  field?: { text: string; limit: number; focused: boolean };
}

interface Outline {
  status: string;
  room: string | null;
  replay: string | null;
  controls: Control[];
  tick: number;
  desyncs: number;
}

type PageEvent = { activated: number } | { edited: string } | { key: string };

type Command =
  | { kind: "connect"; value: string }
  | { kind: "disconnect" }
  | { kind: "fetch"; value: { id: number; request: GameRequest } }
  | { kind: "save_token"; value: string }
  | { kind: "copy"; value: string }
  | { kind: "accept_files"; value: { limit: number } }
  | { kind: "pick_file" }
  | { kind: "describe"; value: Outline };
