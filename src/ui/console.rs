//! On Windows, Pounce is a console program, since a shell waits for no other kind and gets no exit
//! status from one. A double click then opens a console too, which the editor closes.

#![allow(
    unsafe_code,
    reason = "two system calls that the standard library does not have"
)]

#[link(name = "kernel32")]
unsafe extern "system" {
    fn GetConsoleProcessList(processes: *mut u32, room: u32) -> u32;
    safe fn FreeConsole() -> i32;
}

/// A console that is shared with a shell stays.
pub fn close_if_own() {
    let mut processes = [0; 2];
    // SAFETY: the array has the room that is stated.
    if unsafe { GetConsoleProcessList(processes.as_mut_ptr(), 2) } == 1 {
        FreeConsole();
    }
}
