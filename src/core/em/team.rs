//! Work in pieces, on several cores.
//!
//! How work is cut into pieces never depends on the number of cores, and the results are used in their order. So the
//! answer has the same bits whoever works them out.
//!
//! Natively the pieces go to rayon's threads. WebAssembly's workers share no memory, so each member of a [`Team`] runs the
//! whole job, takes its own pieces first, and tells the others their results. It then goes on to any that it has not
//! heard of, until it does. Nobody waits, so a member that is late, slow or dead costs nothing.

use std::collections::BTreeMap;
use std::ops::Range;
use std::pin::Pin;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::job::{SLICE, resume};
use super::{Components, JobContext};
use crate::WHOLE_TABLES;
use crate::data::DataSet;
use crate::data::regions::STRETCH_BLOCKS;
use crate::math::BLOCK;

/// Another's piece is often nearly done, so a member listens again after only this many operations, and then less and
/// less often while it hears nothing.
const FIRST_SLICE: usize = SLICE / 128;

/// A part of a pass over the rows takes at least this many operations, several times as long as a message does.
const PART_OPERATIONS: usize = 1_500_000;
const MOST_PARTS: usize = 16;

/// Each part sets its components up anew, so it has at least this many rows for each.
const ROWS_PER_COMPONENT: usize = 100;

/// Which call of `share` a piece belongs to, and its index there.
type Key = (u64, usize);

type Work<'a> = &'a dyn Fn(usize) -> Pin<Box<dyn Future<Output = Vec<u8>> + 'a>>;

/// One member's view of those who do the same job.
pub struct Team {
    seat: usize,
    size: usize,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    round: u64,
    /// The pieces of a piece are not shared again.
    is_in_round: bool,
    is_listening: bool,
    /// The operations that it has done on the others' pieces since it last heard from them.
    unheard: usize,
    results: BTreeMap<Key, Vec<u8>>,
    /// Results that the others have not been told.
    news: Vec<(Key, Vec<u8>)>,
}

impl State {
    fn next_slice(&mut self) -> usize {
        if !self.is_listening {
            return SLICE;
        }
        let slice = (self.unheard / 2).clamp(FIRST_SLICE, SLICE);
        self.unheard = (self.unheard + slice).min(2 * SLICE);
        slice
    }
}

impl Team {
    /// The seats are counted from 0.
    pub fn new(seat: usize, size: usize) -> Self {
        Self { seat, size, state: Mutex::default() }
    }

    /// Whether the job paused in order to exchange news.
    pub fn is_listening(&self) -> bool {
        self.state().is_listening
    }

    /// What every other member should [`hear`](Self::hear), if anything.
    pub fn take_news(&self) -> Option<Vec<u8>> {
        let news = std::mem::take(&mut self.state().news);
        (!news.is_empty()).then(|| pack(&news))
    }

    pub fn hear(&self, news: &[u8]) {
        let (news, mut state) = (unpack::<Vec<(Key, Vec<u8>)>>(news), self.state());
        let round = state.round;
        state.unheard = 0;
        state.results.extend(news.into_iter().filter(|result| result.0.0 >= round));
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn share(&self, context: &JobContext, count: usize, work: Work<'_>) -> Vec<Vec<u8>> {
        let round = self.state().round;
        self.state().is_in_round = true;
        let (own, others): (Vec<_>, Vec<_>) = (0..count).partition(|&piece| self.owner(piece) == self.seat);
        for piece in own {
            self.race(context, (round, piece), work).await;
        }
        self.state().is_listening = true;
        context.pause().await;
        // Their owners go forwards, and so meet this member on its way back.
        for &piece in others.iter().rev() {
            self.race(context, (round, piece), work).await;
        }
        let mut state = self.state();
        (state.round, state.is_in_round, state.is_listening) = (round + 1, false, false);
        (0..count).filter_map(|piece| state.results.remove(&(round, piece))).collect()
    }

    /// They are dealt there and back, which is fair if they come in order of size.
    fn owner(&self, piece: usize) -> usize {
        let place = piece % (2 * self.size);
        place.min(2 * self.size - 1 - place)
    }

    /// Works on a piece until its result is known, from here or from another member.
    async fn race(&self, context: &JobContext, key: Key, work: Work<'_>) {
        let mut work = work(key.1);
        while !self.state().results.contains_key(&key) {
            context.left.fetch_min(self.state().next_slice(), Relaxed);
            let Some(result) = resume(work.as_mut()) else {
                context.pause().await;
                continue;
            };
            let mut state = self.state();
            state.news.push((key, result.clone()));
            state.results.insert(key, result);
        }
    }
}

impl JobContext {
    /// Some work on each of so many `parts` of the rows, given as a range of blocks.
    pub(crate) async fn in_parts<T: Serialize + DeserializeOwned + Send>(
        &self,
        data: &DataSet,
        parts: usize,
        work: impl AsyncFn(Range<usize>) -> T + Sync,
    ) -> Vec<T> {
        let blocks = data.row_count().div_ceil(BLOCK);
        let edge =
            |part: usize| (part * blocks.div_ceil(STRETCH_BLOCKS) / parts * STRETCH_BLOCKS).min(blocks);
        #[cfg(feature = "figures-only")]
        return vec![work(0..edge(parts)).await];
        #[cfg(not(feature = "figures-only"))]
        self.share(parts, async |part| work(edge(part)..edge(part + 1)).await).await
    }

    /// The results of `count` pieces of work that do not depend on one another.
    pub(crate) async fn share<T: Serialize + DeserializeOwned + Send>(
        &self,
        count: usize,
        work: impl AsyncFn(usize) -> T + Sync,
    ) -> Vec<T> {
        #[cfg(not(target_family = "wasm"))]
        if self.is_unwatched && count > 1 {
            use rayon::prelude::*;
            return (0..count).into_par_iter().map(|piece| super::job::to_the_end(work(piece))).collect();
        }
        if let Some(team) = self.team.as_ref().filter(|team| count > 1 && !team.state().is_in_round) {
            let work = &work;
            let packed =
                team.share(self, count, &|piece| Box::pin(async move { pack(&work(piece).await) })).await;
            return packed.iter().map(|result| unpack(result)).collect();
        }
        let mut results = Vec::with_capacity(count);
        for piece in 0..count {
            results.push(work(piece).await);
        }
        results
    }
}

/// The parts for a pass of K components over the rows. It is a power of two, which most numbers of cores divide.
pub fn part_count(data: &DataSet, components: &dyn Components, k: usize) -> usize {
    if !WHOLE_TABLES {
        return 1;
    }
    let (rows, least) = (
        data.row_count(),
        components.least_part(data).max(STRETCH_BLOCKS * BLOCK).max(ROWS_PER_COMPONENT * k),
    );
    1 << (rows.saturating_mul(k * components.cost()) / PART_OPERATIONS)
        .min(rows / least)
        .clamp(1, MOST_PARTS)
        .ilog2()
}

/// A value as bytes, to the last bit.
pub fn pack(value: &impl Serialize) -> Vec<u8> {
    if WHOLE_TABLES { postcard::to_allocvec(value).expect("it is plain data") } else { vec![] }
}

pub fn unpack<T: DeserializeOwned>(bytes: &[u8]) -> T {
    if WHOLE_TABLES {
        postcard::from_bytes(bytes).expect("the same program packed it")
    } else {
        unreachable!()
    }
}
