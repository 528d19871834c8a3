// Stands in for the game's wasm, so that a test can ask the page for anything that a screen could.

/**
 * @typedef {object} ScriptedGame The page's `game` variable.
 * @property {any[]} messages All that the page has told the game.
 * @property {(kind: string, value?: unknown) => void} ask Sends the page a command.
 * @property {(changes: object) => void} describe Changes parts of the screen's description.
 * @property {object} [onBack] How the description changes at a press of Back.
 */

/** Runs in the page before its own scripts. The game starts at depth 0, with the query that it was opened with. */
export function scriptGame() {
  /** @type {(_: unknown, imports: any) => Promise<object>} */
  async function instantiate(_, { seedcade: page }) {
    const memory = new WebAssembly.Memory({ initial: 1 });
    const description = { status: "Scripted.", query: "", private: "", depth: 0, is_in_room: false, controls: [] };
    /** @type {ScriptedGame} */
    const game = {
      messages: [],
      ask: (kind, value) => page.run_command(0, new TextEncoder().encodeInto(JSON.stringify({ kind, value }), new Uint8Array(memory.buffer)).written),
      describe(changes) {
        game.ask("describe", Object.assign(description, changes));
        game.ask("show_controls", description.controls);
      },
    };
    function frame() {
      for (let length; (length = page.peek(0)); ) {
        page.take_into(0, 0);
        const message = JSON.parse(new TextDecoder().decode(memory.buffer.slice(0, length)));
        game.messages.push(message);
        if (message.launched) game.describe({ query: new URL(message.launched.link).search.slice(1) });
        if (message.page === "back") game.describe(game.onBack ?? {});
      }
    }
    Object.assign(window, { game });
    return { exports: { memory, frame, main: () => setInterval(frame, 20), focus() {} } };
  }
  Object.assign(WebAssembly, { instantiate });
}
