//! Independent jobs on all threads, with the results that one thread would give.
//!
//! Each job has a share of the memory that does not depend on the number of threads, so neither does whether it fits.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::Budget;
use crate::model::Stop;

impl Budget {
    /// The result of `work` on each job, in the order of the jobs. Each may take `bytes`, or all that is free if that
    /// is less, and only as many run at a time as fit.
    pub fn map<J: Sync, R: Send>(
        &self,
        jobs: &[J],
        bytes: u64,
        work: impl Fn(&J, &Budget) -> Result<R, Stop> + Sync,
    ) -> Result<Vec<R>, Stop> {
        let (free, bytes) = (self.free_memory(), bytes.min(self.free_memory()));
        let threads = (self.threads().min(jobs.len()) as u64).min(free / bytes.max(1)).max(1);
        let _memory = self.reserve(threads * bytes)?;
        let work = |job: &J| self.check().and_then(|()| work(job, &self.apart(bytes)));
        let Some(helpers) = (threads > 1).then(|| self.helpers(false)).flatten() else {
            return jobs.iter().map(work).collect();
        };
        let (next, results) = (AtomicUsize::new(0), Mutex::new(Vec::with_capacity(jobs.len())));
        let take_jobs = || {
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            let done: Vec<_> = numbers.map_while(|number| Some((number, work(jobs.get(number)?)))).collect();
            results.lock().expect("no thread panics while it holds the results").extend(done);
        };
        helpers.in_place_scope(|scope| {
            (1..threads).for_each(|_| scope.spawn(|_| take_jobs()));
            take_jobs();
        });
        let mut results = results.into_inner().expect("no thread panics while it holds the results");
        results.sort_unstable_by_key(|&(number, _)| number);
        results.into_iter().map(|(_, result)| result).collect()
    }

    /// The results of two jobs that run side by side if there are threads. The first begins at once. The
    /// second has the free memory, none of which it may keep. The thread that is done first helps with what the other [maps](Self::map).
    pub fn join<A: Send, B: Send>(
        &self,
        first: impl FnOnce(&Budget) -> A + Send,
        second: impl FnOnce(&Budget) -> B + Send,
    ) -> Result<(A, B), Stop> {
        let memory = self.free_memory();
        let (_memory, apart) = (self.reserve(memory)?, self.apart(memory));
        let Some(helpers) = self.helpers(false) else { return Ok((first(self), second(&apart))) };
        Ok(helpers.join(|| first(self), || second(&apart)))
    }

    /// Runs `lead`, and beside it `follow` once and then for as long as that has done less work. The one reports its
    /// ticks as it goes, and the other returns them, or `None` to end. So the steps do not depend on the threads, and
    /// neither job waits for the other. The lead has three quarters of the free memory. Its ticks are returned too.
    pub fn abreast<A: Send, F: FnMut(&Budget) -> Option<u64> + Send>(
        &self,
        lead: impl FnOnce(&dyn Fn(u64), &Budget) -> A + Send,
        follow: F,
    ) -> Result<(A, u64), Stop> {
        let memory = self.free_memory() / 4 * 3;
        let (_memory, apart) = (self.reserve(memory)?, self.apart(memory));
        // The ticks of each, and the follower while it is level.
        let state = Mutex::new((0, 0, None::<F>));
        let lock = || state.lock().expect("no thread panics while it holds the ticks");
        let catch_up = |mut follow: F| {
            while let Some(ticks) = follow(self) {
                let (led, followed, resting) = &mut *lock();
                *followed += ticks;
                if followed >= led {
                    return *resting = Some(follow);
                }
            }
        };
        let spend = |ticks: u64| {
            let (led, followed, resting) = &mut *lock();
            *led += ticks;
            resting.take_if(|_| followed < led)
        };
        let result = match self.helpers(false) {
            None => (lead(&|ticks| _ = spend(ticks), &apart), catch_up(follow)).0,
            Some(helpers) => helpers.scope(|scope| {
                let start = |follow: F| scope.spawn(|_| catch_up(follow));
                start(follow);
                lead(&|ticks| spend(ticks).into_iter().for_each(start), &apart)
            }),
        };
        Ok((result, lock().0))
    }
}

#[test]
fn the_follower_takes_just_the_steps_that_match_the_lead() {
    for (threads, led, wanted) in
        [1, 2, 4].into_iter().flat_map(|n| [(n, 0, 1), (n, 70, 10), (n, 71, 11), (n, 7000, 1000)])
    {
        let (budget, mut steps) = (super::Limits { threads: Some(threads), ..Default::default() }.start(), 0);
        let follow = |_: &Budget| {
            steps += 1;
            Some(7)
        };
        assert_eq!(budget.abreast(|spend, _| (0..led).for_each(|_| spend(1)), follow), Ok(((), led)));
        assert_eq!(steps, wanted);
    }
}
