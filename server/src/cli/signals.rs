//! The signals with which the system asks a program to stop.

use std::io;

/// Completes on Ctrl-C, on a service manager's request, or when the terminal closes.
#[cfg(unix)]
pub(super) fn stop() -> io::Result<impl Future> {
    use tokio::signal::unix::{SignalKind, signal};
    let hangup = (!is_hangup_ignored()).then(SignalKind::hangup);
    let kinds = [SignalKind::interrupt(), SignalKind::terminate()].into_iter().chain(hangup);
    let signals = kinds.map(signal).collect::<io::Result<Vec<_>>>()?;
    let waits = signals.into_iter().map(|mut signal| Box::pin(async move { signal.recv().await }));
    Ok(futures_util::future::select_all(waits))
}

/// Whether the program was started with SIGHUP ignored, as `nohup` does. Installing a handler would undo
/// that.
#[cfg(unix)]
#[expect(unsafe_code, reason = "only a system call can tell what is done with a signal")]
fn is_hangup_ignored() -> bool {
    // SAFETY: Zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &raw mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Completes on Ctrl-C or Ctrl-Break, when the console closes, or when the system shuts down.
#[cfg(windows)]
pub(super) fn stop() -> io::Result<impl Future> {
    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close, ctrl_shutdown};
    let mut signals = (ctrl_c()?, ctrl_break()?, ctrl_close()?, ctrl_shutdown()?);
    Ok(async move {
        tokio::select! {
            _ = signals.0.recv() => {}
            _ = signals.1.recv() => {}
            _ = signals.2.recv() => {}
            _ = signals.3.recv() => {}
        }
        // The caller keeps the handlers until it has saved everything.
        signals
    })
}
