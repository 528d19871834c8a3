// What miniquad's gl.js, a classic script, leaves in the global scope.
declare var importObject: WebAssembly.Imports;
declare var wasm_memory: WebAssembly.Memory;
declare var wasm_exports: GameExports;
declare var blocking_event_loop: boolean;
declare var into_sapp_keycode: (code: string) => number | undefined;

// Chromium alone has this.
interface Navigator {
  keyboard?: { getLayoutMap(): Promise<Map<string, string>> };
}

interface GameExports {
  memory: WebAssembly.Memory;
  main(): void;
  frame(): void;
  focus(focused: boolean): void;
}

// These mirror the types in src/platform/, which src/platform/web/messages.rs sends.

interface GameRequest {
  method: string;
  path: string;
  token: string | null;
  body: string | null;
}

interface Control {
  label: string;
  rect: [left: number, top: number, width: number, height: number];
  current: boolean;
  guarded: boolean;
  button?: { enabled: boolean; chosen: boolean | null };
  slider?: { value: number; max: number; text: string };
  field?: { text: string; limit: number; focused: boolean };
}

interface Bookmark {
  query: string;
  private: string;
  depth: number;
}

interface ScreenDescription extends Bookmark {
  status: string;
  is_in_room: boolean;
  tick: number;
  desyncs: number;
}

interface Voice {
  gain: number;
  pan: number;
  speed: number;
}

interface MusicLoop {
  sound: number;
  gain: number;
}

type PageEvent =
  | { activated: number }
  | { edited: string }
  | { key: string }
  | { slid: { index: number; value: number } }
  | "back"
  | { copied: boolean };

type Command =
  | { kind: "refuse_to_start"; value: string }
  | { kind: "connect"; value: string }
  | { kind: "disconnect" }
  | { kind: "fetch"; value: { id: number; request: GameRequest } }
  | { kind: "save_token"; value: string }
  | { kind: "copy"; value: string }
  | { kind: "share"; value: string }
  | { kind: "open_page"; value: string }
  | { kind: "save_file"; value: { name: string; bytes: number[] } }
  | { kind: "accept_files"; value: { limit: number } }
  | { kind: "pick_file" }
  | { kind: "describe"; value: ScreenDescription }
  | { kind: "show_controls"; value: Control[] }
  | { kind: "set_fullscreen"; value: boolean }
  | { kind: "set_resting"; value: boolean }
  | { kind: "want_sound"; value: boolean }
  | { kind: "play"; value: { sound: number; voice: Voice } }
  | { kind: "set_music"; value: MusicLoop | null };
