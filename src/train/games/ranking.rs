//! A rough order of the empty points, likely moves first. A move's rank in it takes under four
//! bits, where its coordinates take eight.
//!
//! Stored games depend on this order, so it must never change. That is why it shares nothing with
//! the evaluation.

use std::cmp::Reverse;

use crate::game::{Direction, Point, Size};

/// What five points in a line add to each of them, by their stones: where all are the mover's, and
/// where all are the opponent's.
const ATTACK: [i32; 6] = [0, 3, 8, 24, 2000, 0];
const DEFENCE: [i32; 6] = [0, 1, 8, 24, 500, 0];
/// Added for each step that a point is nearer than [`FAR`] to the last move, and to the one before.
const NEARNESS: [i32; 2] = [2, 1];
const FAR: u8 = 5;
/// A point's index fits in these bits.
const INDEX_BITS: u32 = 10;
/// Keeps a filled point below every empty one.
const FILLED: i32 = -(1 << 18);

pub(super) struct Ranking {
    size: Size,
    /// By direction and first point: the black and the white stones on five points in a line.
    stones: Vec<[[u8; 2]; 4]>,
    /// By the colour to move, and point.
    weights: [Vec<i32>; 2],
    moves: Vec<Point>,
}

impl Ranking {
    pub(super) fn new(size: Size) -> Self {
        let weights = [(); 2].map(|()| vec![0; size.area()]);
        Self { size, stones: vec![[[0; 2]; 4]; size.area()], weights, moves: Vec::new() }
    }

    pub(super) fn play(&mut self, point: Point) {
        let (colour, index) = (self.moves.len() % 2, self.index(point));
        self.moves.push(point);
        self.weights.iter_mut().for_each(|weights| weights[index] += FILLED);
        for direction in Direction::ALL {
            for back in 0..5 {
                let ends = [-back, 4 - back].map(|steps| self.size.step(point, direction, steps));
                let [Some(first), Some(last)] = ends else { continue };
                let (first, last) = (self.index(first), self.index(last));
                let stones = &mut self.stones[first][direction as usize];
                let before = *stones;
                stones[colour] += 1;
                for (mover, weights) in self.weights.iter_mut().enumerate() {
                    let change = weight(*stones, mover) - weight(before, mover);
                    (0..5).for_each(|n| weights[(first * (4 - n) + last * n) / 4] += change);
                }
            }
        }
    }

    /// How many empty points come before the empty `point`.
    pub(super) fn rank_of(&self, point: Point) -> u32 {
        let keys = self.keys();
        keys.iter().filter(|&&key| key > keys[self.index(point)]).count() as u32
    }

    pub(super) fn point_at(&self, rank: u32) -> Option<Point> {
        let rank =
            Some(rank as usize).filter(|&rank| rank < self.size.area() - self.moves.len())?;
        let key = *self.keys().select_nth_unstable_by_key(rank, |&key| Reverse(key)).1;
        let (index, width) = (key & ((1 << INDEX_BITS) - 1), i32::from(self.size.width()));
        Some(Point::new((index % width) as u8, (index / width) as u8))
    }

    /// By point: its weight above its index, so that the later point wins a tie.
    fn keys(&self) -> Vec<i32> {
        let mut keys = self.weights[self.moves.len() % 2].clone();
        for (&recent, weight) in self.moves.iter().rev().zip(NEARNESS) {
            let around =
                |middle: u8, side| middle.saturating_sub(FAR - 1)..(middle + FAR).min(side);
            for y in around(recent.y, self.size.height()) {
                for point in around(recent.x, self.size.width()).map(|x| Point::new(x, y)) {
                    keys[self.index(point)] += weight * i32::from(FAR - point.distance(recent));
                }
            }
        }
        keys.iter_mut().zip(0..).for_each(|(key, index)| *key = *key << INDEX_BITS | index);
        keys
    }

    fn index(&self, point: Point) -> usize {
        usize::from(point.y) * usize::from(self.size.width()) + usize::from(point.x)
    }
}

fn weight(stones: [u8; 2], mover: usize) -> i32 {
    match (stones[mover], stones[1 - mover]) {
        (own, 0) => ATTACK[usize::from(own)],
        (0, opposing) => DEFENCE[usize::from(opposing)],
        _ => 0,
    }
}
