//! Many short searches that share the time of one move.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::engine::{Engine, Level, Limits, Line, Purpose, Request};
use crate::game::{Point, Situation};
use crate::search::TimeManager;

/// A node limit holds for each search, and all together get this many times as much.
const SEARCHES_PER_NODE_LIMIT: u64 = 16;
/// A speed that any machine reaches. It stands in until one is measured.
const SLOW_NODES_PER_MS: u64 = 300;
/// For each line. A shorter search does not get round its moves once.
const LEAST_NODES: u64 = 100;
/// Even the hastiest level gets round an opening's candidates.
const LEAST_LEVEL_NODES: u64 = 3000;
const FIRST_CONTEST_NODES: u64 = 300_000;
/// Of this many candidates, one stays for the next round.
const FIELD_PER_SURVIVOR: usize = 3;

pub(super) struct Trials<'a> {
    engine: &'a mut Engine,
    /// For all of them: they share its start, and so its time limit.
    request: Request<'a>,
    /// The engine's own, which is put back.
    level: Level,
    clock: TimeManager,
    /// `None` where only the time counts.
    most_nodes: Option<u64>,
    nodes: u64,
    pub(super) rng: Xoshiro256PlusPlus,
}

impl<'a> Trials<'a> {
    pub(super) fn new(engine: &'a mut Engine, request: &Request<'a>) -> Self {
        let level = engine.settings.level;
        // The point system has no score for a position.
        engine.settings.level = if level == Level::Points { Level::Easy } else { level };
        let (level_time, level_nodes) =
            engine.settings.level.strength().map(|it| (it.time, it.nodes)).unwrap_or_default();
        let mut limits = request.limits.within(
            level_time,
            None,
            level_nodes.map(|nodes| nodes.max(LEAST_LEVEL_NODES)),
        );
        if limits.clock.is_some() {
            let turn = Some(limits.time_manager(request.start).ordinary().remaining());
            limits = Limits { turn, clock: None, ..limits };
        } else if limits.turn.is_none() && limits.nodes.is_none() {
            limits.turn = Some(Limits::DEFAULT_TURN);
        }
        // Nodes decide for the lesser levels, so that a seed repeats their games.
        let by_level = level_time.map(|time| time.as_millis() as u64 * SLOW_NODES_PER_MS);
        let by_limit = limits.nodes.map(|nodes| nodes.saturating_mul(SEARCHES_PER_NODE_LIMIT));
        Self {
            rng: Xoshiro256PlusPlus::seed_from_u64(engine.settings.seed),
            engine,
            request: Request { limits, purpose: Purpose::Analysis, ..request.clone() },
            level,
            clock: limits.time_manager(request.start),
            most_nodes: by_level.into_iter().chain(by_limit).min(),
            nodes: 0,
        }
    }

    /// About how many more nodes there is room for.
    pub(super) fn nodes_left(&self) -> u64 {
        let [used, left] = [self.clock.elapsed(), self.clock.remaining()].map(|t| t.as_secs_f64());
        // Short searches are slow, so the speed so far is a cautious guess.
        let speed = (self.nodes as f64 / used.max(1e-3)).max(1e3 * SLOW_NODES_PER_MS as f64);
        let is_timed = self.level == Level::Max || self.level_is_hurried();
        let by_time = if is_timed { (left * speed) as u64 } else { u64::MAX };
        self.most_nodes.map_or(u64::MAX, |most| most.saturating_sub(self.nodes)).min(by_time)
    }

    /// Whether the caller allows less time than the level's own.
    fn level_is_hurried(&self) -> bool {
        self.request.limits.turn < self.engine.settings.level.strength().and_then(|it| it.time)
    }

    fn is_late(&self) -> bool {
        self.clock.is_spent(&self.request.interrupt)
    }

    /// The best `count` moves that are not `excluded`, by a search of `nodes`. There may be fewer.
    pub(super) fn best(
        &mut self,
        situation: &Situation,
        excluded: &[Point],
        count: usize,
        nodes: u64,
    ) -> Vec<Line> {
        let limits = self.request.limits;
        let nodes = nodes.max(LEAST_NODES * count as u64).min(limits.nodes.unwrap_or(u64::MAX));
        let limits = limits.nodes(nodes);
        let request = Request { situation, excluded, lines: count, limits, ..self.request.clone() };
        let report = self.engine.think(&request, &mut |_| {});
        report.inspect(|report| self.nodes += report.nodes).map_or(Vec::new(), |it| it.lines)
    }

    /// The candidate that costs least, with what `judge` found of it last. Of equals the first
    /// wins. It spends one part in `share` of what is left.
    pub(super) fn cheapest<T: Copy, Finding>(
        &mut self,
        candidates: &[T],
        share: u64,
        mut judge: impl FnMut(&mut Self, T, u64) -> (i32, Finding),
    ) -> (T, i32, Finding) {
        // Under a long limit, shorter contests come first, so that a stop finds a good answer.
        let (mut nodes, mut winner) = (FIRST_CONTEST_NODES, None);
        while nodes < self.nodes_left() / share / 8 {
            match self.halve(candidates, |_, spent| nodes.saturating_sub(spent), &mut judge) {
                Ok(better) => (nodes, winner) = (4 * nodes, Some(better)),
                Err(hurried) => return winner.unwrap_or(hurried),
            }
        }
        let room = |trials: &Self, spent| {
            (trials.nodes_left().saturating_add(spent) / share).saturating_sub(spent)
        };
        let last = self.halve(candidates, room, &mut judge);
        last.unwrap_or_else(|hurried| winner.unwrap_or(hurried))
    }

    /// Successive halving: each round searches the better third again, three times as long. `room`
    /// gives the nodes that are left once so many are spent. The error is the best so far, where the time ran out in the
    /// first.
    fn halve<T: Copy, Finding>(
        &mut self,
        candidates: &[T],
        room: impl Fn(&Self, u64) -> u64,
        judge: &mut impl FnMut(&mut Self, T, u64) -> (i32, Finding),
    ) -> Result<(T, i32, Finding), (T, i32, Finding)> {
        let (mut field, mut winner, before) = (candidates.to_vec(), None, self.nodes);
        let rounds = u64::from((field.len().max(2) - 1).ilog(FIELD_PER_SURVIVOR)) + 1;
        for round in 0..rounds {
            let mut judged = Vec::new();
            let nodes = room(self, self.nodes - before) / (rounds - round) / field.len() as u64;
            for &candidate in &field {
                let (cost, finding) = judge(self, candidate, nodes);
                if self.is_late() {
                    // A search that was cut short says nothing.
                    let best = judged.into_iter().min_by_key(|(_, cost, _)| *cost);
                    return match winner {
                        Some(winner) => Ok(best.unwrap_or(winner)),
                        None => Err(best.unwrap_or((candidate, i32::MAX, finding))),
                    };
                }
                judged.push((candidate, cost, finding));
            }
            judged.sort_by_key(|(_, cost, _)| *cost);
            let survivors = judged.iter().take(field.len().div_ceil(FIELD_PER_SURVIVOR));
            field = survivors.map(|(candidate, ..)| *candidate).collect();
            winner = judged.into_iter().next();
        }
        Ok(winner.expect("there is a candidate"))
    }
}

impl Drop for Trials<'_> {
    fn drop(&mut self) {
        self.engine.settings.level = self.level;
    }
}
