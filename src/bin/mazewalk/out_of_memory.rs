//! The last resort when the system refuses memory, as under `ulimit -v`: exit status 3 in place of an abort.
//!
//! The memory limit covers the solver, but not the maze, the picture or the text of an answer. The allocator cannot
//! exit by itself, because `try_reserve` must see its refusals. So it only notes them, for the abort that follows.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use signal_hook::consts::SIGABRT;
use signal_hook::low_level;

use crate::failure::Status;

const MESSAGE: &[u8] = b"unknown: the system allows this process no more memory; see `ulimit -v` and `ulimit -d`\n";

static WAS_REFUSED: AtomicBool = AtomicBool::new(false);

#[global_allocator]
static ALLOCATOR: NotingRefusals = NotingRefusals;

struct NotingRefusals;

#[inline]
fn noted(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        WAS_REFUSED.store(true, Relaxed);
    }
    block
}

#[expect(clippy::undocumented_unsafe_blocks, reason = "one argument covers them all")]
// SAFETY: each call is passed on to the system's allocator as it came, and its result is returned as it is.
unsafe impl GlobalAlloc for NotingRefusals {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        noted(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        noted(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        noted(unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

pub fn exit_as_undecided() {
    let on_abort = || {
        if WAS_REFUSED.load(Relaxed) {
            // SAFETY: the pointer and the length are those of one slice.
            unsafe { libc::write(libc::STDERR_FILENO, MESSAGE.as_ptr().cast(), MESSAGE.len()) };
            low_level::exit(Status::Undecided as i32);
        }
    };
    // SAFETY: the handler reads an atomic and calls `write` and `_exit`, all of which a signal handler may do.
    let _ = unsafe { low_level::register(SIGABRT, on_abort) };
}
