//! Working on several models at a time, within a budget of memory.
//!
//! Each worker is a thread of its own, outside rayon's pool. A thread of the pool that waits for a
//! part of one model would start on another, and no budget would hold. The parallel parts of each
//! model still go to the pool, so one large model gets all the cores.

use std::sync::{Condvar, Mutex, PoisonError, mpsc};
use std::thread;

/// The memory that has been handed out.
struct Ledger {
    budget: u64,
    spent: Mutex<u64>,
    freed: Condvar,
}

struct Loan<'a>(&'a Ledger, u64);

impl Ledger {
    /// Waits until the bytes fit. More than the whole budget fits when nothing else is out.
    fn borrow(&self, bytes: u64) -> Loan<'_> {
        let bytes = bytes.min(self.budget);
        let spent = self.spent.lock().unwrap_or_else(PoisonError::into_inner);
        let spent = self.freed.wait_while(spent, |spent| bytes > self.budget - *spent);
        *spent.unwrap_or_else(PoisonError::into_inner) += bytes;
        Loan(self, bytes)
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        *self.0.spent.lock().unwrap_or_else(PoisonError::into_inner) -= self.1;
        self.0.freed.notify_all();
    }
}

/// Starts the tasks in order, each with its bytes, on one thread for each of `states`. `done` gets
/// the results on this thread as they come, and stops the rest by failing.
pub(super) fn run<T, S: Send, R: Send>(
    tasks: impl Iterator<Item = (T, u64)> + Send,
    budget: u64,
    states: &mut [S],
    work: impl Fn(&mut S, T) -> R + Sync,
    done: impl FnMut(R) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let (ledger, tasks) =
        (Ledger { budget, spent: Mutex::new(0), freed: Condvar::new() }, Mutex::new(tasks));
    // The queue stays locked during the wait, so small tasks cannot keep a large one out.
    let next = || {
        let mut tasks = tasks.lock().unwrap_or_else(PoisonError::into_inner);
        tasks.next().map(|(task, bytes)| (task, ledger.borrow(bytes)))
    };
    thread::scope(|scope| {
        let (sender, results) = mpsc::sync_channel(states.len());
        for state in states {
            let (sender, next, work) = (sender.clone(), &next, &work);
            thread::Builder::new().spawn_scoped(scope, move || {
                while let Some((task, _loan)) = next() {
                    if sender.send(work(state, task)).is_err() {
                        break;
                    }
                }
            })?;
        }
        drop(sender);
        results.into_iter().try_for_each(done)
    })
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

    use super::run;

    #[test]
    fn tasks_that_run_together_fit_the_budget_and_a_larger_one_runs_alone() {
        let (running, mut total) = (AtomicU64::new(0), 0);
        let tasks = [3, 4, 25, 6, 1, 10, 5, 5].repeat(20).into_iter().map(|bytes| (bytes, bytes));
        let work = |(): &mut (), bytes: u64| {
            let together = running.fetch_add(bytes, SeqCst) + bytes;
            std::thread::sleep(std::time::Duration::from_micros(200));
            running.fetch_sub(bytes, SeqCst);
            (bytes, together)
        };
        let done = |(bytes, together)| {
            assert!(together <= 10 || together == bytes, "{together} bytes were out");
            total += bytes;
            Ok(())
        };
        run(tasks, 10, &mut [(); 4], work, done).unwrap();
        assert_eq!(total, 59 * 20);
    }

    #[test]
    fn tasks_that_fit_run_together() {
        let (all, mut leaders) = (Barrier::new(3), 0);
        let count = |is_leader| {
            leaders += u32::from(is_leader);
            Ok(())
        };
        run([((), 3); 3].into_iter(), 9, &mut [(); 3], |(), ()| all.wait().is_leader(), count)
            .unwrap();
        assert_eq!(leaders, 1);
    }
}
