//! Ctrl-C and its kin. The first signal asks for the answer so far; a later one ends the program.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::failure::Status;

/// Signals this close together are one request: GNU `timeout` sends one to the program and one to its group.
const GRACE: Duration = Duration::from_millis(300);

const POLL: Duration = Duration::from_millis(25);

static INTERRUPTED: OnceLock<Arc<AtomicBool>> = OnceLock::new();
static EXIT_ON_INTERRUPT: AtomicBool = AtomicBool::new(false);

/// The flag that Ctrl-C, a request to terminate or a hang-up raises from now on.
pub fn interrupted() -> Arc<AtomicBool> {
    let install = || {
        let (raised, grace_is_over) = (Arc::<AtomicBool>::default(), Arc::<AtomicBool>::default());
        for signal in stop_signals().into_iter().filter(is_heeded) {
            // Without a handler the signal still ends the program, only with no last answer.
            let _ = flag::register_conditional_shutdown(signal, Status::Undecided as c_int, grace_is_over.clone());
            let _ = flag::register(signal, raised.clone());
        }
        let watched = raised.clone();
        let _ = thread::Builder::new().stack_size(64 << 10).spawn(move || watch(&watched, &grace_is_over));
        raised
    };
    INTERRUPTED.get_or_init(install).clone()
}

fn watch(raised: &AtomicBool, grace_is_over: &AtomicBool) {
    while !raised.load(Relaxed) {
        thread::sleep(POLL);
    }
    thread::sleep(GRACE);
    grace_is_over.store(true, Relaxed);
    if EXIT_ON_INTERRUPT.load(Relaxed) {
        std::process::exit(Status::Undecided as i32);
    }
}

/// A flag that the same signals and Ctrl-\ raise, for a command that must clean up whatever comes.
pub fn interrupted_without_exit() -> Arc<AtomicBool> {
    let raised = Arc::<AtomicBool>::default();
    let mut signals = stop_signals();
    #[cfg(unix)]
    signals.push(signal_hook::consts::SIGQUIT);
    #[cfg(windows)]
    signals.push(signal_hook::consts::SIGBREAK);
    for signal in signals.into_iter().filter(is_heeded) {
        let _ = flag::register(signal, raised.clone());
    }
    raised
}

/// While this lives, an interrupt ends the program: it stands around work that cannot look at the flag.
///
/// An interrupt that came earlier does not, as it asked for the very answer that is being written.
pub struct ExitOnInterrupt(());

impl ExitOnInterrupt {
    pub fn new() -> Self {
        EXIT_ON_INTERRUPT.store(!INTERRUPTED.get().is_some_and(|raised| raised.load(Relaxed)), Relaxed);
        Self(())
    }
}

impl Drop for ExitOnInterrupt {
    fn drop(&mut self) {
        EXIT_ON_INTERRUPT.store(false, Relaxed);
    }
}

fn stop_signals() -> Vec<c_int> {
    let mut signals = vec![SIGINT, SIGTERM];
    #[cfg(unix)]
    signals.push(signal_hook::consts::SIGHUP);
    signals
}

/// A signal that the program was started with ignored stays so: `nohup` and a shell's background jobs rely on it.
#[cfg(unix)]
fn is_heeded(&signal: &c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action given the call only writes the present one to it.
    let present = unsafe {
        let mut present: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut present);
        present
    };
    present.sa_sigaction != libc::SIG_IGN
}

#[cfg(not(unix))]
fn is_heeded(_: &c_int) -> bool {
    true
}
