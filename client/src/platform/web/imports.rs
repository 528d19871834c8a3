//! The functions that the wasm module imports from `web/main.js`.

#![expect(unsafe_code, reason = "calls into JavaScript")]

#[repr(u32)]
#[derive(Clone, Copy)]
pub(super) enum Queue {
    Messages,
    Socket,
}

#[link(wasm_import_module = "seedcade")]
unsafe extern "C" {
    pub(super) safe fn now() -> f64;
    /// The length of the queue's next item, or 0 if it is empty.
    safe fn peek(queue: Queue) -> usize;
    fn take_into(queue: Queue, buffer: *mut u8);
    fn run_command(json: *const u8, length: usize);
    fn send_message(bytes: *const u8, length: usize);
    fn store_text(key: *const u8, key_length: usize, text: *const u8, length: usize) -> bool;
    fn load_sound(samples: *const f32, length: usize, rate: u32) -> usize;
    /// Writes an id, the buttons and both sticks of at most `most` gamepads, and returns how many it wrote.
    fn read_pads(pads: *mut [f32; 6], most: usize) -> usize;
}

pub(super) fn take(queue: Queue) -> Option<Vec<u8>> {
    let mut item = vec![0; peek(queue)];
    if item.is_empty() {
        return None;
    }
    // SAFETY: the page writes exactly the length that `peek` has just given.
    unsafe { take_into(queue, item.as_mut_ptr()) };
    Some(item)
}

pub(super) fn command(json: &[u8]) {
    // SAFETY: the page only reads the slice, and copies it before returning.
    unsafe { run_command(json.as_ptr(), json.len()) }
}

pub(super) fn send(message: &[u8]) {
    // SAFETY: as for `command`.
    unsafe { send_message(message.as_ptr(), message.len()) }
}

pub(super) fn load(samples: &[f32], rate: u32) -> usize {
    // SAFETY: as for `command`.
    unsafe { load_sound(samples.as_ptr(), samples.len(), rate) }
}

pub(super) fn pads<const MOST: usize>() -> impl Iterator<Item = [f32; 6]> {
    let mut pads = [[0.0; 6]; MOST];
    // SAFETY: the page writes no more than `MOST` items.
    let count = unsafe { read_pads(pads.as_mut_ptr(), MOST) };
    pads.into_iter().take(count)
}

/// Writes to local storage, and returns whether that worked.
pub(super) fn store(key: &str, text: &str) -> bool {
    // SAFETY: as for `command`.
    unsafe { store_text(key.as_ptr(), key.len(), text.as_ptr(), text.len()) }
}
