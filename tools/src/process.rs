//! Running another program.

use std::process::Command;

use crate::error::Result;

/// Runs a program and returns its trimmed output. If the program fails, the error holds what it said.
pub(crate) fn output_of(command: &mut Command) -> Result<String> {
    let output = command.output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok(String::from_utf8(output.stdout)?.trim().into())
}
