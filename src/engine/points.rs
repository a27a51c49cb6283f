//! The point system: a classic opponent without search, whose thinking can be seen.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;

use crate::game::{Board, Colour, Direction, Point, Situation, Square};
use crate::position::Key;

/// What an empty point earns from the rows that it touches, before aggression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Earnings {
    pub(crate) point: Point,
    /// From the rows of the side to move.
    pub(crate) attack: u32,
    pub(crate) defence: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct PointMap<'a> {
    situation: &'a Situation,
    /// Every empty point, row by row.
    pub(crate) cells: Vec<Earnings>,
    /// The factor on attack: from 0.6 when far behind, through 1.1 when level, to 1.4.
    pub(crate) aggression: f64,
}

impl<'a> PointMap<'a> {
    pub(crate) fn new(situation: &'a Situation) -> Self {
        let Situation { board, to_move, .. } = situation;
        let earnings = |point| Earnings {
            point,
            attack: earned(board, point, *to_move),
            defence: earned(board, point, !*to_move),
        };
        let cells: Vec<_> = board.points_with(Square::Empty).map(earnings).collect();
        let own = f64::from(cells.iter().map(|cell| cell.attack).sum::<u32>());
        let opposing = f64::from(cells.iter().map(|cell| cell.defence).sum::<u32>());
        let lead = (own - opposing) / (own + opposing).max(1.0);
        let aggression = (110.0 + 150.0 * lead).clamp(60.0, 140.0).round() / 100.0;
        Self { situation, cells, aggression }
    }

    pub(crate) fn total(&self, cell: &Earnings) -> f64 {
        let hundredths = (f64::from(cell.attack) * self.aggression * 100.0).round();
        (hundredths + f64::from(cell.defence) * 100.0) / 100.0
    }

    /// Of `choices`, which are in row order: a five, else a block, else the highest total. The seed
    /// breaks ties; where no point earns anything, the centre does.
    pub(crate) fn choose(&self, choices: &[Point], seed: u64) -> Option<Point> {
        let Situation { board, rule, to_move } = self.situation;
        let rank = |cell: &Earnings| {
            let is_five = |colour| rule.winning_row(board, cell.point, colour).is_some();
            let hundredths = (self.total(cell) * 100.0) as i64;
            let off_centre =
                if hundredths == 0 { cell.point.distance(board.size().centre()) } else { 0 };
            (is_five(*to_move), is_five(!*to_move), hundredths - i64::from(off_centre))
        };
        let is_choice = |cell: &&Earnings| {
            choices.binary_search_by_key(&(cell.point.y, cell.point.x), |p| (p.y, p.x)).is_ok()
        };
        let ranked: Vec<_> =
            self.cells.iter().filter(is_choice).map(|c| (rank(c), c.point)).collect();
        let (best, _) = *ranked.iter().max()?;
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed ^ Key::of(self.situation).0);
        ranked
            .into_iter()
            .filter(|&(rank, _)| rank == best)
            .map(|(_, point)| point)
            .choose(&mut rng)
    }
}

fn earned(board: &Board, point: Point, colour: Colour) -> u32 {
    let along = |direction| {
        let (back, ahead) = board.run(point, direction, colour);
        let is_open = |steps| board.along(point, direction, steps) == Square::Empty;
        let (open_back, open_ahead) = (is_open(-back - 1), is_open(ahead + 1));
        // Short rows on both sides of the point are one split row.
        if (1..=2).contains(&back) && (1..=2).contains(&ahead) {
            row_worth(back + ahead, open_back && open_ahead)
        } else {
            row_worth(back, open_back) + row_worth(ahead, open_ahead)
        }
    };
    Direction::ALL.into_iter().map(along).sum()
}

/// `is_open`: the row's other end is empty, not an opposing stone or the edge.
fn row_worth(length: i32, is_open: bool) -> u32 {
    let (open, blocked) = match length {
        0 => (0, 0),
        1 => (2, 1),
        2 => (9, 3),
        3 => (50, 10),
        _ => (200, 200),
    };
    if is_open { open } else { blocked }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::{huddle, rng, setup};
    use crate::game::{Outcome, Rule, Size};

    fn black_to_move(black: &str, white: &str) -> Situation {
        setup(15, Rule::Freestyle, black, white, Colour::Black)
    }

    fn middle(map: &PointMap) -> Earnings {
        *map.cells.iter().find(|cell| cell.point == Point::new(7, 7)).unwrap()
    }

    #[test]
    fn rows_earn_their_values_and_add_up() {
        let earned = |black, white| {
            let cell = middle(&PointMap::new(&black_to_move(black, white)));
            (cell.attack, cell.defence)
        };
        assert_eq!(earned("4,7 5,7 6,7", ""), (50, 0));
        assert_eq!(earned("4,7 5,7 6,7", "3,7"), (10, 0));
        assert_eq!(earned("2,7", "3,7 4,7 5,7 6,7"), (0, 200));
        assert_eq!(earned("4,7 5,7 6,7 7,8 7,9 7,10", ""), (100, 0));
        assert_eq!(earned("5,7 6,7 8,7", "8,8 9,9"), (50, 9));
    }

    #[test]
    fn a_three_is_worth_70_ahead_and_30_behind() {
        let worth = |white| {
            let situation = black_to_move("4,7 5,7 6,7", white);
            let map = PointMap::new(&situation);
            map.total(&middle(&map))
        };
        assert_eq!(worth("0,0 14,14"), 70.0);
        assert_eq!(worth("4,11 5,11 6,11"), 55.0);
        assert_eq!(worth("4,11 5,11 6,11 11,2 11,3 11,4"), 30.0);
    }

    /// Aggression's score against a fixed factor of 1, over pairs of games from random openings.
    #[test]
    #[ignore = "a measurement: run it with --nocapture"]
    fn aggression_against_a_fixed_factor() {
        let mut rng = rng(1);
        let mut tally = [0; 3];
        for seed in 0..5000 {
            let opening = huddle(&mut rng, Size::default(), Rule::Freestyle, 4, 7);
            for aggressor in Colour::BOTH {
                let mut game = opening.clone();
                while game.outcome().is_none() {
                    let mut map = PointMap::new(game.situation());
                    if game.to_move() != aggressor {
                        map.aggression = 1.0;
                    }
                    let choices: Vec<_> = game.situation().legal_points().collect();
                    game.play(map.choose(&choices, seed).unwrap()).unwrap();
                }
                let won_by = |colour| game.outcome() == Some(Outcome::Win(colour));
                tally[if won_by(aggressor) {
                    0
                } else if won_by(!aggressor) {
                    1
                } else {
                    2
                }] += 1;
            }
        }
        println!("wins, losses, draws: {tally:?}");
        let [wins, losses, _] = tally.map(f64::from);
        assert!(wins - losses > 1.96 * (wins + losses).sqrt(), "{tally:?} shows no gain");
    }
}
