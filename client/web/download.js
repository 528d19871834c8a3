// Downloads the game, and shows how far that has come. The page runs this by itself, without waiting for the other scripts.

/** The browser compiles the game while it arrives. */
export const game = download();
// main.js reports a failure, but may not be there yet.
game.catch(() => {});

/** @returns {Promise<WebAssembly.Module>} */
async function download() {
  const cutOff = () => Promise.reject(new Error("The game could not be downloaded. Check your connection."));
  const answer = await fetch(new URL("seedcade.wasm", import.meta.url)).catch(cutOff);
  if (!answer.ok) throw new Error(`The server answered ${answer.status} when asked for the game.`);
  const [counted, compiled] = [showProgress(answer.clone()).catch(cutOff), WebAssembly.compileStreaming(answer)];
  // A broken download also fails to compile, and the download's error is the one that helps.
  compiled.catch(() => {});
  return counted.then(() => compiled);
}

/** @param {Response} answer */
async function showProgress({ body }) {
  const reader = body?.getReader();
  // The page has the file's full size. Content-Length would be its compressed size.
  for (let bytes = 0, part; (part = (await reader?.read())?.value); ) {
    bytes += part.length;
    document.getElementById("progress")?.setAttribute("value", String(bytes));
  }
}
