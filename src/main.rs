//! The `pounce` program.

// Windows opens a console for any other subsystem, and it would stand behind the editor.
#![cfg_attr(feature = "gui", windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    #[cfg(all(windows, feature = "gui"))]
    attach_parent_console();
    pounce::internal::main()
}

/// Lets the commands print in the console that they were typed in, if there is one.
#[cfg(all(windows, feature = "gui"))]
#[allow(
    unsafe_code,
    reason = "declares one system call, which takes no pointer"
)]
fn attach_parent_console() {
    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn AttachConsole(process: u32) -> i32;
    }
    const PARENT_PROCESS: u32 = u32::MAX;
    AttachConsole(PARENT_PROCESS);
}
