//! Reports on long work.

use std::fmt;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::Budget;

pub(super) const INTERVAL_MS: u64 = 100;

/// How far a long question has come. It prints as one line.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    pub(crate) longest_found: Option<u64>,
    pub(crate) upper_bound: Option<u64>,
    pub(crate) undecided: Option<u64>,
    pub(crate) share_done: Option<f64>,
    pub(crate) elapsed: Duration,
    /// The time that passed before any share was done, which says nothing of the pace.
    pub(crate) planning: Duration,
}

impl Progress {
    /// The steps of the longest route seen so far.
    pub fn longest_found(&self) -> Option<u64> {
        self.longest_found
    }

    /// A number of steps that no route exceeds.
    pub fn upper_bound(&self) -> Option<u64> {
        self.upper_bound
    }

    /// An estimate of the time still needed, where the amount of work is known.
    pub fn time_left(&self) -> Option<Duration> {
        let share = self.share_done.filter(|&share| share > 0.0)?.min(1.0);
        Duration::try_from_secs_f64(self.elapsed.saturating_sub(self.planning).as_secs_f64() * (1.0 - share) / share)
            .ok()
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let time_left = |left: Duration| match left.as_secs() + 1 {
            seconds @ ..120 => format!("about {seconds} s left"),
            seconds @ ..7200 => format!("about {} min left", seconds / 60),
            seconds => format!("about {} h left", seconds / 3600),
        };
        let parts = [
            self.longest_found.map(|steps| format!("best route {steps} steps")),
            self.upper_bound.map(|steps| format!("bound {steps}")),
            self.undecided.map(|lengths| format!("{lengths} undecided")),
            self.share_done.map(|share| format!("{:.0} % done", share * 100.0)),
            self.time_left().map(time_left),
        ];
        f.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}

impl Budget {
    /// Sets what is reported from now on, also while an engine works that knows nothing of the question.
    pub fn publish(&self, progress: Progress) {
        if self.shared.limits.progress.is_some()
            && let Ok(mut published) = self.shared.published.lock()
        {
            *published = Some(progress);
        }
    }

    /// Gives the user's callback what is published, at most ten times a second and not in the first tenth.
    pub(super) fn report_published(&self) {
        let Some(callback) = &self.shared.limits.progress else { return };
        let Some(progress) = self.shared.published.lock().ok().and_then(|last| *last) else { return };
        let elapsed = self.shared.began.elapsed();
        let now = elapsed.as_millis() as u64;
        let due = |next| (next <= now).then_some(now + INTERVAL_MS);
        if self.shared.next_report_ms.try_update(Relaxed, Relaxed, due).is_ok() {
            if progress.share_done == Some(0.0) {
                self.shared.planning_ms.store(now, Relaxed);
            }
            let planning = Duration::from_millis(self.shared.planning_ms.load(Relaxed));
            callback(&Progress { elapsed, planning, ..progress });
        }
    }
}

#[test]
fn the_time_left_follows_the_pace_since_planning() {
    let (elapsed, planning) = (Duration::from_secs(50), Duration::from_secs(20));
    let line = |share| Progress { share_done: Some(share), elapsed, planning, ..Progress::default() }.to_string();
    assert_eq!([line(0.0), line(0.25)], ["0 % done", "25 % done, about 91 s left"]);
}
