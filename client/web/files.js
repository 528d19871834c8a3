// Replay files: picked, dropped on the page, or saved.

const DOWNLOAD_STARTS_WITHIN_MS = 60_000;

const picker = Object.assign(document.createElement("input"), { type: "file", hidden: true });

/**
 * @param {number} limit No more of a file is read than this many bytes.
 * @param {(bytes: Uint8Array) => void} report
 */
export function listen(limit, report) {
  /** @param {File | undefined} file */
  async function open(file) {
    if (!file) return;
    // Something that cannot be read, such as a folder, is reported as an empty file, which the game refuses.
    const start = file.slice(0, limit).arrayBuffer();
    report(new Uint8Array(await start.catch(() => new ArrayBuffer(0))));
  }

  document.body.append(picker);
  picker.addEventListener("change", () => {
    open(picker.files?.[0]);
    // Without this, picking the same file again would fire no event.
    picker.value = "";
  });
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    // If the event reached the window, gl.js would copy the whole file into the game's memory, however large.
    event.stopPropagation();
    open(event.dataTransfer?.files[0]);
  });
}

export function pick() {
  picker.click();
}

/** @param {{ name: string, bytes: number[] }} file */
export function save({ name, bytes }) {
  const href = URL.createObjectURL(new Blob([Uint8Array.from(bytes)], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // Safari asks the player before it reads the file.
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_STARTS_WITHIN_MS);
}
